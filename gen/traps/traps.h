/* Boards that expose known mistakes: see docs/reference/traps.md.
 *
 * A mistake has several models, which differ in tie-breaks, move orders and the like. Only models
 * that some board is known to expose under the problem's rules are counted: a weighted A* is no
 * mistake where any path will do. */
#pragma once

#include "gen/case_set.h"
#include "gen/gen_context.h"
#include "gen/plan.h"

struct mistake_report {
    const char *name;        /* such as "closed-on-generation" */
    const char *description; /* one line, without a full stop */
    int models;              /* at least 1 */
    int missed;              /* the models that would pass every test */
    size_t index;            /* for mistake_get */
    uint16_t missed_models;  /* one bit for each of them */
};

/* Reports every mistake that these rules can expose, given the valid cases of each test file. A
 * mistake with `missed` > 0 can pass the tests. The caller frees `*reports`. */
[[nodiscard]] bool traps_audit(struct gen_context *gen, const struct case_list *files,
                               size_t file_count, struct mistake_report **reports,
                               size_t *report_count, struct error *error);

/* Adds every board that is known to expose some model, the likeliest to fail a program first.
 * They are ordered to expose state kept between cases, in files of `cases` boards. */
[[nodiscard]] bool traps_list_cases(struct gen_context *gen, size_t cases,
                                    struct case_list *trap_cases, struct error *error);

/* Adds the boards of a `traps` group to the empty `cases`, and to `used`, in file order. It may add
 * fewer than the group holds. */
[[nodiscard]] bool traps_choose(struct gen_context *gen, struct random *random,
                                const struct group *group, struct case_set *used,
                                struct case_list *cases, struct error *error);
