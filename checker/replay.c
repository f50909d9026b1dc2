#include "checker/replay.h"

#include <string.h>

void replay_start(struct replay *replay, const struct board *start, size_t max_kept)
{
    board_release(&replay->board);
    board_release(&replay->illegal_board);
    board_init_copy(&replay->board, start);
    replay->length = replay->illegal_step = 0;
    text_truncate(&replay->kept, 0);
    replay->max_kept = max_kept;
}

void replay_release(struct replay *replay)
{
    board_release(&replay->board);
    board_release(&replay->illegal_board);
    text_release(&replay->kept);
}

void replay_move(struct replay *replay, enum move move)
{
    replay->length++;
    if (replay->kept.length < replay->max_kept)
        text_add_char(&replay->kept, MOVE_LETTERS[move]);
    if (!replay->illegal_step && !board_move(&replay->board, move)) {
        replay->illegal_step = replay->length;
        replay->illegal_move = move;
    }
}

/* The move that slides `tile` into the blank; false if the tile is not next to the blank. */
static bool replay_find_move(const struct board *board, int tile, enum move *move)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        *move = (enum move)i;
        int cell = cell_get_neighbour(board->rows, board->columns, board->blank, *move);
        if (cell >= 0 && board->tiles[cell] == tile)
            return true;
    }
    return false;
}

void replay_tile(struct replay *replay, int tile)
{
    enum move move;
    if (replay->illegal_step) {
        replay->length++;
    } else if (replay_find_move(&replay->board, tile, &move)) {
        replay_move(replay, move);
    } else {
        replay->illegal_step = ++replay->length;
        replay->illegal_tile = tile;
    }
}

/* The move that turns `board` into `tiles`; false if there is none. */
static bool replay_find_step(struct board *board, const int *tiles, enum move *move)
{
    if (!replay_find_move(board, tiles[board->blank], move))
        return false;
    board_move(board, *move);
    bool same = memcmp(board->tiles, tiles, (size_t)board_count_cells(board) * sizeof *tiles) == 0;
    board_move(board, move_get_opposite(*move));
    return same;
}

void replay_board(struct replay *replay, const int *tiles)
{
    enum move move;
    if (replay->illegal_step) {
        replay->length++;
    } else if (replay_find_step(&replay->board, tiles, &move)) {
        replay_move(replay, move);
    } else {
        replay->illegal_step = ++replay->length;
        board_init(&replay->illegal_board, replay->board.rows, replay->board.columns, tiles);
    }
}

bool replay_reaches(const struct replay *replay, const struct board *goal)
{
    return !replay->illegal_step && board_equals(&replay->board, goal);
}
