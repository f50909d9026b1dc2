/* Finds the known mistakes that a set of tests does not expose. */

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "gen/traps/candidate_pool.h"
#include "gen/traps/find_counterexamples.h"
#include "gen/traps/mistake.h"
#include "gen/traps/traps.h"

/* A model that needs more expansions than this counts as not caught, which is the safe error. */
constexpr int RUN_BUDGET = 200000;
constexpr int MISTAKE_BUDGET = 8000000;

struct audit {
    const struct rules *rules;
    struct candidate_list pool;
    struct candidate_list tests; /* all cases, file after file */
    bool *has_previous;          /* for each: it is not the first of its file */
    model_set exposable[MAX_MISTAKES];
    model_set exposed[MAX_MISTAKES];
};

static model_set find_exposable_in_sequence(const struct audit *audit, struct model_check check)
{
    model_set all = mistake_get_all_models(check.mistake), found = 0;
    if (audit->rules->cases == CASES_ONE || audit->rules->max_cases == 1)
        return 0;
    for (size_t i = 0; i < audit->pool.count; i++) {
        for (size_t j = 0; j < audit->pool.count && found != all; j++) {
            check.previous = &audit->pool.items[i];
            check.candidate = &audit->pool.items[j];
            found |= i == j ? 0 : mistake_find_exposed(check, (model_set)~found);
        }
    }
    return found;
}

static bool audit_mistake(void *context, size_t index, int)
{
    struct audit *audit = context;
    CLEANUP(search_scratch_release) struct search_scratch scratch = {};
    struct model_check check = {.rules = audit->rules,
                                .mistake = mistake_get(index),
                                .deepest = candidate_pool_get_max_depth(&audit->pool, audit->rules),
                                .scratch = &scratch,
                                .budget = COUNTEREXAMPLE_BUDGET};
    bool in_sequence = check.mistake->family == FAMILY_SEQUENCE;
    if (in_sequence)
        audit->exposable[index] = find_exposable_in_sequence(audit, check);

    check.budget = RUN_BUDGET;
    model_set unexposed = audit->exposable[index] & (model_set)~audit->exposed[index];
    for (size_t i = 0; unexposed && i < audit->tests.count && scratch.expanded < MISTAKE_BUDGET;
         i++) {
        if (in_sequence && !audit->has_previous[i])
            continue;
        check.candidate = &audit->tests.items[i];
        check.previous = in_sequence ? &audit->tests.items[i - 1] : nullptr;
        unexposed &= (model_set)~mistake_find_exposed(check, unexposed);
    }
    audit->exposed[index] = audit->exposable[index] & (model_set)~unexposed;
    return true;
}

/* The pool records what its own boards expose, so those need not be searched again. */
static void copy_known_exposures(struct audit *audit)
{
    CLEANUP(case_set_release) struct case_set tested = {};
    for (size_t i = 0; i < audit->tests.count; i++)
        case_set_add(&tested, &audit->tests.items[i].start, &audit->tests.items[i].goal);
    for (size_t i = 0; i < audit->pool.count; i++) {
        const struct candidate *candidate = &audit->pool.items[i];
        bool is_test = case_set_contains(&tested, &candidate->start, &candidate->goal);
        for (size_t mistake = 0; mistake < mistake_count(); mistake++) {
            audit->exposable[mistake] |= candidate->exposes[mistake];
            audit->exposed[mistake] |= is_test ? candidate->exposes[mistake] : 0;
        }
    }
}

[[nodiscard]] static bool add_tests(struct audit *audit, const struct gen_context *gen,
                                    const struct case_list *files, size_t file_count,
                                    struct error *error)
{
    size_t total = 0;
    for (size_t file = 0; file < file_count; file++)
        total += files[file].count;
    audit->has_previous = ALLOCATE(bool, total);
    for (size_t file = 0; file < file_count; file++) {
        for (size_t i = 0; i < files[file].count; i++) {
            audit->has_previous[audit->tests.count] = i > 0;
            candidate_list_add(&audit->tests, &files[file].items[i].start,
                               &files[file].items[i].goal);
        }
    }
    struct gen_context unbounded = *gen;
    unbounded.rules = audit->rules;
    return candidate_list_solve_to_bound(&audit->tests, &unbounded, error);
}

bool traps_audit(struct gen_context *gen, const struct case_list *files, size_t file_count,
                 struct mistake_report **reports, size_t *report_count, struct error *error)
{
    struct rules rules = rules_drop_unreachable_bounds(gen->rules);
    struct audit audit = {.rules = &rules};
    bool ok =
        candidate_pool_init(gen, NEWEST_TRAP_SET, rules.rows, rules.columns, &audit.pool, error) &&
        add_tests(&audit, gen, files, file_count, error);
    if (ok) {
        copy_known_exposures(&audit);
        (void)parallel_for(gen->jobs, mistake_count(), audit_mistake, &audit);
    }
    *reports = ALLOCATE(struct mistake_report, mistake_count());
    *report_count = 0;
    for (size_t i = 0; i < mistake_count(); i++) {
        model_set missed = audit.exposable[i] & (model_set)~audit.exposed[i];
        if (audit.exposable[i])
            (*reports)[(*report_count)++] =
                (struct mistake_report){mistake_get(i)->name,
                                        mistake_get(i)->description,
                                        __builtin_popcount(audit.exposable[i]),
                                        __builtin_popcount(missed),
                                        i,
                                        missed};
    }
    free(audit.has_previous);
    candidate_list_release(&audit.tests);
    candidate_list_release(&audit.pool);
    return ok;
}
