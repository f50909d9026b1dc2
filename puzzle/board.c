#include "puzzle/board.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static void board_find_blank(struct board *board)
{
    board->blank = 0;
    while (board->blank < board_count_cells(board) - 1 && board->tiles[board->blank] != 0)
        board->blank++;
}

static void board_init_empty(struct board *board, int rows, int columns)
{
    board->rows = rows;
    board->columns = columns;
    board->tiles = ALLOCATE(int, board_count_cells(board));
}

void board_init(struct board *board, int rows, int columns, const int *tiles)
{
    board_init_empty(board, rows, columns);
    memcpy(board->tiles, tiles, (size_t)board_count_cells(board) * sizeof *tiles);
    board_find_blank(board);
}

void board_init_copy(struct board *board, const struct board *from)
{
    board_init(board, from->rows, from->columns, from->tiles);
}

/* Fills a zeroed board clockwise and inwards from the top left corner. */
static void board_fill_snail(struct board *board)
{
    static const enum move turns[] = {MOVE_RIGHT, MOVE_DOWN, MOVE_LEFT, MOVE_UP};
    int cell = 0, turn = 0;
    for (int tile = 1; tile < board_count_cells(board); tile++) {
        board->tiles[cell] = tile;
        int next = cell_get_neighbour(board->rows, board->columns, cell, turns[turn]);
        if (next < 0 || board->tiles[next] != 0) {
            turn = (turn + 1) % MOVE_COUNT;
            next = cell_get_neighbour(board->rows, board->columns, cell, turns[turn]);
        }
        cell = next;
    }
}

void board_init_goal(struct board *board, int rows, int columns, enum goal_kind kind)
{
    board_init_empty(board, rows, columns);
    if (kind == GOAL_SNAIL)
        board_fill_snail(board);
    else
        for (int tile = 1; tile < board_count_cells(board); tile++)
            board->tiles[kind == GOAL_BLANK_FIRST ? tile : tile - 1] = tile;
    board_find_blank(board);
}

void board_release(struct board *board)
{
    free(board->tiles);
    memset(board, 0, sizeof *board);
}

bool move_from_letter(const char *letters, char letter, enum move *move)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        if (letters[i] == letter) {
            *move = (enum move)i;
            return true;
        }
    }
    return false;
}

enum move path_get_move(const char *path, long index)
{
    const char *letters = MOVE_LETTERS;
    return (enum move)(strchr(letters, path[index]) - letters);
}

bool board_equals(const struct board *a, const struct board *b)
{
    return a->rows == b->rows && a->columns == b->columns &&
           memcmp(a->tiles, b->tiles, (size_t)board_count_cells(a) * sizeof *a->tiles) == 0;
}

int cell_get_neighbour(int rows, int columns, int cell, enum move move)
{
    switch (move) {
    case MOVE_UP:
        return cell >= columns ? cell - columns : -1;
    case MOVE_DOWN:
        return cell + columns < rows * columns ? cell + columns : -1;
    case MOVE_LEFT:
        return cell % columns > 0 ? cell - 1 : -1;
    case MOVE_RIGHT:
        return cell % columns < columns - 1 ? cell + 1 : -1;
    }
    return -1;
}

void board_swap(struct board *board, int a, int b)
{
    int tile = board->tiles[a];
    board->tiles[a] = board->tiles[b];
    board->tiles[b] = tile;
    if (board->blank == a || board->blank == b)
        board->blank = a + b - board->blank;
}

bool board_move(struct board *board, enum move move)
{
    int target = cell_get_neighbour(board->rows, board->columns, board->blank, move);
    if (target >= 0)
        board_swap(board, board->blank, target);
    return target >= 0;
}

bool path_solves(const struct board *start, const struct board *goal, const char *path,
                 size_t length)
{
    struct board board;
    board_init_copy(&board, start);
    bool legal = true;
    for (size_t i = 0; legal && i < length; i++) {
        enum move move;
        legal = move_from_letter(MOVE_LETTERS, path[i], &move) && board_move(&board, move);
    }
    bool solved = legal && board_equals(&board, goal);
    board_release(&board);
    return solved;
}

struct parity board_get_parity(const struct board *board, const struct board *goal)
{
    int cells = board_count_cells(board);
    int *home = ALLOCATE(int, cells);
    for (int cell = 0; cell < cells; cell++)
        home[goal->tiles[cell]] = cell;

    /* A cycle of n misplaced tiles takes n - 1 exchanges. A visited tile's home becomes -1. */
    struct parity parity = {cells, 0};
    for (int first = 0; first < cells; first++) {
        parity.swaps -= home[board->tiles[first]] >= 0;
        for (int tile = board->tiles[first]; home[tile] >= 0;) {
            int cell = home[tile];
            home[tile] = -1;
            tile = board->tiles[cell];
        }
    }
    free(home);

    int columns = board->columns;
    parity.blank_distance = abs(board->blank / columns - goal->blank / columns) +
                            abs(board->blank % columns - goal->blank % columns);
    return parity;
}

static bool board_has_same_order(const struct board *board, const struct board *goal)
{
    for (int i = 0; i < board_count_cells(board) - 1; i++)
        if (board->tiles[i + (i >= board->blank)] != goal->tiles[i + (i >= goal->blank)])
            return false;
    return true;
}

/* Every move changes `swaps` by one and `blank_distance` by one, so their sum stays even or stays
 * odd. It is 0 at the goal, so an odd sum is unsolvable. When both sides are at least 2, every
 * board with an even sum is solvable. */
bool board_is_solvable(const struct board *board, const struct board *goal)
{
    if (board_is_strip(board))
        return board_has_same_order(board, goal);
    struct parity parity = board_get_parity(board, goal);
    return (parity.swaps + parity.blank_distance) % 2 == 0;
}

void board_add_line(struct text *text, const struct board *board, const char *blank)
{
    for (int cell = 0; cell < board_count_cells(board); cell++) {
        if (cell > 0)
            text_add_char(text, ' ');
        if (board->tiles[cell] == 0)
            text_add(text, blank);
        else
            text_add_number(text, board->tiles[cell]);
    }
}

void board_add_grid(struct text *text, const struct board *board, const char *blank,
                    const char *indent)
{
    int width = 0;
    for (int largest = board_count_cells(board) - 1; largest > 0; largest /= 10)
        width++;
    for (int cell = 0; cell < board_count_cells(board); cell++) {
        text_add(text, cell % board->columns == 0 ? indent : " ");
        if (board->tiles[cell] == 0)
            text_printf(text, "%*s", width, blank);
        else
            text_printf(text, "%*d", width, board->tiles[cell]);
        if (cell % board->columns == board->columns - 1)
            text_add_char(text, '\n');
    }
}
