/* Selects traps from the pool greedily, by their gain for the models exposed least so far. */
#include "gen/traps/traps.h"

#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/traps/candidate_pool.h"
#include "gen/traps/find_counterexamples.h"
#include "gen/traps/mistake.h"

struct exposure_counts {
    int exposures[MAX_MISTAKES][MAX_MODELS];
    model_set exposed[MAX_MISTAKES];
};

static void count_exposures(struct exposure_counts *counts, const struct candidate *candidate)
{
    for (size_t i = 0; i < mistake_count(); i++) {
        counts->exposed[i] |= candidate->exposes[i];
        for (int model = 0; model < MAX_MODELS; model++)
            counts->exposures[i][model] += candidate->exposes[i] >> model & 1;
    }
}

/* A board scores highest for an unexposed mistake, and next for an unexposed model. Further boards
 * for a faulty search still score, since a real program differs from its model. */
static int64_t get_exposure_gain(const struct exposure_counts *counts,
                                 const struct candidate *candidate)
{
    int64_t gain = 0;
    for (size_t i = 0; i < mistake_count(); i++) {
        if (candidate->exposes[i] && !counts->exposed[i])
            gain += INT64_C(1) << 36;
        int64_t repeat_weight = mistake_get(i)->family == FAMILY_SEARCH ? 1 << 24 : 1 << 18;
        for (int model = 0; model < MAX_MODELS; model++) {
            int exposures = counts->exposures[i][model];
            if (candidate->exposes[i] >> model & 1)
                gain += exposures == 0   ? INT64_C(1) << 32
                        : exposures < 12 ? repeat_weight >> 2 * exposures
                                         : 0;
        }
    }
    return gain;
}

static void swap_candidates(const struct candidate **boards, size_t a, size_t b)
{
    const struct candidate *board = boards[a];
    boards[a] = boards[b];
    boards[b] = board;
}

/* Moves the `count` best candidates to the front, best first. Ties go to the lower index. */
static void rank_by_gain(struct exposure_counts *counts, const struct candidate **candidates,
                         size_t total, size_t count)
{
    for (size_t position = 0; position < count; position++) {
        size_t best = position;
        int64_t max = -1;
        for (size_t i = position; i < total; i++) {
            int64_t gain = get_exposure_gain(counts, candidates[i]);
            if (gain > max) {
                max = gain;
                best = i;
            }
        }
        swap_candidates(candidates, position, best);
        count_exposures(counts, candidates[position]);
    }
}

/* The models of FAMILY_SEQUENCE, other than those `exposed`, that fail on the check's two cases. */
static int get_sequence_gain(struct model_check check, model_set exposed[MAX_MISTAKES], bool record)
{
    int gain = 0;
    for (size_t i = 0; i < mistake_count(); i++) {
        check.mistake = mistake_get(i);
        if (check.mistake->family != FAMILY_SEQUENCE)
            continue;
        model_set newly_exposed = mistake_find_exposed(check, (model_set)~exposed[i]);
        gain += __builtin_popcount(newly_exposed);
        if (record)
            exposed[i] |= newly_exposed;
    }
    return gain;
}

/* Orders the boards so that each, after the one before it in its file, exposes the most. The first
 * `fixed` stay where they are. */
static void order_within_files(const struct rules *rules, const struct candidate **boards,
                               size_t count, size_t cases, size_t fixed)
{
    model_set exposed[MAX_MISTAKES] = {};
    CLEANUP(search_scratch_release) struct search_scratch scratch = {};
    struct model_check check = {
        .rules = rules, .scratch = &scratch, .budget = COUNTEREXAMPLE_BUDGET};
    for (size_t position = 0; position < count && cases > 1; position++) {
        /* Each size has only one solved board, so it is deferred to a position where it exposes a
         * mistake. */
        if (position >= fixed && boards[position]->depth == 0 && position + 1 < count)
            swap_candidates(boards, position, position + 1);
        if (position % cases == 0)
            continue;
        size_t best = position;
        int max = 0;
        check.previous = boards[position - 1];
        for (size_t i = position; position >= fixed && i < count; i++) {
            check.candidate = boards[i];
            int gain = get_sequence_gain(check, exposed, false);
            if (gain > max) {
                max = gain;
                best = i;
            }
        }
        swap_candidates(boards, position, best);
        check.candidate = boards[position];
        get_sequence_gain(check, exposed, true);
    }
}

/* The solved board of the pool's first size, if the group must have it between other cases. */
static const struct candidate *find_solved_board(const struct group *group,
                                                 const struct candidate_list *pool)
{
    if (group->traps == TRAPS_CLASSIC_1 || group->cases == 1 || group->tests * group->cases < 3)
        return nullptr;
    for (size_t i = 0; i < pool->count; i++)
        if (pool->items[i].depth == 0)
            return &pool->items[i];
    return nullptr;
}

/* Moves the first board from `position` on that needs moves to that position. */
static void pull_forward(const struct candidate **boards, size_t total, size_t position)
{
    for (size_t i = position; i < total; i++) {
        const struct candidate *board = boards[i];
        if (candidate_needs_moves(board)) {
            for (; i > position; i--)
                boards[i] = boards[i - 1];
            boards[position] = board;
            return;
        }
    }
}

/* Starts the list with a board that needs moves, `copies` of the solved board, and another that
 * needs moves. `boards` has a capacity of `total` + `copies`. */
static void insert_solved_board(const struct candidate **boards, size_t total,
                                const struct candidate *solved, size_t copies)
{
    pull_forward(boards, total, 0);
    pull_forward(boards, total, 1);
    size_t position = total > 0 ? 1 : 0;
    for (size_t i = total; i > position; i--)
        boards[i - 1 + copies] = boards[i - 1];
    for (size_t i = 0; i < copies; i++)
        boards[position + i] = solved;
}

bool traps_choose(struct gen_context *gen, struct random *random, const struct group *group,
                  struct case_set *used, struct case_list *cases, struct error *error)
{
    CLEANUP(candidate_list_release) struct candidate_list pool = {};
    if (!candidate_pool_init(gen, group->traps, group->rows, group->columns, &pool, error))
        return false;
    /* Files of two cases need the solved board twice: last in one, and first in the next. */
    const struct candidate *solved = find_solved_board(group, &pool);
    size_t copies = !solved ? 0 : group->cases == 2 ? 2 : 1;

    CLEANUP(pointer_free)
    const struct candidate **candidates = ALLOCATE(const struct candidate *, pool.count + copies);
    struct exposure_counts counts = {};
    size_t total = 0;
    for (size_t i = 0; i < pool.count; i++) {
        if (&pool.items[i] == solved ||
            case_set_contains(used, &pool.items[i].start, &pool.items[i].goal)) {
            count_exposures(&counts, &pool.items[i]);
            continue;
        }
        /* Shuffled, so that the seed breaks ties. */
        size_t position = (size_t)random_draw_below(random, total + 1);
        candidates[total++] = candidates[position];
        candidates[position] = &pool.items[i];
    }
    size_t count = MIN((size_t)(group->tests * group->cases) - copies, total);
    rank_by_gain(&counts, candidates, total, count);
    if (solved)
        insert_solved_board(candidates, total, solved, copies);
    count += copies;
    order_within_files(gen->rules, candidates, count, (size_t)group->cases,
                       solved ? copies + 2 : 0);
    for (size_t i = 0; i < count; i++) {
        case_list_add(cases, &candidates[i]->start, &candidates[i]->goal, group->line);
        case_set_add(used, &candidates[i]->start, &candidates[i]->goal);
    }
    return true;
}

bool traps_list_cases(struct gen_context *gen, size_t cases, struct case_list *trap_cases,
                      struct error *error)
{
    CLEANUP(candidate_list_release) struct candidate_list pool = {};
    if (!candidate_pool_init(gen, NEWEST_TRAP_SET, gen->rules->rows, gen->rules->columns, &pool,
                             error))
        return false;
    CLEANUP(pointer_free)
    const struct candidate **candidates = ALLOCATE(const struct candidate *, pool.count);
    for (size_t i = 0; i < pool.count; i++)
        candidates[i] = &pool.items[i];
    struct exposure_counts counts = {};
    rank_by_gain(&counts, candidates, pool.count, pool.count);
    order_within_files(gen->rules, candidates, pool.count, cases, 0);
    for (size_t i = 0; i < pool.count; i++)
        case_list_add(trap_cases, &candidates[i]->start, &candidates[i]->goal, 0);
    return true;
}
