#include "setter/stress/shrink.h"

#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "gen/case_set.h"
#include "gen/depth_limits.h"
#include "setter/stress/random_cases.h"

constexpr int MAX_CASES_TO_REDUCE = 8;
constexpr int MAX_SOLVED_CELLS = 2500;
constexpr int SINGLE_STEPS = 100; /* boards tried one by one along a path; then the step grows */
constexpr int DRAWS_PER_SIZE = 100;
constexpr int MAX_SHALLOW_TILES = 2000000; /* enough for all of 3x3 */
constexpr int MIN_SOLVING_MS = 1000;

struct shrinker {
    struct harness *harness;
    struct stress_run *failure;
    double deadline;
    struct error *error;
    bool has_error;
};

static bool can_continue(const struct shrinker *shrinker)
{
    return !shrinker->has_error && clock_get_seconds() < shrinker->deadline;
}

static bool is_too_shallow(struct shrinker *shrinker, const struct puzzle_case *item)
{
    bool too_shallow = false;
    if (!shrinker->has_error)
        shrinker->has_error =
            !measure_min_depth(shrinker->harness->gen.solver, shrinker->harness->rules,
                               &item->start, &item->goal, &too_shallow, shrinker->error);
    return too_shallow;
}

/* Runs the program on these cases. If it fails, they replace the current failure. */
static bool keep_if_failing(struct shrinker *shrinker, const struct puzzle_case *cases,
                            size_t count)
{
    CLEANUP(stress_run_release) struct stress_run run = {};
    if (can_continue(shrinker))
        shrinker->has_error =
            !harness_run(shrinker->harness, 0, cases, count, &run, shrinker->error);
    bool failed = stress_run_failed(&run);
    if (failed)
        stress_run_move(shrinker->failure, &run);
    return failed;
}

/* Calls keep_if_failing on the current cases with each of [first, first + length) replaced by
 * `replacement`, or removed if that is nullptr. */
static bool keep_if_change_fails(struct shrinker *shrinker, size_t first, size_t length,
                                 const struct puzzle_case *replacement)
{
    const struct case_list *cases = &shrinker->failure->cases;
    CLEANUP(pointer_free) struct puzzle_case *kept = ALLOCATE(struct puzzle_case, cases->count);
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++) {
        if (i < first || i >= first + length)
            kept[count++] = cases->items[i];
        else if (replacement)
            kept[count++] = *replacement;
    }
    return count > 0 && keep_if_failing(shrinker, kept, count);
}

static void drop_cases(struct shrinker *shrinker)
{
    const struct case_list *cases = &shrinker->failure->cases;
    size_t failed_case = (size_t)shrinker->failure->record.case_number;
    if (cases->count > 1 && failed_case > 0 && failed_case <= cases->count)
        keep_if_failing(shrinker, &cases->items[failed_case - 1], 1);
    for (size_t length = cases->count / 2; length > 0; length /= 2)
        for (size_t first = 0; first < cases->count && can_continue(shrinker);)
            if (!keep_if_change_fails(shrinker, first, length, nullptr))
                first += length;
}

static bool keep_first_failure(struct shrinker *shrinker, struct batch_runner *runner)
{
    runner->label = "shrinking";
    runner->deadline = shrinker->deadline;
    runner->single_case_only = true;
    if (!shrinker->has_error)
        shrinker->has_error = !batch_runner_run(runner, shrinker->harness, shrinker->error);
    bool failed = stress_run_failed(&runner->failure);
    if (failed)
        stress_run_move(shrinker->failure, &runner->failure);
    return failed;
}

/* Tries random boards of one size, if the rules allow it. */
static bool keep_failure_of_size(struct shrinker *shrinker, long rows, long columns)
{
    const struct rules *rules = shrinker->harness->rules;
    if (!can_continue(shrinker) || !is_size_allowed(rules, rows, columns) ||
        (rules->min_depth > 0 &&
         rules->min_depth > get_max_allowed_depth(rules, (int)rows, (int)columns)))
        return false;
    CLEANUP(random_cases_release) struct random_cases random_cases = {};
    random_cases_init(&random_cases, shrinker->harness, "shrink");
    random_cases.rows = (struct range){rows, rows};
    random_cases.columns = (struct range){columns, columns};
    struct batch_runner runner = {.source = random_cases_to_source(&random_cases, DRAWS_PER_SIZE)};
    return keep_first_failure(shrinker, &runner);
}

/* Looks for a failure on a smaller board, trying large reductions first. The steps stay even until
 * the last, because many bugs depend on whether a side is odd. Returns true if it found one. */
static bool reduce_size(struct shrinker *shrinker)
{
    const struct board *first = &shrinker->failure->cases.items[0].start;
    long rows = first->rows, columns = first->columns, cells = rows * columns;
    for (long step = MAX_BOARD_SIDE; step > 0;) {
        if (keep_failure_of_size(shrinker, rows - step, columns - step) ||
            keep_failure_of_size(shrinker, rows - step, columns) ||
            keep_failure_of_size(shrinker, rows, columns - step)) {
            rows = shrinker->failure->cases.items[0].start.rows;
            columns = shrinker->failure->cases.items[0].start.columns;
        } else {
            step = step > 4 ? step / 4 * 2 : step / 2;
        }
    }
    return rows * columns < cells;
}

static bool is_searchable(const struct rules *rules, const struct board *board)
{
    return board_count_cells(board) <= SOLVER_EASY_CELLS ||
           depth_matters(rules, board->rows, board->columns);
}

/* Returns a path for a solvable board, for the caller to free, or nullptr after the deadline. */
static char *find_path(struct shrinker *shrinker, const struct board *start,
                       const struct board *goal, bool shortest)
{
    struct solve_options options;
    solve_options_init(&options);
    options.jobs = shrinker->harness->gen.jobs;
    options.mode = shortest ? SOLVE_FIRST_SHORTEST : SOLVE_ANY_PATH;
    options.timeout_ms =
        (int64_t)fmax((shrinker->deadline - clock_get_seconds()) * 1000, MIN_SOLVING_MS);
    struct task task = {.start = start, .goal = goal};
    if (!shrinker->has_error && board_count_cells(start) <= MAX_SOLVED_CELLS)
        shrinker->has_error =
            !solver_solve(shrinker->harness->gen.solver, &options, &task, 1, shrinker->error);
    return task.path;
}

/* Replaces case `index` by the failing board on its solution path that is nearest to the goal. For
 * an unsolvable board it swaps two tiles, follows the path of that solvable board, and swaps them
 * back at each step. Returns the new depth, or LENGTH_UNKNOWN. */
static long reduce_depth(struct shrinker *shrinker, size_t index)
{
    const struct puzzle_case *item = &shrinker->failure->cases.items[index];
    bool solvable = board_is_solvable(&item->start, &item->goal);
    bool shortest = solvable && is_searchable(shrinker->harness->rules, &item->start);
    struct puzzle_case shallower = {};
    board_init_copy(&shallower.goal, &item->goal);
    board_init_copy(&shallower.start, &item->start);
    if (!solvable)
        board_flip_parity(&shallower.start);
    CLEANUP(pointer_free)
    char *path = find_path(shrinker, &shallower.start, &shallower.goal, shortest);
    long length = path ? (long)strlen(path) : LENGTH_UNKNOWN, depth = 0;
    board_release(&shallower.start);
    board_init_copy(&shallower.start, &shallower.goal);
    for (long next = 0; depth < length; depth++) {
        if (depth == next) {
            if (!solvable)
                board_flip_parity(&shallower.start);
            if (!is_too_shallow(shrinker, &shallower) &&
                keep_if_change_fails(shrinker, index, 1, &shallower))
                break;
            if (!solvable)
                board_flip_parity(&shallower.start);
            next += next < SINGLE_STEPS ? 1 : next / 4;
        }
        enum move move = MOVE_UP;
        move_from_letter(MOVE_LETTERS, path[length - 1 - depth], &move);
        board_move(&shallower.start, move_get_opposite(move));
    }
    board_release(&shallower.start);
    board_release(&shallower.goal);
    return path && shortest ? depth : LENGTH_UNKNOWN;
}

/* Lists in breadth-first order the boards of depth less than `moves`, which is positive, each with
 * its depth in `line`. Returns false if the list was truncated at MAX_SHALLOW_TILES. */
static bool list_shallower(const struct board *goal, long moves, struct case_list *list)
{
    size_t max = (size_t)(MAX_SHALLOW_TILES / board_count_cells(goal)), next = 0;
    CLEANUP(case_set_release) struct case_set seen = {};
    case_set_add(&seen, goal, goal);
    case_list_add(list, goal, goal, 0);
    for (long depth = 1; depth < moves; depth++) {
        for (size_t end = list->count; next < end && list->count < max; next++) {
            CLEANUP(board_release) struct board board = {};
            board_init_copy(&board, &list->items[next].start);
            for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
                if (!board_move(&board, move))
                    continue;
                if (case_set_add(&seen, &board, goal) == NOVELTY_NEW)
                    case_list_add(list, &board, goal, depth);
                board_move(&board, move_get_opposite(move));
            }
        }
    }
    return list->count < max;
}

/* For a failure on one board: tries all boards that need fewer moves, the shallowest first. */
static void try_shallower(struct shrinker *shrinker, struct shrink_result *result)
{
    CLEANUP(case_list_release) struct case_list shallower = {};
    bool is_complete =
        list_shallower(&shrinker->failure->cases.items[0].goal, result->depth, &shallower);
    struct case_list allowed = shallower;
    for (; allowed.count > 0 && allowed.items->line < shrinker->harness->rules->min_depth;
         allowed.count--)
        allowed.items++;
    struct batch_runner runner = {.source = case_list_to_source(&allowed)};
    bool found = keep_first_failure(shrinker, &runner);
    result->is_minimal = found || (is_complete && runner.passed_count == allowed.count);
    if (found)
        result->depth = reduce_depth(shrinker, 0);
}

bool shrink_failure(struct harness *harness, struct stress_run *failure, double deadline,
                    struct shrink_result *result, struct error *error)
{
    struct shrinker shrinker = {harness, failure, deadline, error, false};
    *result = (struct shrink_result){LENGTH_UNKNOWN, false};
    drop_cases(&shrinker);
    long moves = LENGTH_UNKNOWN;
    for (size_t i = 0; i < failure->cases.count && failure->cases.count <= MAX_CASES_TO_REDUCE; i++)
        moves = reduce_depth(&shrinker, i);
    if (failure->cases.count == 1) {
        result->depth = reduce_size(&shrinker) ? reduce_depth(&shrinker, 0) : moves;
        result->is_minimal = result->depth == harness->rules->min_depth;
        if (result->depth > harness->rules->min_depth)
            try_shallower(&shrinker, result);
    }
    return !shrinker.has_error;
}
