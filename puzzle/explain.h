/* Explains paths and unsolvable boards in the user's language. Each function prints whole lines. */
#pragma once

#include <stdio.h>

#include "puzzle/rules.h"

/* Prints the board before and after each move of `path`, a legal string of MOVE_LETTERS. */
void explain_path(FILE *stream, const struct rules *rules, const struct board *start,
                  const char *path);
/* Prints why `start` cannot reach `goal`, by counting inversions as textbooks do. */
void explain_unsolvable(FILE *stream, const struct board *start, const struct board *goal);

/* Counts the pairs of tiles whose row-major order differs between `board` and `goal`. */
long long count_inversions(const struct board *board, const struct board *goal);
