#include "judge/problem/jury.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/depth_limits.h"
#include "puzzle/answer.h"
#include "reference/search_tree.h"
#include "reference/textbook/textbook.h"

/* A large board may take days. A timeout is an error, and never changes an answer. */
constexpr int LARGE_BOARD_TIMEOUT_MS = 120 * 1000;
/* More than the 1,814,400 boards that a puzzle of 10 cells can reach. */
constexpr int MAX_EXPANDED = 2000000;

struct jury {
    struct solver *solver;
    const struct rules *rules;
    const char *name;
    const struct case_list *cases;
    int jobs;
    bool answering;     /* rather than only checking promises */
    struct task *tasks; /* one for each case */
    bool *decided;
    long *bounds; /* for each case: see get_search_bound */
    bool hit_search_limit;
};

typedef bool case_filter(const struct jury *, size_t index, const struct solve_options *);

static bool is_large(const struct jury *jury, size_t index)
{
    return board_count_cells(&jury->cases->items[index].start) > JURY_MAX_OPTIMAL_CELLS;
}

/* A batch has one bound, and a timeout exactly if its boards are large. */
static bool matches_options(const struct jury *jury, size_t index,
                            const struct solve_options *options)
{
    return jury->bounds[index] == options->max_depth &&
           is_large(jury, index) == (options->timeout_ms != NO_LIMIT);
}

static bool needs_any_path(const struct jury *jury, size_t index, const struct solve_options *)
{
    const struct rules *rules = jury->rules;
    bool needs_depth = jury->bounds[index] != NO_LIMIT &&
                       (rules->max_depth != NO_LIMIT || rules->unsolvable_above != NO_LIMIT);
    return is_large(jury, index) && rules_require_path(rules) && !requires_optimal_answer(rules) &&
           !needs_depth;
}

/* Solves, in one batch, the undecided cases that pass the filter. */
[[nodiscard]] static bool solve_batch(struct jury *jury, case_filter *filter,
                                      const struct solve_options *options, struct error *error)
{
    const struct puzzle_case *items = jury->cases->items;
    CLEANUP(pointer_free) struct task *batch = ALLOCATE(struct task, jury->cases->count);
    CLEANUP(pointer_free) size_t *indices = ALLOCATE(size_t, jury->cases->count);
    size_t count = 0;
    for (size_t i = 0; i < jury->cases->count; i++) {
        if (!jury->decided[i] && filter(jury, i, options)) {
            indices[count] = i;
            batch[count++] = (struct task){.start = &items[i].start, .goal = &items[i].goal};
        }
    }
    bool ok = count == 0 || solver_solve(jury->solver, options, batch, count, error) ||
              fail_within(error, "%s", jury->name);
    for (size_t i = 0; i < count; i++) {
        jury->tasks[indices[i]] = batch[i];
        jury->decided[indices[i]] = true;
        ok = ok && (task_check_finished(&batch[i], options, error) ||
                    fail_within(error, "%s:%ld", jury->name, items[indices[i]].line));
    }
    jury->hit_search_limit = !ok;

    return ok;
}

/* The depth beyond which no search is needed, because the case breaks a promise or counts as
 * unsolvable. A bound that no board of this size can exceed is ignored. */
static long get_search_bound(const struct rules *rules, const struct board *board)
{
    const long bounds[] = {rules->max_depth, rules->unsolvable_above, rules->max_moves};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (can_exceed_bound(rules, bounds[i], board->rows, board->columns))
            return bounds[i];
    return NO_LIMIT;
}

[[nodiscard]] static bool solve_undecided(struct jury *jury, struct error *error)
{
    const struct rules *rules = jury->rules;
    struct solve_options options;
    solve_options_init(&options);
    options.jobs = jury->jobs;
    rules_get_move_order(rules, options.order);

    options.mode = SOLVE_ANY_PATH;
    if (!solve_batch(jury, needs_any_path, &options, error))
        return false;
    for (size_t i = 0; rules->max_moves != NO_LIMIT && i < jury->cases->count; i++) {
        if (jury->tasks[i].length > rules->max_moves) {
            tasks_release(&jury->tasks[i], 1);
            jury->tasks[i] = (struct task){};
            jury->decided[i] = false;
        }
    }

    options.mode =
        jury->answering && rules_require_path(rules) ? SOLVE_FIRST_SHORTEST : SOLVE_LENGTH;
    const long bounds[] = {rules->max_depth, rules->unsolvable_above, rules->max_moves, NO_LIMIT};
    const int64_t timeouts[] = {NO_LIMIT, LARGE_BOARD_TIMEOUT_MS};
    for (size_t i = 0; i < COUNT_OF(timeouts); i++) {
        for (size_t k = 0; k < COUNT_OF(bounds); k++) {
            options.timeout_ms = timeouts[i];
            options.max_depth = bounds[k];
            if (!solve_batch(jury, matches_options, &options, error))
                return false;
        }
    }
    return true;
}

/* Decides the cases that need no search. */
[[nodiscard]] static bool decide_by_parity(struct jury *jury, struct error *error)
{
    const struct rules *rules = jury->rules;
    bool needs_moves = jury->answering && (rules_require_path(rules) || rules_require_count(rules));
    for (size_t i = 0; i < jury->cases->count; i++) {
        const struct puzzle_case *item = &jury->cases->items[i];
        bool solvable = board_is_solvable(&item->start, &item->goal);
        if (!solvable && !rules->unsolvable)
            return fail_at(error, jury->name, item->line, "jury.unsolvable",
                           "this board is unsolvable, but the problem promises that none is");
        jury->tasks[i] = (struct task){.start = &item->start,
                                       .goal = &item->goal,
                                       .outcome = solvable ? OUTCOME_SOLVED : OUTCOME_UNSOLVABLE};
        jury->bounds[i] = get_search_bound(rules, &item->start);
        bool promised = rules->max_depth != NO_LIMIT || rules->max_moves != NO_LIMIT;
        bool bound_matters = jury->bounds[i] != NO_LIMIT && (jury->answering || promised);
        jury->decided[i] = !solvable || (!needs_moves && !bound_matters);
    }
    return true;
}

[[nodiscard]] static bool check_depth(const struct jury *jury, size_t index, struct error *error)
{
    const struct rules *rules = jury->rules;
    const struct task *task = &jury->tasks[index];
    long line = jury->cases->items[index].line;
    bool too_deep = task->outcome == OUTCOME_TOO_DEEP;
    if (too_deep && jury->bounds[index] == rules->max_depth)
        return fail_at(error, jury->name, line, "jury.above-max-depth",
                       "this board needs more than %ld moves, which input.max_depth rules out",
                       rules->max_depth);
    if (rules->unsolvable_above != NO_LIMIT && (too_deep || task->length > rules->unsolvable_above))
        return true;
    if (too_deep || (rules->max_moves != NO_LIMIT && task->length > rules->max_moves))
        return fail_at(error, jury->name, line, "jury.above-max-moves",
                       "this board needs more than the %ld moves that answer.max_moves allows",
                       rules->max_moves);
    return true;
}

[[nodiscard]] static bool check_min_depth(struct jury *jury, const struct puzzle_case *item,
                                          struct error *error)
{
    const struct rules *rules = jury->rules;
    bool too_shallow;
    if (!measure_min_depth(jury->solver, rules, &item->start, &item->goal, &too_shallow, error)) {
        jury->hit_search_limit = true;
        return fail_within(error, "%s:%ld", jury->name, item->line);
    }
    return !too_shallow ||
           fail_at(error, jury->name, item->line, "jury.below-min-depth",
                   "this board needs fewer than %ld {move|moves}, which input.min_depth rules out",
                   rules->min_depth);
}

/* Fills `jury->tasks` and checks the promises. The caller releases the tasks, also on failure. */
[[nodiscard]] static bool decide_all(struct jury *jury, struct error *error)
{
    CLEANUP(pointer_free) bool *decided = jury->decided = ALLOCATE(bool, jury->cases->count);
    CLEANUP(pointer_free) long *bounds = jury->bounds = ALLOCATE(long, jury->cases->count);
    if (!decide_by_parity(jury, error) || !solve_undecided(jury, error))
        return false;
    for (size_t i = 0; i < jury->cases->count; i++)
        if (!check_depth(jury, i, error) || !check_min_depth(jury, &jury->cases->items[i], error))
            return false;
    return true;
}

[[nodiscard]] static bool run_search(const struct rules *rules, struct task *task, long *expanded,
                                     struct error *error)
{
    enum search_kind kind = rules->search == REQUIRE_BFS ? SEARCH_BFS : SEARCH_DFS;
    if (board_count_cells(task->start) > TREE_MAX_CELLS)
        return fail(error, ERROR_INPUT, "jury.search-board-too-large",
                    "%s takes boards of at most %d cells", search_names[kind], TREE_MAX_CELLS);
    struct search_request request = {.kind = kind,
                                     .start = task->start,
                                     .goal = task->goal,
                                     .max_expanded = MAX_EXPANDED,
                                     .max_bytes = ASTAR_DEFAULT_BYTES};
    struct astar_result result = textbook_search(&request);
    if (result.status != ASTAR_SOLVED)
        return fail(error, ERROR_INPUT, "jury.search-limit",
                    "%s has not solved this board after expanding %ld boards; give the "
                    "group a smaller `depth` or `size`",
                    search_names[kind], (long)result.expanded);
    free(task->path);
    task->path = result.path;
    task->length = (long)strlen(result.path);
    *expanded = (long)result.expanded;
    return true;
}

bool jury_run_required_search(const struct rules *rules, const char *name,
                              const struct case_list *cases, struct task *tasks, long *expanded,
                              struct error *error)
{
    for (size_t i = 0; rules->search != REQUIRE_NO_SEARCH && i < cases->count; i++) {
        bool too_deep =
            rules->unsolvable_above != NO_LIMIT && tasks[i].length > rules->unsolvable_above;
        if (tasks[i].outcome == OUTCOME_SOLVED && !too_deep &&
            !run_search(rules, &tasks[i], &expanded[i], error))
            return fail_within(error, "%s:%ld", name, cases->items[i].line);
    }
    return true;
}

bool jury_solve(const struct rules *rules, const char *name, const struct case_list *cases,
                int jobs, struct task *tasks, struct error *error)
{
    struct jury jury = {solver_create(), rules, name, cases, jobs, true, .tasks = tasks};
    bool ok = decide_all(&jury, error);
    solver_destroy(jury.solver);
    return ok;
}

bool jury_write_answer_with(struct solver *solver, const struct rules *rules, const char *name,
                            const struct case_list *cases, int jobs, struct text *output,
                            struct error *error)
{
    CLEANUP(pointer_free) struct task *tasks = ALLOCATE(struct task, cases->count);
    struct jury jury = {solver, rules, name, cases, jobs, true, .tasks = tasks};
    CLEANUP(pointer_free) long *expanded = ALLOCATE(long, cases->count);
    bool ok = decide_all(&jury, error) &&
              jury_run_required_search(rules, name, cases, tasks, expanded, error);
    for (size_t i = 0; ok && i < cases->count; i++) {
        const struct task *task = &tasks[i];
        struct answer answer = {.case_number = (long)i + 1,
                                .start = &cases->items[i].start,
                                .goal = &cases->items[i].goal,
                                .length = task->outcome == OUTCOME_SOLVED ? task->length
                                                                          : ANSWER_UNSOLVABLE,
                                .path = task->path,
                                .expanded = expanded[i]};
        answer_write(rules, &answer, output);
    }
    tasks_release(tasks, cases->count);
    return ok;
}

bool jury_write_answer(const struct rules *rules, const char *name, const struct case_list *cases,
                       int jobs, struct text *output, struct error *error)
{
    struct solver *solver = solver_create();
    bool ok = jury_write_answer_with(solver, rules, name, cases, jobs, output, error);
    solver_destroy(solver);
    return ok;
}

enum promises jury_check_promises(const struct rules *rules, const char *name,
                                  const struct case_list *cases, int jobs, struct error *error)
{
    CLEANUP(pointer_free) struct task *tasks = ALLOCATE(struct task, cases->count);
    struct jury jury = {solver_create(), rules, name, cases, jobs, false, .tasks = tasks};
    bool kept = decide_all(&jury, error);
    solver_destroy(jury.solver);
    tasks_release(tasks, cases->count);
    return kept ? PROMISES_KEPT : jury.hit_search_limit ? PROMISES_UNDECIDED : PROMISES_BROKEN;
}
