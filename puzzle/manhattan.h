/* The Manhattan distance, a lower bound on a board's moves. */
#ifndef PUZZLE_MANHATTAN_H
#define PUZZLE_MANHATTAN_H

#include <stdint.h>

#include "puzzle/board.h"

/* Returns the number of rows plus the number of columns between cells `a` and `b`. */
int cell_get_distance(int columns, int a, int b);
/* The sum of every tile's distance from its cell in the goal. A move changes it by one. */
int64_t manhattan_get_distance(const struct board *board, const struct board *goal);

#endif
