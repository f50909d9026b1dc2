/* Candidates are selected by predict_cost: a search costs more the deeper the board and the lower
 * its estimate. Up to RUN_MAX_CELLS they are ranked by running the search; beyond, it takes
 * hours. */
#include "gen/traps/hardest.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "gen/depth_limits.h"
#include "gen/traps/candidate.h"
#include "gen/traps/run_model.h"
#include "puzzle/manhattan.h"

constexpr int EXTRA_CANDIDATES = 200; /* beyond the number requested */
constexpr int RUN_MAX_CELLS = 9;
constexpr int RUN_BUDGET = 100000000;

struct scored_board {
    long score;
    size_t index;
};

struct ranking {
    const struct candidate_list *candidates;
    struct scored_board *scores;
    struct search_model search_model;
};

static int compare_scores(const void *first, const void *second)
{
    const struct scored_board *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static long predict_cost(long depth, long estimate)
{
    return 3 * depth - estimate;
}

static void add_from_depth_index(struct gen_context *gen, const struct board *goal, size_t count,
                                 struct candidate_list *candidates)
{
    const struct depth_index *depth_index = depth_index_get(&gen->depth_indexes, goal);
    long deepest = get_max_allowed_depth(gen->rules, goal->rows, goal->columns);
    CLEANUP(pointer_free)
    struct scored_board *scores =
        ALLOCATE(struct scored_board, depth_index->first[depth_index->deepest + 1]);
    size_t total = 0;
    for (long depth = 0; depth <= deepest && depth <= depth_index->deepest; depth++) {
        for (; total < depth_index->first[depth + 1]; total++) {
            CLEANUP(board_release) struct board start = {};
            depth_index_init_board(depth_index, (uint32_t)total, goal, &start);
            scores[total] = (struct scored_board){
                predict_cost(depth, manhattan_get_distance(&start, goal)), total};
        }
    }
    qsort(scores, total, sizeof *scores, compare_scores);
    for (size_t i = 0; i < count && i < total; i++) {
        CLEANUP(board_release) struct board start = {};
        depth_index_init_board(depth_index, (uint32_t)scores[i].index, goal, &start);
        candidate_list_add(candidates, &start, goal);
    }
}

[[nodiscard]] static bool add_random(struct gen_context *gen, const struct board *goal,
                                     size_t count, struct candidate_list *candidates,
                                     struct error *error)
{
    struct random random;
    random_init_text(&random, "hardest boards");
    struct board_spec spec = {true, ANY_DEPTH, ANY_CELL};
    for (size_t i = 0; i < count; i++) {
        CLEANUP(board_release) struct board start = {};
        if (!gen_context_draw(gen, &random, goal, spec, &start, error))
            return false;
        if (start.tiles)
            candidate_list_add(candidates, &start, goal);
    }
    return true;
}

static bool score_candidate(void *context, size_t index, int)
{
    struct ranking *ranking = context;
    const struct candidate *candidate = &ranking->candidates->items[index];
    long score = predict_cost(candidate->depth,
                              2 * manhattan_get_distance(&candidate->start, &candidate->goal));
    if (board_count_cells(&candidate->start) <= RUN_MAX_CELLS) {
        CLEANUP(search_scratch_release) struct search_scratch scratch = {};
        struct model_result result;
        run_model(&scratch, &ranking->search_model, &candidate->start, &candidate->goal, RUN_BUDGET,
                  &result);
        score = result.expanded;
    }
    ranking->scores[index] = (struct scored_board){score, index};
    return true;
}

[[nodiscard]] static bool rank_by_cost(struct gen_context *gen, const struct group *group,
                                       size_t count, struct candidate_list *ranked,
                                       struct error *error)
{
    CLEANUP(candidate_list_release) struct candidate_list candidates = {};
    CLEANUP(board_release) struct board goal = {};
    gen_context_init_fixed_goal(gen, (int)group->rows.min, (int)group->columns.min, &goal);
    if (board_count_cells(&goal) <= DEPTH_INDEX_MAX_CELLS)
        add_from_depth_index(gen, &goal, count, &candidates);
    else if (!add_random(gen, &goal, count, &candidates, error))
        return false;
    if (!candidate_list_solve(&candidates, gen, gen->jobs, error))
        return false;

    CLEANUP(pointer_free)
    struct scored_board *scores = ALLOCATE(struct scored_board, candidates.count);
    struct ranking ranking = {
        &candidates, scores, {.ties = TIES_OLDEST, .deepening = group->hardest == PLAIN_IDASTAR}};
    (void)parallel_for(gen->jobs, candidates.count, score_candidate, &ranking);
    qsort(scores, candidates.count, sizeof *scores, compare_scores);
    for (size_t i = 0; i < candidates.count; i++)
        candidate_list_add_copy(ranked, &candidates.items[scores[i].index]);
    return true;
}

bool hardest_choose(struct gen_context *gen, struct random *random, const struct group *group,
                    struct case_set *used, struct case_list *cases, struct error *error)
{
    size_t requested = (size_t)(group->tests * group->cases);
    size_t count = requested + EXTRA_CANDIDATES;
    CLEANUP(pointer_free) char *purpose = string_printf("hardest %d of %zu", group->hardest, count);
    struct digest key = candidate_list_make_key(purpose, gen->rules, group->rows, group->columns);
    CLEANUP(candidate_list_release) struct candidate_list ranked = {};
    if (!candidate_list_load(&ranked, &key)) {
        if (!rank_by_cost(gen, group, count, &ranked, error))
            return false;
        candidate_list_store(&ranked, &key);
    }
    for (size_t i = 0; i < ranked.count && cases->count < requested; i++) {
        struct candidate *candidate = &ranked.items[i];
        if (gen->rules->goal == GOAL_PER_CASE)
            shuffle_tile_labels(random, &candidate->start, &candidate->goal);
        if (case_set_add(used, &candidate->start, &candidate->goal) == NOVELTY_NEW)
            case_list_add(cases, &candidate->start, &candidate->goal, group->line);
    }
    return true;
}
