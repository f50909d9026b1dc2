/* Random boards of one row or one column. The tiles of such a strip never pass each other, so a
 * solvable board is the goal with its blank moved. */
#pragma once

#include "common/range.h"
#include "gen/shuffle.h"

/* Both put the blank in `cell`, unless it is ANY_CELL, and zero `board` if there is no such
 * board. */
void strip_init_solvable(struct random *random, const struct board *goal, struct range depths,
                         int cell, struct board *board);
void strip_init_unsolvable(struct random *random, const struct board *goal, int cell,
                           struct board *board);
