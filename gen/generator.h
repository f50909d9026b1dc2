/* Turns seeds and groups into boards, as docs/internals/generator.md specifies. The output is
 * frozen: changing any board that a seed gives needs a new NEWEST_GENERATOR beside the old one. */
#pragma once

#include "gen/case_set.h"
#include "gen/gen_context.h"
#include "gen/plan.h"

struct generator {
    struct gen_context gen;
    struct digest seed;
    struct case_set used; /* the boards of all groups so far */
};

/* `extra_seed` may be nullptr, which is the same as empty. */
void generator_init(struct generator *generator, const struct rules *rules, const char *seed,
                    const char *extra_seed, int jobs);
void generator_release(struct generator *generator);

/* Fills the empty `cases` with the boards of the next group, in file order; release it even on
 * failure. `group` must have passed group_check. The error has no position. */
[[nodiscard]] bool generator_make(struct generator *generator, const struct group *group,
                                  struct case_list *cases, struct error *error);
