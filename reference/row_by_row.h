/* A valid path for a board of any size, found without a search: about 3 n^3 moves on n x n. */
#pragma once

#include "puzzle/board.h"

/* Whether the path is sure to fit in memory: up to 500x500, or a longer board of fewer cells. */
bool row_by_row_can_solve(const struct board *board);
/* `start` must be solvable. The caller frees the path. */
char *row_by_row_solve(const struct board *start, const struct board *goal);
