/* The boards from which traps are selected, each with the models that it exposes. A pool depends on
 * the rules and the sizes but on no seed, so one cached copy serves all groups and students. */
#pragma once

#include "gen/plan.h"
#include "gen/traps/candidate.h"

/* Fills the empty `pool`, which must be released even on failure, from the smallest few sizes in
 * `rows` and `columns`. The candidates have no path. */
[[nodiscard]] bool candidate_pool_init(struct gen_context *gen, enum trap_set set,
                                       struct range rows, struct range columns,
                                       struct candidate_list *pool, struct error *error);

/* Returns a shallow copy of `rules`, not to be released, without depth bounds that no board
 * exceeds. */
struct rules rules_drop_unreachable_bounds(const struct rules *rules);

/* Returns the greatest depth in `pool` that is at most answer.unsolvable_above. */
long candidate_pool_get_max_depth(const struct candidate_list *pool, const struct rules *rules);
