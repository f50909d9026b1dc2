/* What kinds of board the tests hold, and which mistakes they would let through. */
#include <limits.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "puzzle/manhattan.h"
#include "setter/verify/verify_context.h"

/* Per board. The jury has already solved the board within the same timeout. */
constexpr int SOLVE_TIMEOUT_MS = 120 * 1000;

static void count_depths(const struct verify_context *context, struct coverage *coverage)
{
    coverage->max_depth = -1;
    for (size_t i = 0; i < context->case_count; i++)
        if (context->cases[i].depth > coverage->max_depth)
            coverage->max_depth = context->cases[i].depth;
    coverage->depth_histogram = ALLOCATE(long, coverage->max_depth + 1);
    for (size_t i = 0; i < context->case_count; i++)
        if (context->cases[i].depth != LENGTH_UNKNOWN)
            coverage->depth_histogram[context->cases[i].depth]++;
}

static void count_kinds(struct verify_context *context, struct coverage *coverage)
{
    CLEANUP(case_set_release) struct case_set seen = {};
    coverage->boards = (long)context->case_count;
    for (size_t i = 0; i < context->case_count; i++) {
        struct indexed_case *item = &context->cases[i];
        const struct board *start = &item->boards->start, *goal = &item->boards->goal;
        coverage->distinct += case_set_add(&seen, start, goal) == NOVELTY_NEW;
        if (board_equals(start, goal)) {
            coverage->solved++;
            item->depth = 0;
        } else if (!board_is_solvable(start, goal)) {
            coverage->unsolvable++;
        } else {
            coverage->unmeasured += item->depth == LENGTH_UNKNOWN;
        }
    }
}

static void count_blank_cells(struct verify_context *context, struct coverage *coverage)
{
    CLEANUP(pointer_free) bool *is_seen = ALLOCATE(bool, coverage->cells);
    for (size_t i = 0; i < context->case_count; i++) {
        int cell = context->cases[i].boards->start.blank;
        coverage->blank_cells += !is_seen[cell];
        is_seen[cell] = true;
        if (cell < SOLVER_EASY_CELLS)
            context->has_blank_in[cell] = true;
    }
}

static void measure_sizes(const struct verify_context *context, struct coverage *coverage)
{
    coverage->cases = coverage->rows = coverage->columns = (struct range){LONG_MAX, 0};
    for (size_t i = 0; i < context->tests->count; i++)
        extend_range(&coverage->cases, (long)context->inputs[i].count);
    for (size_t i = 0; i < context->case_count; i++) {
        const struct board *start = &context->cases[i].boards->start;
        extend_range(&coverage->rows, start->rows);
        extend_range(&coverage->columns, start->columns);
        if (board_count_cells(start) > coverage->largest.rows * coverage->largest.columns)
            coverage->largest = (struct shape){start->rows, start->columns};
    }
}

/* An answer that is only yes or no, or any path, does not give a board's depth. This solves the
 * boards that could have exactly `depth`, until one does. Each move changes the Manhattan distance
 * by one, so that distance must have the parity of `depth`. */
[[nodiscard]] static bool find_board_at_depth(struct verify_context *context, long depth,
                                              struct error *error)
{
    for (size_t i = 0; i < context->case_count; i++)
        if (context->cases[i].depth == depth)
            return true;
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_LENGTH;
    options.jobs = context->gen.jobs;
    options.max_depth = depth;
    options.timeout_ms = SOLVE_TIMEOUT_MS;
    for (struct indexed_case *item = context->cases; item < context->cases + context->case_count;
         item++) {
        struct task task = {.start = &item->boards->start, .goal = &item->boards->goal};
        if (item->depth != LENGTH_UNKNOWN || board_count_cells(task.start) > SOLVER_MAX_CELLS ||
            !context->answers[item->test_index].entries[item->case_index].solvable)
            continue;
        long estimate = manhattan_get_distance(task.start, task.goal);
        if (estimate > depth || (depth - estimate) % 2 != 0)
            continue;
        if (!solver_solve(context->gen.solver, &options, &task, 1, error))
            return false;
        if (task.outcome == OUTCOME_SOLVED)
            item->depth = task.length;
        tasks_release(&task, 1);
        if (item->depth == depth)
            break;
    }
    return true;
}

bool measure_coverage(struct verify_context *context, struct error *error)
{
    const struct rules *rules = context->rules;
    struct verification *result = context->result;
    struct coverage *coverage = &result->coverage;
    coverage->required_depth = get_required_depth(rules);
    if ((coverage->required_depth > 0 &&
         !find_board_at_depth(context, coverage->required_depth, error)) ||
        (rules->min_depth > 0 && !find_board_at_depth(context, rules->min_depth, error)))
        return false;
    count_kinds(context, coverage);
    count_depths(context, coverage);
    measure_sizes(context, coverage);
    if (has_one_size(rules)) {
        coverage->cells = rules->rows.min * rules->columns.min;
        count_blank_cells(context, coverage);
    }
    gaps_find(&context->gaps, result, rules);
    if (rules->rows.min * rules->columns.min > MAX_TRAP_CELLS)
        return true;
    if (!traps_audit(&context->gen, context->inputs, context->tests->count, &result->mistakes,
                     &result->mistake_count, error))
        return false;
    long missed = 0;
    for (size_t i = 0; i < result->mistake_count; i++)
        missed += result->mistakes[i].missed > 0;
    if (missed > 0)
        message_add(add_warning(result, "mistakes-missed"), "verify.mistakes-missed",
                    "%ld known {mistake|mistakes} could pass every test; --write-missing DIR "
                    "writes the tests that are needed, for a group's 'files'",
                    missed);
    return true;
}
