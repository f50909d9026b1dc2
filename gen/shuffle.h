/* Uniformly random boards of any size, in linear time. */
#pragma once

#include "common/random.h"
#include "puzzle/board.h"

constexpr int ANY_CELL = -1;

/* Any permutation, solvable or not. */
void shuffle_init_any(struct random *random, int rows, int columns, struct board *board);
/* A board that is `solvable` or not for `goal`, with the blank in `cell`. */
void shuffle_init_board(struct random *random, const struct board *goal, bool solvable, int cell,
                        struct board *board);
/* Applies one random relabelling to both boards, which preserves every path between them. */
void shuffle_tile_labels(struct random *random, struct board *start, struct board *goal);
/* Turns a solvable board into an unsolvable one, and back. */
void board_flip_parity(struct board *board);
