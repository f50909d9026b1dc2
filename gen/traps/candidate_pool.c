#include "gen/traps/candidate_pool.h"

#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "gen/depth_limits.h"
#include "gen/traps/edge_cases.h"
#include "gen/traps/find_counterexamples.h"
#include "gen/traps/mistake.h"

constexpr int SIDES_PER_RANGE = 4; /* of each range: both parities, twice */
constexpr int QUICK_CHECK_BUDGET =
    3000; /* expansions for a model on a board that was not picked for it */

struct exposure_job {
    const struct rules *rules;
    struct candidate_list *pool;
    long deepest;
    struct search_scratch *scratches; /* for each thread */
};

long candidate_pool_get_max_depth(const struct candidate_list *pool, const struct rules *rules)
{
    long deepest = 0, above = rules->unsolvable_above;
    for (size_t i = 0; i < pool->count; i++)
        if (above == NO_LIMIT || pool->items[i].depth <= above)
            deepest = MAX(deepest, pool->items[i].depth);
    return deepest;
}

/* Finds the other mistakes that a board exposes, so that fewer boards cover them all. */
static bool find_exposures(void *context, size_t index, int thread)
{
    const struct exposure_job *job = context;
    struct candidate *candidate = &job->pool->items[index];
    struct model_check check = {.rules = job->rules,
                                .candidate = candidate,
                                .deepest = job->deepest,
                                .scratch = &job->scratches[thread],
                                .budget = QUICK_CHECK_BUDGET};
    for (size_t i = 0; i < mistake_count_classic_1(); i++) {
        check.mistake = mistake_get(i);
        if (candidate->exposes[i] || check.mistake->family == FAMILY_SEQUENCE)
            continue;
        candidate->exposes[i] =
            check.mistake->family == FAMILY_SEARCH
                ? mistake_probe(check, index, QUICK_CHECK_BUDGET / 2)
                : mistake_find_exposed(check, mistake_get_all_models(check.mistake));
    }
    return true;
}

static void find_all_exposures(const struct gen_context *gen, struct candidate_list *pool)
{
    struct exposure_job job = {gen->rules, pool, candidate_pool_get_max_depth(pool, gen->rules),
                               ALLOCATE(struct search_scratch, gen->jobs)};
    (void)parallel_for(gen->jobs, pool->count, find_exposures, &job);
    for (int i = 0; i < gen->jobs; i++)
        search_scratch_release(&job.scratches[i]);
    free(job.scratches);
    for (size_t i = 0; i < pool->count; i++)
        pointer_free(&pool->items[i].path);
}

static bool can_use_size(const struct rules *rules, int rows, int columns)
{
    return is_size_allowed(rules, rows, columns) && rows * columns <= MAX_TRAP_CELLS &&
           (!depth_matters(rules, rows, columns) || get_max_exact_depth(rules, rows, columns) >= 0);
}

[[nodiscard]] static bool collect_candidates(struct gen_context *gen, struct range rows,
                                             struct range columns, struct candidate_list *pool,
                                             struct error *error)
{
    /* Faulty searches are modelled on one size: the nearest to 9 cells, where that works best. */
    int search_rows = 0, search_columns = 0;
    for (int r = (int)rows.min; r <= rows.max && r < rows.min + SIDES_PER_RANGE; r++) {
        for (int c = (int)columns.min; c <= columns.max && c < columns.min + SIDES_PER_RANGE; c++) {
            if (!can_use_size(gen->rules, r, c))
                continue;
            if (!edge_cases_add(gen, r, c, pool, error))
                return false;
            if (r * c <= BOARD64_MAX_CELLS && !size_is_strip(r, c) &&
                depth_matters(gen->rules, r, c) &&
                abs(r * c - 9) < abs(search_rows * search_columns - 9)) {
                search_rows = r;
                search_columns = c;
            }
        }
    }
    return candidate_list_solve(pool, gen, gen->jobs, error) &&
           (search_rows == 0 ||
            find_counterexamples(gen, search_rows, search_columns, pool, error));
}

[[nodiscard]] static bool load_or_collect(struct gen_context *gen, struct range rows,
                                          struct range columns, struct candidate_list *pool,
                                          struct error *error)
{
    struct digest key = candidate_list_make_key("classic-1", gen->rules, rows, columns);
    if (candidate_list_load(pool, &key))
        return true;
    if (!collect_candidates(gen, rows, columns, pool, error))
        return false;
    find_all_exposures(gen, pool);
    candidate_list_store(pool, &key);
    return true;
}

/* Adds the boards that classic-2 has beyond those of classic-1, and its mistakes' exposures. */
[[nodiscard]] static bool extend_to_classic_2(struct gen_context *gen, struct range rows,
                                              struct range columns, struct candidate_list *pool,
                                              struct error *error)
{
    CLEANUP(candidate_list_release) struct candidate_list far = {};
    for (int r = (int)rows.min; r <= rows.max && r < rows.min + SIDES_PER_RANGE; r++)
        for (int c = (int)columns.min; c <= columns.max && c < columns.min + SIDES_PER_RANGE; c++)
            if (can_use_size(gen->rules, r, c) && !edge_cases_add_far(gen, r, c, &far, error))
                return false;
    if (!candidate_list_solve_to_bound(&far, gen, error))
        return false;
    for (const struct candidate *item = far.items; item < far.items + far.count; item++) {
        bool too_shallow;
        if (!measure_min_depth(gen->solver, gen->rules, &item->start, &item->goal, &too_shallow,
                               error))
            return false;
        if (!too_shallow && !candidate_list_find(pool, &item->start, &item->goal))
            candidate_list_add_copy(pool, item);
    }

    struct model_check check = {.rules = gen->rules};
    for (size_t i = 0; i < pool->count; i++) {
        check.candidate = &pool->items[i];
        for (size_t k = mistake_count_classic_1(); k < mistake_count(); k++) {
            check.mistake = mistake_get(k);
            pool->items[i].exposes[k] =
                mistake_find_exposed(check, mistake_get_all_models(check.mistake));
        }
    }
    return true;
}

struct rules rules_drop_unreachable_bounds(const struct rules *rules)
{
    struct rules copy = *rules;
    int rows = (int)rules->rows.max, columns = (int)rules->columns.max;
    if (!can_exceed_bound(rules, rules->unsolvable_above, rows, columns))
        copy.unsolvable_above = NO_LIMIT;
    if (!can_exceed_bound(rules, rules->max_depth, rows, columns))
        copy.max_depth = NO_LIMIT;
    return copy;
}

bool candidate_pool_init(struct gen_context *gen, enum trap_set set, struct range rows,
                         struct range columns, struct candidate_list *pool, struct error *error)
{
    if (gen->rules->size == SIZE_LINE_SIDE)
        rows.min = columns.min = MAX(rows.min, columns.min);
    if (set == TRAPS_CLASSIC_1)
        return load_or_collect(gen, rows, columns, pool, error);

    struct rules rules = rules_drop_unreachable_bounds(gen->rules);
    struct gen_context unbounded = *gen;
    unbounded.rules = &rules;
    bool ok = load_or_collect(&unbounded, rows, columns, pool, error) &&
              extend_to_classic_2(&unbounded, rows, columns, pool, error);
    gen->depth_indexes = unbounded.depth_indexes;
    return ok;
}
