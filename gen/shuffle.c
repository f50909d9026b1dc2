#include "gen/shuffle.h"

void shuffle_init_any(struct random *random, int rows, int columns, struct board *board)
{
    board_init_goal(board, rows, columns, GOAL_BLANK_FIRST);
    for (int cell = board_count_cells(board) - 1; cell > 0; cell--)
        board_swap(board, cell, (int)random_draw_below(random, (uint64_t)cell + 1));
}

void board_flip_parity(struct board *board)
{
    board_swap(board, board->blank == 0 ? 1 : 0, board->blank <= 1 ? 2 : 1);
}

/* Each step maps equally many boards to every result, so the result is still uniform. */
void shuffle_init_board(struct random *random, const struct board *goal, bool solvable, int cell,
                        struct board *board)
{
    shuffle_init_any(random, goal->rows, goal->columns, board);
    if (cell != ANY_CELL)
        board_swap(board, board->blank, cell);
    if (board_is_solvable(board, goal) != solvable)
        board_flip_parity(board);
}

void shuffle_tile_labels(struct random *random, struct board *start, struct board *goal)
{
    struct board labels;
    shuffle_init_any(random, goal->rows, goal->columns, &labels);
    board_swap(&labels, labels.blank, 0);
    for (int cell = 0; cell < board_count_cells(goal); cell++) {
        start->tiles[cell] = labels.tiles[start->tiles[cell]];
        goal->tiles[cell] = labels.tiles[goal->tiles[cell]];
    }
    board_release(&labels);
}
