#include "reference/solver.h"

#include <string.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/text/units.h"
#include "puzzle/manhattan.h"
#include "reference/astar.h"
#include "reference/available_memory.h"
#include "reference/conflict_search.h"
#include "reference/pdb/ida.h"
#include "reference/row_by_row.h"
#include "reference/running_task.h"
#include "reference/table_cache.h"

/* Tasks that need no search take about a microsecond each, so threads take them in chunks. */
constexpr int CHUNK_TASKS = 1024;
/* What IDA* needs for each thread: two frontiers and a stack of nodes. */
constexpr int THREAD_BYTES = 24 * MIB;

const char *const algorithm_names[] = {"auto", "astar", "table", "idastar", nullptr};

struct solver {
    struct table_cache *tables;
    struct pdb_cache *pdbs;
    int max_jobs; /* that memory allows */
};

/* One call of solver_solve. */
struct solve_call {
    struct solver *solver;
    struct solve_batch batch;
    struct task *tasks;
    size_t count;
    const struct distance_table **tables; /* for each task; nullptr where none is used */
    size_t *searches;                     /* indexes of the tasks that need a search */
    int64_t astar_bytes;                  /* for each search */
    struct ida **ida_searches;            /* for each job; nullptr until it is needed */
};

void solve_options_init(struct solve_options *options)
{
    *options = (struct solve_options){
        .mode = SOLVE_FIRST_SHORTEST,
        .algorithm = ALGORITHM_AUTO,
        .order = {MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_UP},
        .jobs = get_core_count(),
        .max_depth = NO_LIMIT,
        .timeout_ms = NO_LIMIT,
    };
}

void tasks_release(struct task *tasks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pointer_free(&tasks[i].path);
}

bool task_check_finished(const struct task *task, const struct solve_options *options,
                         struct error *error)
{
    if (task->outcome == OUTCOME_TIMED_OUT)
        return fail(error, ERROR_INPUT, "solver.timed-out",
                    "no shortest path found in %s; the board needs at least %ld moves",
                    format_duration(options->timeout_ms).text, task->length);
    if (task->outcome == OUTCOME_OUT_OF_MEMORY)
        return fail(error, ERROR_INPUT, "solver.astar-out-of-memory",
                    "A* ran out of memory (it may use %s); the board needs at least %ld "
                    "moves, and IDA* needs far less memory",
                    format_size(task->max_bytes).text, task->length);
    return true;
}

struct solver *solver_create(void)
{
    struct solver *solver = ALLOCATE(struct solver, 1);
    solver->tables = table_cache_create();
    solver->pdbs = pdb_cache_create();
    solver->max_jobs = get_max_thread_count(THREAD_BYTES);
    return solver;
}

void solver_destroy(struct solver *solver)
{
    if (!solver)
        return;
    table_cache_destroy(solver->tables);
    pdb_cache_destroy(solver->pdbs);
    free(solver);
}

static int clamp_jobs(const struct solver *solver, int jobs)
{
    return MAX(1, MIN(jobs, solver->max_jobs));
}

static bool can_share_table(const struct board *a, const struct board *b)
{
    return a->rows == b->rows && a->columns == b->columns && a->blank == b->blank;
}

[[nodiscard]] static bool choose_tables(struct solve_call *call, struct error *error)
{
    const struct solve_options *options = call->batch.options;
    struct table_cache *cache = call->solver->tables;
    if (options->mode == SOLVE_ANY_PATH)
        return true;
    for (size_t first = 0, end = 0; first < call->count; first = end) {
        const struct board *goal = call->tasks[first].goal;
        while (end < call->count && can_share_table(goal, call->tasks[end].goal))
            end++;
        if (board_is_strip(goal) || (options->algorithm != ALGORITHM_TABLE &&
                                     (options->algorithm != ALGORITHM_AUTO ||
                                      !table_cache_should_build(cache, goal, end - first))))
            continue;
        const struct distance_table *table = table_cache_get(cache, goal, call->batch.jobs, error);
        if (!table)
            return false;
        for (size_t i = first; i < end; i++)
            call->tables[i] = table;
    }
    return true;
}

static bool has_valid_path(const struct task *task)
{
    return !task->path || path_solves(task->start, task->goal, task->path, (size_t)task->length);
}

static void solve_by_table(struct solve_call *call, struct task *task,
                           const struct distance_table *shared)
{
    const struct solve_options *options = call->batch.options;
    struct running_task running = {.batch = &call->batch, .task = task};
    struct distance_table table = distance_table_relabel(shared, task->goal);
    task->length = distance_table_lookup(&table, task->start);
    if (task->length < 0)
        task->outcome = OUTCOME_UNSOLVABLE;
    else if (running_task_raise_bound(&running, task->length))
        running_task_succeed(&running, task->length,
                             options->mode == SOLVE_LENGTH
                                 ? nullptr
                                 : distance_table_find_path(&table, task->start, options->order));
}

/* In a single row or column, the only way to the goal is straight to the blank's cell. */
static void solve_strip(struct solve_call *call, struct task *task)
{
    struct running_task running = {.batch = &call->batch, .task = task};
    int steps = task->goal->blank - task->start->blank;
    if (!running_task_raise_bound(&running, abs(steps)))
        return;
    enum move forward_move = task->goal->rows == 1 ? MOVE_RIGHT : MOVE_DOWN;
    char *path = nullptr;
    if (call->batch.options->mode != SOLVE_LENGTH)
        path = memset(ALLOCATE(char, abs(steps) + 1),
                      MOVE_LETTERS[steps > 0 ? forward_move : move_get_opposite(forward_move)],
                      (size_t)abs(steps));
    running_task_succeed(&running, abs(steps), path);
}

static bool is_manhattan_too_deep(const struct solve_options *options, const struct task *task)
{
    return options->max_depth != NO_LIMIT && options->mode != SOLVE_ANY_PATH &&
           manhattan_get_distance(task->start, task->goal) > options->max_depth;
}

static bool solve_without_search(void *context, size_t chunk, int)
{
    struct solve_call *call = context;
    for (size_t i = chunk * CHUNK_TASKS; i < call->count && i < (chunk + 1) * CHUNK_TASKS; i++) {
        struct task *task = &call->tasks[i];
        if (call->tables[i]) {
            solve_by_table(call, task, call->tables[i]);
        } else if (!board_is_solvable(task->start, task->goal)) {
            task->outcome = OUTCOME_UNSOLVABLE;
            task->length = -1;
        } else if (board_is_strip(task->goal)) {
            solve_strip(call, task);
        } else if (is_manhattan_too_deep(call->batch.options, task)) {
            task->outcome = OUTCOME_TOO_DEEP;
            task->length = call->batch.options->max_depth + 1;
        }
        if (!has_valid_path(task))
            return false;
    }
    return true;
}

[[nodiscard]] static bool check_size(const struct board *board, enum solve_mode mode,
                                     struct error *error)
{
    if (mode == SOLVE_ANY_PATH)
        return row_by_row_can_solve(board) ||
               fail(error, ERROR_INPUT, "solver.path-too-long",
                    "a path for a %dx%d board would be too long; the limit is 500x500", board->rows,
                    board->columns);
    return board_count_cells(board) <= SOLVER_MAX_CELLS ||
           fail(error, ERROR_INPUT, "solver.board-too-large",
                "a shortest path is sought on up to %d cells, and %dx%d has %d", SOLVER_MAX_CELLS,
                board->rows, board->columns, board_count_cells(board));
}

[[nodiscard]] static bool list_searches(struct solve_call *call, struct error *error)
{
    for (size_t i = 0; i < call->count; i++) {
        if (call->tasks[i].outcome != OUTCOME_SKIPPED)
            continue;
        if (!check_size(call->tasks[i].start, call->batch.options->mode, error))
            return false;
        call->searches[call->batch.search_count++] = i;
    }
    atomic_store(&call->batch.unfinished, call->batch.search_count);
    return true;
}

static bool observe_astar(void *context, const struct astar_step *step)
{
    return step->event == EVENT_QUEUED ||
           (running_task_raise_bound(context, (long)step->f) && !running_task_must_stop(context));
}

/* A search's memory limit must not depend on `jobs`, so `jobs` is lowered to what fits. */
static void limit_astar_memory(struct solve_call *call)
{
    int64_t usable_bytes = get_available_memory() / 4 * 3,
            max_jobs = usable_bytes / ASTAR_DEFAULT_BYTES;
    call->astar_bytes = max_jobs > 0 ? ASTAR_DEFAULT_BYTES : usable_bytes / MIB * MIB;
    call->batch.jobs = (int)MAX(1, MIN(call->batch.jobs, max_jobs));
}

static void solve_by_astar(struct running_task *running, int64_t max_bytes)
{
    struct task *task = running->task;
    struct astar_options options;
    astar_options_init(&options);
    memcpy(options.order, running->batch->options->order, sizeof options.order);
    options.first_path = running->batch->options->mode == SOLVE_FIRST_SHORTEST;
    options.max_bytes = task->max_bytes = max_bytes;
    options.observe = observe_astar;
    options.context = running;
    struct astar_result result = astar_search(task->start, task->goal, &options);
    if (result.status == ASTAR_SOLVED)
        running_task_succeed(running, (long)strlen(result.path), result.path);
    else if (result.status == ASTAR_MEMORY_LIMIT)
        task->outcome = OUTCOME_OUT_OF_MEMORY;
    else if (task->outcome != OUTCOME_TOO_DEEP)
        running_task_abort(running);
}

static void solve_by_idastar(struct solve_call *call, struct running_task *running, int thread)
{
    if (board_count_cells(running->task->goal) <= PDB_MAX_CELLS) {
        if (!call->ida_searches[thread])
            call->ida_searches[thread] = ida_create(call->solver->pdbs);
        if (ida_solve(call->ida_searches[thread], running))
            return;
    }
    conflict_search_solve(running);
}

static bool run_search(void *context, size_t index, int thread)
{
    struct solve_call *call = context;
    const struct solve_options *options = call->batch.options;
    struct task *task = &call->tasks[call->searches[index]];
    struct running_task running = running_task_start(&call->batch, task, index);
    if (atomic_load(&call->batch.find_first_failure) < index) {
        running_task_abort(&running);
    } else if (options->mode == SOLVE_ANY_PATH) {
        char *path = row_by_row_solve(task->start, task->goal);
        running_task_succeed(&running, (long)strlen(path), path);
    } else if (options->algorithm == ALGORITHM_ASTAR) {
        solve_by_astar(&running, call->astar_bytes);
    } else {
        solve_by_idastar(call, &running, thread);
    }
    running_task_finish(&running);
    bool valid = has_valid_path(task);
    if (options->mode == SOLVE_LENGTH)
        tasks_release(task, 1);
    return valid;
}

[[nodiscard]] static bool run_in_parallel(struct solve_call *call, size_t count,
                                          parallel_work *work, struct error *error)
{
    return parallel_for(call->batch.jobs, count, work, call) ||
           fail(error, ERROR_INTERNAL, "solver.invalid-path",
                "the solver found a path that does not reach the goal");
}

bool solver_solve(struct solver *solver, const struct solve_options *options, struct task *tasks,
                  size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++)
        tasks[i] = (struct task){tasks[i].start, tasks[i].goal, .outcome = OUTCOME_SKIPPED};
    int jobs = clamp_jobs(solver, options->jobs);
    struct solve_call call = {
        .solver = solver,
        .batch = {.options = options, .jobs = jobs, .find_first_failure = SIZE_MAX},
        .tasks = tasks,
        .count = count,
        .tables = ALLOCATE(const struct distance_table *, count),
        .searches = ALLOCATE(size_t, count),
        .ida_searches = ALLOCATE(struct ida *, jobs),
    };
    if (options->algorithm == ALGORITHM_ASTAR)
        limit_astar_memory(&call);
    bool ok = choose_tables(&call, error) &&
              run_in_parallel(&call, (count + CHUNK_TASKS - 1) / CHUNK_TASKS, solve_without_search,
                              error) &&
              list_searches(&call, error) &&
              run_in_parallel(&call, call.batch.search_count, run_search, error);
    for (int thread = 0; thread < jobs; thread++)
        ida_destroy(call.ida_searches[thread]);
    free(call.ida_searches);
    free(call.tables);
    free(call.searches);
    return ok;
}

bool solver_prepare(struct solver *solver, const struct board *goal, int jobs, struct error *error)
{
    if (board_is_strip(goal))
        return true;
    if (board_count_cells(goal) > PDB_MAX_CELLS)
        return fail(error, ERROR_INPUT, "solver.no-tables-for-size",
                    "there are tables for boards of up to %d cells, and %dx%d has %d",
                    PDB_MAX_CELLS, goal->rows, goal->columns, board_count_cells(goal));
    return pdb_cache_prepare(solver->pdbs, symmetry_from_goal(goal).shape, clamp_jobs(solver, jobs),
                             error);
}

const struct distance_table *solver_get_table(struct solver *solver, const struct board *goal)
{
    if (board_count_cells(goal) > TABLE_QUICK_CELLS || board_is_strip(goal))
        return nullptr;
    return table_cache_get_exact(solver->tables, goal);
}

int solver_estimate(struct solver *solver, const struct board *board, const struct board *goal)
{
    if (board_count_cells(goal) <= PDB_MAX_CELLS && !board_is_strip(goal) &&
        board_is_solvable(board, goal)) {
        struct symmetry symmetry = symmetry_from_goal(goal);
        const struct pdb_heuristic *heuristic =
            pdb_cache_get_small(solver->pdbs, symmetry.shape, 1);
        if (heuristic) {
            struct standard_board position = symmetry_apply(&symmetry, board);
            struct pdb_node node = pdb_heuristic_make_root(heuristic, &position);
            return pdb_node_get_estimate(&node);
        }
    }
    CLEANUP(heuristic_release) struct heuristic heuristic = {};
    heuristic_init(&heuristic, HEURISTIC_CONFLICTS, goal);
    return heuristic_estimate(&heuristic, board);
}
