/* 1. The candidates are the trap boards, and the boards of the group that each gap suggests.
 * 2. Each gap, and each variant of a mistake that one board can expose, is an element to cover.
 *    solve_set_cover picks the fewest candidates that cover them all.
 * 3. Some mistakes show only on one board after another. The chosen boards are put in an order
 *    that exposes those, and another candidate is added only where they cannot.
 * 4. If no test has as many cases as a file may hold, random boards fill one up. */
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/generator.h"
#include "gen/traps/candidate_pool.h"
#include "gen/traps/find_counterexamples.h"
#include "gen/traps/mistake.h"
#include "setter/verify/set_cover.h"
#include "setter/verify/verify_context.h"

constexpr int FIRST_GAP_ELEMENT = MAX_MISTAKES * MAX_MODELS;
constexpr int FIRST_CELL_ELEMENT = FIRST_GAP_ELEMENT + MAX_GAPS;
static_assert(FIRST_CELL_ELEMENT + SOLVER_EASY_CELLS <= MAX_COVER_ELEMENTS, "too many elements");

struct chooser {
    struct verify_context *context;
    struct candidate_list candidates;
    struct rules model_rules; /* the rules under which traps_audit runs the mistakes */
    model_set missed[MAX_MISTAKES];
    struct case_list padding; /* a file with as many cases as are allowed, if the tests have none */
    size_t cases_per_test;

    const struct candidate **order; /* the chosen candidates first, then the others */
    size_t chosen_count;
    bool *is_appended;            /* indexed like `order` */
    const struct candidate *last; /* the last of `boards` */
    struct case_list *boards;
    struct search_scratch scratch;
};

[[nodiscard]] static bool add_gap_boards(struct chooser *chooser, struct generator *generator,
                                         const struct gap *gap, struct error *error)
{
    if (gap->kind == GAP_CASES)
        return generator_make(generator, &gap->group, &chooser->padding, error);
    CLEANUP(case_list_release) struct case_list generated = {};
    if (!generator_make(generator, &gap->group, &generated, error))
        return false;
    for (size_t i = 0; i < generated.count; i++) {
        const struct puzzle_case *item = &generated.items[i];
        struct candidate *candidate =
            candidate_list_add(&chooser->candidates, &item->start, &item->goal);
        if (gap->kind == GAP_DEPTH)
            candidate->depth = gap->group.depth.min;
        else if (gap->group.solvable == UNSOLVABLE_ONLY)
            candidate->depth = DEPTH_UNSOLVABLE;
        else if (board_equals(&item->start, &item->goal))
            candidate->depth = 0;
    }
    return true;
}

[[nodiscard]] static bool gather_candidates(struct chooser *chooser, const char *seed,
                                            struct error *error)
{
    struct verify_context *context = chooser->context;
    const struct rules *rules = context->rules;
    const struct verification *result = context->result;
    for (size_t i = 0; i < result->mistake_count; i++)
        chooser->missed[result->mistakes[i].index] = result->mistakes[i].missed_models;
    if (result->mistake_count > 0 &&
        !candidate_pool_init(&context->gen, NEWEST_TRAP_SET, rules->rows, rules->columns,
                             &chooser->candidates, error))
        return false;
    CLEANUP(generator_release) struct generator generator = {};
    generator_init(&generator, rules, seed, "missing tests", context->gen.jobs);
    for (size_t i = 0; i < context->gaps.count; i++)
        if (!add_gap_boards(chooser, &generator, &context->gaps.items[i], error))
            return false;
    return true;
}

static bool closes_gap(const struct candidate *candidate, const struct gap *gap)
{
    if (gap->kind == GAP_SIZE)
        return candidate->start.rows == gap->group.rows.min &&
               candidate->start.columns == gap->group.columns.min;
    if (gap->kind == GAP_DEPTH)
        return candidate->depth == gap->group.depth.min;
    return gap->kind == GAP_UNSOLVABLE && !board_is_solvable(&candidate->start, &candidate->goal);
}

static struct element_set get_covered_elements(const struct chooser *chooser,
                                               const struct candidate *candidate)
{
    const struct verify_context *context = chooser->context;
    struct element_set set = {};
    for (size_t i = 0; i < mistake_count(); i++)
        for (size_t model = 0; model < MAX_MODELS; model++)
            if ((candidate->exposes[i] & chooser->missed[i]) >> model & 1)
                element_set_add(&set, i * MAX_MODELS + model);
    for (size_t i = 0; i < context->gaps.count; i++) {
        const struct gap *gap = &context->gaps.items[i];
        if (closes_gap(candidate, gap))
            element_set_add(&set, FIRST_GAP_ELEMENT + i);
        if (gap->kind == GAP_BLANK_CELLS && !context->has_blank_in[candidate->start.blank])
            element_set_add(&set, FIRST_CELL_ELEMENT + (size_t)candidate->start.blank);
    }
    return set;
}

static void choose_cover(struct chooser *chooser)
{
    size_t count = chooser->candidates.count;
    CLEANUP(pointer_free) struct element_set *sets = ALLOCATE(struct element_set, count);
    CLEANUP(pointer_free) size_t *chosen = ALLOCATE(size_t, count);
    CLEANUP(pointer_free) bool *is_chosen = ALLOCATE(bool, count);
    for (size_t i = 0; i < count; i++)
        sets[i] = get_covered_elements(chooser, &chooser->candidates.items[i]);
    chooser->chosen_count = solve_set_cover(sets, count, chosen);
    for (size_t i = 0; i < chooser->chosen_count; i++)
        is_chosen[chosen[i]] = true;
    size_t next_chosen = 0, next_other = chooser->chosen_count;
    for (size_t i = 0; i < count; i++)
        chooser->order[is_chosen[i] ? next_chosen++ : next_other++] = &chooser->candidates.items[i];
}

/* The missed variants of a mistake that fail on `second` when it follows `first`. */
static model_set get_exposed_models(struct chooser *chooser, size_t mistake,
                                    const struct candidate *first, const struct candidate *second)
{
    struct model_check check = {.rules = &chooser->model_rules,
                                .mistake = mistake_get(mistake),
                                .previous = first,
                                .candidate = second,
                                .scratch = &chooser->scratch,
                                .budget = COUNTEREXAMPLE_BUDGET};
    bool applies = check.mistake->family == FAMILY_SEQUENCE && first != second;
    return applies ? mistake_find_exposed(check, chooser->missed[mistake]) : 0;
}

static bool starts_test(const struct chooser *chooser, size_t position)
{
    return position % chooser->cases_per_test == 0;
}

static void append_candidate(struct chooser *chooser, size_t index)
{
    const struct candidate *next = chooser->order[index];
    for (size_t i = 0; !starts_test(chooser, chooser->boards->count) && i < mistake_count(); i++)
        chooser->missed[i] &= (model_set)~get_exposed_models(chooser, i, chooser->last, next);
    case_list_add(chooser->boards, &next->start, &next->goal, 0);
    chooser->is_appended[index] = true;
    chooser->last = next;
}

/* 1 if appending the candidate adds a board to the total, or 0 if it is appended in any case. */
static int get_cost(const struct chooser *chooser, size_t index)
{
    return index >= chooser->chosen_count || chooser->is_appended[index];
}

/* Appends one or two boards whose costs sum to `cost`, and that expose a missed variant of
 * `mistake`. */
static bool append_counterexample(struct chooser *chooser, size_t mistake, int cost)
{
    size_t count = chooser->candidates.count;
    const struct candidate **order = chooser->order;
    for (size_t i = 0; !starts_test(chooser, chooser->boards->count) && i < count; i++) {
        if (get_cost(chooser, i) == cost &&
            get_exposed_models(chooser, mistake, chooser->last, order[i])) {
            append_candidate(chooser, i);
            return true;
        }
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; get_cost(chooser, i) <= cost && k < count; k++) {
            if (get_cost(chooser, i) + get_cost(chooser, k) != cost ||
                !get_exposed_models(chooser, mistake, order[i], order[k]))
                continue;
            /* If the first would end a test, it is repeated at the start of the next. */
            if (starts_test(chooser, chooser->boards->count + 1))
                append_candidate(chooser, i);
            append_candidate(chooser, i);
            append_candidate(chooser, k);
            return true;
        }
    }
    return false;
}

static void append_all(struct chooser *chooser)
{
    for (size_t i = 0; chooser->cases_per_test > 1 && i < mistake_count(); i++)
        for (int cost = 0;
             mistake_get(i)->family == FAMILY_SEQUENCE && chooser->missed[i] && cost <= 2;)
            cost = append_counterexample(chooser, i, cost) ? 0 : cost + 1;
    for (size_t i = 0; i < chooser->chosen_count; i++)
        if (!chooser->is_appended[i])
            append_candidate(chooser, i);
    const struct case_list *padding = &chooser->padding;
    for (size_t i = 0; chooser->boards->count < padding->count; i++)
        case_list_add(chooser->boards, &padding->items[i].start, &padding->items[i].goal, 0);
}

/* The time limit was set for the existing tests, so a new one gets no more cases than they have,
 * unless a full file is what is missing. Two are needed to expose state kept between cases. */
static size_t get_cases_per_test(const struct chooser *chooser)
{
    const struct rules *rules = chooser->context->rules;
    long existing = chooser->context->result->coverage.cases.max;
    if (rules->cases == CASES_ONE || rules->max_cases == 1)
        return 1;
    if (chooser->padding.count > 0)
        return chooser->padding.count;
    return existing < 2 ? 2 : (size_t)existing;
}

bool choose_missing_boards(struct verify_context *context, const char *seed,
                           struct case_list *boards, size_t *cases_per_test, struct error *error)
{
    struct chooser chooser = {.context = context,
                              .model_rules = rules_drop_unreachable_bounds(context->rules),
                              .boards = boards};
    bool ok = gather_candidates(&chooser, seed, error);
    *cases_per_test = chooser.cases_per_test = get_cases_per_test(&chooser);
    chooser.order = ALLOCATE(const struct candidate *, chooser.candidates.count);
    chooser.is_appended = ALLOCATE(bool, chooser.candidates.count);
    if (ok) {
        choose_cover(&chooser);
        append_all(&chooser);
    }
    free(chooser.order);
    free(chooser.is_appended);
    search_scratch_release(&chooser.scratch);
    case_list_release(&chooser.padding);
    candidate_list_release(&chooser.candidates);
    return ok;
}
