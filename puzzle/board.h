/* Boards, moves and solvability, for any size and goal. */
#ifndef PUZZLE_BOARD_H
#define PUZZLE_BOARD_H

#include "common/text/text.h"

enum { MIN_BOARD_SIDE = 1, MAX_BOARD_SIDE = 4000 };

/* `tiles` holds each of 0 to rows * columns - 1 once, row by row. 0 is the blank, and `blank` is
 * its cell. All zero is a board that needs no release. */
struct board {
    int rows;
    int columns;
    int blank;
    int *tiles;
};

/* The direction in which the blank moves. Internally a path is a string of MOVE_LETTERS, whichever
 * letters a problem uses. */
enum move { MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT };
enum { MOVE_COUNT = 4 };
#define MOVE_LETTERS "udlr"

enum goal_kind { GOAL_ORDERED, GOAL_BLANK_FIRST, GOAL_SNAIL, GOAL_PER_CASE, GOAL_LISTED };

/* Copies `tiles`, which must be a permutation. */
void board_init(struct board *board, int rows, int columns, const int *tiles);
void board_init_copy(struct board *board, const struct board *from);
/* `kind` is ordered, blank-first or snail. */
void board_init_goal(struct board *board, int rows, int columns, enum goal_kind kind);
void board_release(struct board *board);

static inline int board_count_cells(const struct board *board)
{
    return board->rows * board->columns;
}

/* A strip is a single row or column. Its tiles can never pass each other. */
static inline bool size_is_strip(int rows, int columns)
{
    return rows == 1 || columns == 1;
}

static inline bool board_is_strip(const struct board *board)
{
    return size_is_strip(board->rows, board->columns);
}

static inline enum move move_get_opposite(enum move move)
{
    return (enum move)(move ^ 1);
}

/* False if `letter` is not among the four `letters`, which are in the order of enum move. */
bool move_from_letter(const char *letters, char letter, enum move *move);
/* `path[index]` must be one of MOVE_LETTERS. */
enum move path_get_move(const char *path, long index);

bool board_equals(const struct board *a, const struct board *b);
/* Returns the neighbour of `cell` in the direction `move`, or -1 past the edge. */
int cell_get_neighbour(int rows, int columns, int cell, enum move move);
/* Returns false, and changes nothing, if the blank would leave the board. */
bool board_move(struct board *board, enum move move);
/* Exchanges any two cells, whether or not that is a legal move. */
void board_swap(struct board *board, int a, int b);
/* Whether a path of MOVE_LETTERS is legal and leads from `start` to `goal`. */
bool path_solves(const struct board *start, const struct board *goal, const char *path,
                 size_t length);

/* The two terms that decide solvability. Both boards must have the same size; the time is
 * linear. */
struct parity {
    int swaps;          /* the fewest exchanges of two cells that turn the board into the goal */
    int blank_distance; /* rows plus columns between the blank and its cell in the goal */
};

struct parity board_get_parity(const struct board *board, const struct board *goal);
bool board_is_solvable(const struct board *board, const struct board *goal);

/* Appends the tiles, separated by single spaces, without a line break. */
void board_add_line(struct text *text, const struct board *board, const char *blank);
/* Appends the board as a right-aligned grid. Each row starts with `indent` and ends its line. */
void board_add_grid(struct text *text, const struct board *board, const char *blank,
                    const char *indent);

#endif
