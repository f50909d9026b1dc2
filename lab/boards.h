/* The boards that the lab works on: finding their depths, and writing them. */
#pragma once

#include "common/text/json.h"
#include "gen/board_source.h"
#include "reference/solver.h"

/* As `gen` writes it. */
#define LAB_BLANK "x"

constexpr int UNKNOWN_DEPTH = -1;

/* Fails if `board` has more cells than the lab's searches support. */
[[nodiscard]] bool lab_check_size(const struct board *board, struct error *error);
/* Sets `depths[i]` to the optimal length of solvable case i, or to UNKNOWN_DEPTH on a timeout. */
[[nodiscard]] bool lab_find_depths(struct solver *solver, const struct case_list *cases, int jobs,
                                   long *depths, struct error *error);

/* The tiles as a string, the way `gen` prints them. */
json_t *board_to_json(const struct board *board);
/* Its `rows` and `columns`. */
json_t *size_to_json(const struct board *board);
