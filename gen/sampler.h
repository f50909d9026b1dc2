/* Draws a group's random boards, without repeats until the matching boards are exhausted. */
#pragma once

#include "gen/case_set.h"
#include "gen/gen_context.h"
#include "gen/plan.h"

/* Adds boards to `cases`, and to `used`, until there are as many as the group holds. */
[[nodiscard]] bool sampler_fill(struct gen_context *gen, struct random *random,
                                const struct group *group, struct case_set *used,
                                struct case_list *cases, struct error *error);
