#include "gen/traps/find_counterexamples.h"

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/progress.h"
#include "gen/depth_limits.h"
#include "gen/traps/candidate_sources.h"
#include "gen/traps/mistake.h"

constexpr int FRAGILE_BOARDS = 1600;
constexpr int MISLEADING_BOARDS = 240;
constexpr int PROBE_BUDGET = 1500;
constexpr int MISTAKE_BUDGET = 1500000; /* expansions, over all candidates */
constexpr int TARGET_EXPOSURES = 4;     /* per model, so that similar programs fail too */

struct mistake_search {
    struct candidate_list misleading;
    struct candidate_list exposing;
    struct error error;
    bool failed;
};

struct search_job {
    struct candidate_sources sources;
    struct candidate_list fragile;
    struct mistake_search *searches; /* for each mistake */
    struct progress progress;
};

static void try_candidates(const struct search_job *job, size_t index,
                           struct mistake_search *search)
{
    CLEANUP(search_scratch_release) struct search_scratch scratch = {};
    struct model_check check = {.rules = job->sources.gen->rules,
                                .mistake = mistake_get(index),
                                .scratch = &scratch,
                                .budget = COUNTEREXAMPLE_BUDGET};
    model_set all = mistake_get_all_models(check.mistake);
    /* If any path within answer.max_moves is accepted, only gross mistakes fail, and they fail
     * early. */
    int64_t half = answer_needs_depth(check.rules) ? MISTAKE_BUDGET / 2 : MISTAKE_BUDGET / 6;
    size_t misleading = search->misleading.count, total = misleading + job->fragile.count;
    for (size_t i = 0, perfect = 0; i < total && perfect < TARGET_EXPOSURES; i++) {
        /* Half of the budget is spread evenly over the list, so that the first boards cannot
         * exhaust it before the deep ones at the end are tried. */
        if (scratch.expanded > half + half * (int64_t)i / (int64_t)total)
            continue;
        check.candidate =
            i < misleading ? &search->misleading.items[i] : &job->fragile.items[i - misleading];
        if (candidate_list_find(&search->exposing, &check.candidate->start, &check.candidate->goal))
            continue;
        /* If there are very few misleading boards, they are probably the only counterexamples, so
         * every model is run on each of them. */
        bool rare = i < misleading && misleading <= MISLEADING_BOARDS / 10;
        model_set exposed =
            rare ? mistake_find_exposed(check, all) : mistake_probe(check, i, PROBE_BUDGET);
        if (exposed) {
            candidate_list_add_copy(&search->exposing, check.candidate);
            search->exposing.items[search->exposing.count - 1].exposes[index] = exposed;
            perfect += exposed == all;
        }
    }
}

static bool search_for_mistake(void *context, size_t index, int)
{
    struct search_job *job = context;
    const struct gen_context *gen = job->sources.gen;
    const struct mistake *mistake = mistake_get(index);
    struct mistake_search *search = &job->searches[index];
    if (search_mistake_matters(mistake, gen->rules)) {
        struct random random;
        random_init_text(&random, mistake->name);
        candidate_sources_add_misleading(&job->sources, &random, &mistake->search_model,
                                         MISLEADING_BOARDS, &search->misleading);
        search->failed = !candidate_list_solve(&search->misleading, gen, 1, &search->error);
        if (!search->failed)
            try_candidates(job, index, search);
    }
    progress_advance(&job->progress, 1);
    return !search->failed;
}

/* Keeps counterexamples until each model has enough, preferring those that expose the models which
 * have the fewest so far. */
static void keep_best(struct candidate_list *exposing, size_t index, struct candidate_list *pool)
{
    int exposures[MAX_MODELS] = {}, models = mistake_count_models(mistake_get(index));
    for (int kept = 0;; kept++) {
        struct candidate *best = nullptr;
        int max = 0, target = kept < TARGET_EXPOSURES ? TARGET_EXPOSURES : 1;
        for (size_t i = 0; i < exposing->count; i++) {
            int gain = 0;
            for (int model = 0; model < models; model++)
                if (exposing->items[i].exposes[index] >> model & 1 && exposures[model] < target)
                    gain += 1 << (target - exposures[model]);
            if (gain > max) {
                max = gain;
                best = &exposing->items[i];
            }
        }
        if (!best)
            return;
        struct candidate *existing = candidate_list_find(pool, &best->start, &best->goal);
        if (existing)
            existing->exposes[index] = best->exposes[index];
        else
            candidate_list_add_copy(pool, best);
        for (int model = 0; model < models; model++)
            exposures[model] += best->exposes[index] >> model & 1;
        best->exposes[index] = 0;
    }
}

bool find_counterexamples(struct gen_context *gen, int rows, int columns,
                          struct candidate_list *pool, struct error *error)
{
    size_t count = search_mistakes.count;
    struct search_job job = {.searches = ALLOCATE(struct mistake_search, count)};
    struct random random;
    random_init_text(&random, "fragile boards");
    candidate_sources_init(&job.sources, gen, rows, columns);
    bool ok =
        candidate_sources_add_fragile(&job.sources, &random, FRAGILE_BOARDS, &job.fragile, error) &&
        candidate_list_solve(&job.fragile, gen, gen->jobs, error);
    progress_start(&job.progress, translate("progress.finding-traps", "finding traps"), count);
    ok = ok && parallel_for(gen->jobs, count, search_for_mistake, &job);
    progress_finish(&job.progress);

    for (size_t i = 0; i < count; i++) {
        struct mistake_search *search = &job.searches[i];
        if (search->failed)
            *error = search->error;
        keep_best(&search->exposing, i, pool);
        candidate_list_release(&search->misleading);
        candidate_list_release(&search->exposing);
    }
    free(job.searches);
    candidate_list_release(&job.fragile);
    candidate_sources_release(&job.sources);
    return ok;
}
