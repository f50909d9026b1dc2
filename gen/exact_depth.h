/* Boards of an exact depth, for sizes that have no depth index. The result depends on true
 * distances and first shortest paths alone, so no change to the solver can change it. */
#pragma once

#include "gen/shuffle.h"
#include "reference/solver.h"

struct exact_depth_request {
    struct solver *solver;
    int jobs;
    struct random *random;
    const struct board *goal;
    long depth;
    int cell; /* of the blank, or ANY_CELL */
};

/* Leaves `board` zeroed if it finds none; another attempt may succeed. */
[[nodiscard]] bool exact_depth_init_board(const struct exact_depth_request *request,
                                          struct board *board, struct error *error);

/* Sets `*depth` to the depth of the solvable `board`, or to `max` + 1 if it is deeper. */
[[nodiscard]] bool exact_depth_measure(const struct exact_depth_request *request,
                                       const struct board *board, long max, long *depth,
                                       struct error *error);
