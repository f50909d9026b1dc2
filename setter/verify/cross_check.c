/* Solves the tests again with other solvers, and compares with the jury's answers. The jury uses
 * the complete table or IDA*, whichever is faster, so small boards are solved again by both. Larger
 * boards are solved by A*, which the jury never uses. */
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "gen/depth_limits.h"
#include "judge/problem/jury.h"
#include "reference/distance_table.h"
#include "setter/verify/verify_context.h"

/* The total time for A*, which starts with the shallowest boards. */
constexpr int ASTAR_BUDGET_MS = 2000;

static const struct jury_entry *get_jury_entry(const struct verify_context *context,
                                               const struct indexed_case *item)
{
    return &context->answers[item->test_index].entries[item->case_index];
}

/* The length of the jury's answer if that must be optimal, or else LENGTH_UNKNOWN. */
static long get_jury_depth(const struct verify_context *context, const struct indexed_case *item)
{
    const struct rules *rules = get_test_rules(context, item->test_index);
    bool optimal = rules->search != REQUIRE_DFS &&
                   (requires_optimal_answer(rules) ||
                    board_count_cells(&item->boards->start) <= JURY_MAX_OPTIMAL_CELLS);
    const struct jury_entry *entry = get_jury_entry(context, item);
    return optimal && entry->solvable ? entry->length : LENGTH_UNKNOWN;
}

static bool agrees_with_jury(const struct verify_context *context, const struct indexed_case *item,
                             const struct task *task)
{
    long max_depth = context->rules->unsolvable_above, jury_depth = get_jury_depth(context, item);
    bool solvable =
        task->outcome == OUTCOME_SOLVED && (max_depth == NO_LIMIT || task->length <= max_depth);
    if (solvable != get_jury_entry(context, item)->solvable)
        return false;
    if (jury_depth == LENGTH_UNKNOWN)
        return true;
    const char *path = jury_answer_get_path(&context->answers[item->test_index], item->case_index);
    /* Breadth-first search finds a shortest path, but need not find the alphabetically first. */
    bool is_first = get_test_rules(context, item->test_index)->search == REQUIRE_NO_SEARCH;
    return jury_depth == task->length &&
           (!task->path || !is_first || string_equals(path, task->path));
}

/* Adds a fault and returns false if the solver disagrees with the jury. */
static bool compare_with_jury(const struct verify_context *context, struct indexed_case *item,
                              const struct task *task, enum algorithm algorithm)
{
    if (task->outcome == OUTCOME_SOLVED)
        item->depth = task->length;
    if (agrees_with_jury(context, item, task))
        return true;
    struct message *fault = add_fault(context->result, "solvers-disagree");
    message_add(fault, "verify.solver-disagrees",
                "%s, case %zu: the %s solver disagrees with the jury: ",
                context->tests->tests[item->test_index].name, item->case_index + 1,
                algorithm_names[algorithm]);
    if (task->outcome != OUTCOME_SOLVED)
        message_add(fault, "verify.finds-no-solution", "it finds no solution");
    else
        message_add(fault, "verify.finds-solution", "it finds %ld {move|moves}%s%s", task->length,
                    task->path ? ", " : "", task->path ? task->path : "");
    return false;
}

static struct solve_options make_solve_options(const struct verify_context *context,
                                               enum algorithm algorithm)
{
    struct solve_options options;
    solve_options_init(&options);
    options.algorithm = algorithm;
    options.jobs = context->gen.jobs;
    options.mode = rules_require_path(context->rules) ? SOLVE_FIRST_SHORTEST : SOLVE_LENGTH;
    rules_get_move_order(context->rules, options.order);
    return options;
}

[[nodiscard]] static bool solve_small(const struct verify_context *context,
                                      struct indexed_case **items, size_t count,
                                      enum algorithm algorithm, struct error *error)
{
    CLEANUP(pointer_free) struct task *tasks = ALLOCATE(struct task, count);
    for (size_t i = 0; i < count; i++)
        tasks[i] =
            (struct task){.start = &items[i]->boards->start, .goal = &items[i]->boards->goal};
    struct solve_options options = make_solve_options(context, algorithm);
    bool ok = solver_solve(context->gen.solver, &options, tasks, count, error);
    bool agreed = true;
    for (size_t i = 0; ok && agreed && i < count; i++)
        agreed = compare_with_jury(context, items[i], &tasks[i], algorithm);
    tasks_release(tasks, count);
    return ok;
}

static int compare_depths(const void *a, const void *b)
{
    long first = (*(struct indexed_case *const *)a)->depth;
    long second = (*(struct indexed_case *const *)b)->depth;
    return (first > second) - (first < second);
}

[[nodiscard]] static bool solve_large(const struct verify_context *context,
                                      struct indexed_case **items, size_t count,
                                      struct error *error)
{
    qsort(items, count, sizeof(struct indexed_case *), compare_depths);
    struct solve_options options = make_solve_options(context, ALGORITHM_ASTAR);
    double started = clock_get_seconds();
    bool should_continue = true;
    for (size_t i = 0; should_continue && i < count; i++) {
        options.timeout_ms = ASTAR_BUDGET_MS - (int64_t)((clock_get_seconds() - started) * 1000);
        if (options.timeout_ms <= 0)
            break;
        struct task task = {.start = &items[i]->boards->start, .goal = &items[i]->boards->goal};
        if (!solver_solve(context->gen.solver, &options, &task, 1, error))
            return false;
        bool finished = task.outcome == OUTCOME_SOLVED;
        context->result->cross_checked += finished;
        should_continue = finished && compare_with_jury(context, items[i], &task, ALGORITHM_ASTAR);
        tasks_release(&task, 1);
    }
    return true;
}

bool cross_check_jury(struct verify_context *context, struct error *error)
{
    size_t count = context->case_count, small_count = 0, large_count = 0;
    CLEANUP(pointer_free) struct indexed_case **small = ALLOCATE(struct indexed_case *, count);
    CLEANUP(pointer_free) struct indexed_case **large = ALLOCATE(struct indexed_case *, count);
    for (size_t i = 0; i < context->case_count; i++) {
        struct indexed_case *item = &context->cases[i];
        item->depth = get_jury_depth(context, item);
        if (board_count_cells(&item->boards->start) <= TABLE_QUICK_CELLS)
            small[small_count++] = item;
        else if (item->depth != LENGTH_UNKNOWN)
            large[large_count++] = item;
    }
    context->result->cross_checked = (long)small_count;
    return solve_small(context, small, small_count, ALGORITHM_TABLE, error) &&
           solve_small(context, small, small_count, ALGORITHM_IDASTAR, error) &&
           solve_large(context, large, large_count, error);
}
