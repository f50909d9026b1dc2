/* The textbook estimates of a board's distance. All are admissible and consistent. */
#pragma once

#include "puzzle/board.h"

enum heuristic_kind {
    HEURISTIC_ZERO,
    HEURISTIC_MISPLACED, /* tiles outside their goal cell, not counting the blank */
    HEURISTIC_MANHATTAN, /* the sum of the tiles' distances from their goal cells */
    HEURISTIC_CONFLICTS  /* Manhattan distance plus 2 for each linear conflict */
};

struct row_column {
    int row;
    int column;
};

struct heuristic {
    enum heuristic_kind kind;
    struct row_column *home; /* the goal position of each tile */
};

void heuristic_init(struct heuristic *heuristic, enum heuristic_kind kind,
                    const struct board *goal);
void heuristic_release(struct heuristic *heuristic);
int heuristic_estimate(const struct heuristic *heuristic, const struct board *board);

/* The fewest tiles that must leave a line so that the others that belong in it are in order. */
int heuristic_count_row_conflicts(const struct heuristic *heuristic, const struct board *board,
                                  int row);
int heuristic_count_column_conflicts(const struct heuristic *heuristic, const struct board *board,
                                     int column);
