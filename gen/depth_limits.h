/* How deep the boards of a problem may be, and how deep the generator can make them. */
#pragma once

#include "puzzle/rules.h"
#include "reference/solver.h"

/* Returns the greatest exact depth that can be generated, or -1 if none can. If is_diameter_known,
 * it is the depth of the deepest board; with per-case goals, the maximum over all goals. */
long get_max_exact_depth(const struct rules *rules, int rows, int columns);
bool is_diameter_known(int rows, int columns);

/* False if `bound` is NO_LIMIT, or so high that no board of this size needs more moves. */
bool can_exceed_bound(const struct rules *rules, long bound, int rows, int columns);
/* Whether the jury can answer uniformly random boards that are too large to solve optimally. */
bool can_answer_random_boards(const struct rules *rules, int rows, int columns);

/* Sets `*too_shallow` if `start` is solvable in fewer moves than input.min_depth. */
[[nodiscard]] bool measure_min_depth(struct solver *solver, const struct rules *rules,
                                     const struct board *start, const struct board *goal,
                                     bool *too_shallow, struct error *error);

/* The most moves that the rules let a solvable board of this size need, or NO_LIMIT. */
long get_depth_limit(const struct rules *rules, int rows, int columns);
/* The smaller of get_max_exact_depth and get_depth_limit. */
long get_max_allowed_depth(const struct rules *rules, int rows, int columns);

/* The smaller of get_max_allowed_depth and answer.unsolvable_above. */
long get_max_answered_depth(const struct rules *rules, int rows, int columns);

/* Whether the jury finds a shortest path for a board of this size. */
bool depth_matters(const struct rules *rules, int rows, int columns);
/* Whether the answer for a solvable board depends on how many moves it needs. */
bool answer_needs_depth(const struct rules *rules);
/* Whether the answer must be a shortest path, or the length of one. */
bool requires_optimal_answer(const struct rules *rules);

bool is_size_allowed(const struct rules *rules, long rows, long columns);
