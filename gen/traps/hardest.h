/* The boards that cost a plain A* or IDA* on Manhattan distance the most. */
#pragma once

#include "gen/case_set.h"
#include "gen/gen_context.h"
#include "gen/plan.h"

/* Adds the hardest boards that `used` lacks to the empty `cases`, and to `used`, the hardest first.
 * It may add fewer than the group holds. */
[[nodiscard]] bool hardest_choose(struct gen_context *gen, struct random *random,
                                  const struct group *group, struct case_set *used,
                                  struct case_list *cases, struct error *error);
