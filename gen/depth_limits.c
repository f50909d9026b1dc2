#include "gen/depth_limits.h"

#include <sys/param.h>

#include "common/memory.h"
#include "gen/depth_index.h"
#include "puzzle/manhattan.h"

/* Beyond 16 cells only shallow boards can be solved at all. */
constexpr int LARGE_BOARD_MAX_DEPTH = 50;

/* `max_exact` is indexed by the steps from the goal's blank to the nearest corner. Up to
 * DEPTH_INDEX_MAX_CELLS cells it is the depth of the deepest board. Beyond, it is a depth that
 * random walks still reach in seconds.
 *
 * `diameter` is the depth of the deepest board when the goal's blank is in a corner, as found by
 * complete breadth-first searches (OEIS A151944). */
static const struct known_size {
    int short_side;
    int long_side;
    int max_exact[3];
    int diameter;
} known_sizes[] = {
    {2, 2, {6}, 6},           {2, 3, {21, 21}, 21}, {2, 4, {36, 35}, 36}, {3, 3, {31, 31, 30}, 31},
    {2, 5, {55, 55, 54}, 55}, {3, 4, {48}, 53},     {2, 6, {70}, 80},     {2, 7, {85}, 108},
    {3, 5, {70}, 84},         {4, 4, {70}, 80},     {2, 8, {90}, 140},
};

static const struct known_size *find_known_size(int rows, int columns)
{
    for (const struct known_size *size = known_sizes; size < known_sizes + COUNT_OF(known_sizes);
         size++)
        if (size->short_side * size->long_side == rows * columns &&
            (size->short_side == rows || size->short_side == columns))
            return size;
    return nullptr;
}

static int get_corner_distance(const struct rules *rules, int rows, int columns)
{
    struct board goal;
    rules_init_goal(rules, rows, columns, &goal);
    int row = goal.blank / columns, column = goal.blank % columns;
    board_release(&goal);
    return MIN(row, rows - 1 - row) + MIN(column, columns - 1 - column);
}

long get_max_exact_depth(const struct rules *rules, int rows, int columns)
{
    bool any_goal = rules->goal == GOAL_PER_CASE;
    if (size_is_strip(rows, columns))
        return rows * columns - 1 - (any_goal ? 0 : get_corner_distance(rules, rows, columns));
    const struct known_size *size = find_known_size(rows, columns);
    if (!size)
        return rows * columns <= SOLVER_MAX_CELLS ? LARGE_BOARD_MAX_DEPTH : -1;
    if (rows * columns > DEPTH_INDEX_MAX_CELLS || any_goal)
        return size->max_exact[0];
    return size->max_exact[get_corner_distance(rules, rows, columns)];
}

bool is_diameter_known(int rows, int columns)
{
    return rows * columns <= DEPTH_INDEX_MAX_CELLS || size_is_strip(rows, columns);
}

/* The row-by-row solver never needs more moves than this. */
static long get_row_by_row_bound(int rows, int columns)
{
    return 3L * rows * columns * (rows + columns);
}

/* No solvable board needs more moves than this. */
static long get_depth_upper_bound(const struct rules *rules, int rows, int columns)
{
    if (is_diameter_known(rows, columns))
        return get_max_exact_depth(rules, rows, columns);
    const struct known_size *size = find_known_size(rows, columns);
    if (!size)
        return get_row_by_row_bound(rows, columns);
    /* Any other goal is reached by way of the one that has its blank pushed into a corner. */
    return size->diameter + (rules->goal == GOAL_PER_CASE
                                 ? (rows - 1) / 2 + (columns - 1) / 2
                                 : get_corner_distance(rules, rows, columns));
}

bool can_exceed_bound(const struct rules *rules, long bound, int rows, int columns)
{
    return bound != NO_LIMIT && bound < get_depth_upper_bound(rules, rows, columns);
}

bool can_answer_random_boards(const struct rules *rules, int rows, int columns)
{
    long above = rules->unsolvable_above;
    if (above == NO_LIMIT)
        return !requires_optimal_answer(rules);
    /* A random board has a Manhattan distance of about cells * (rows + columns) / 3. The jury
     * rejects it at once if the bound is well below that. */
    if (above <= LARGE_BOARD_MAX_DEPTH || above <= (long)rows * columns * (rows + columns) / 5)
        return true;
    return !requires_optimal_answer(rules) && !can_exceed_bound(rules, above, rows, columns);
}

bool measure_min_depth(struct solver *solver, const struct rules *rules, const struct board *start,
                       const struct board *goal, bool *too_shallow, struct error *error)
{
    *too_shallow = false;
    if (rules->min_depth == 0)
        return true;
    /* Up to 1, the Manhattan distance of a solvable board is its depth. */
    int64_t distance = manhattan_get_distance(start, goal);
    if (distance >= rules->min_depth || !board_is_solvable(start, goal))
        return true;
    struct task task = {.start = start, .goal = goal, .outcome = OUTCOME_SOLVED};
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_LENGTH;
    options.jobs = 1;
    options.max_depth = rules->min_depth - 1;
    bool ok = distance <= 1 || solver_solve(solver, &options, &task, 1, error);
    *too_shallow = task.outcome == OUTCOME_SOLVED;
    return ok;
}

/* A cap on moves limits the depth unless deeper boards are answered as unsolvable, or it is so
 * generous that solving row by row stays within it. */
static bool cap_limits_depth(const struct rules *rules, int rows, int columns)
{
    if (rules->max_moves == NO_LIMIT ||
        (rules->unsolvable_above != NO_LIMIT && rules->unsolvable_above <= rules->max_moves))
        return false;
    return rules->max_moves < get_row_by_row_bound(rows, columns);
}

long get_depth_limit(const struct rules *rules, int rows, int columns)
{
    if (cap_limits_depth(rules, rows, columns) &&
        (rules->max_depth == NO_LIMIT || rules->max_moves < rules->max_depth))
        return rules->max_moves;
    return rules->max_depth;
}

long get_max_allowed_depth(const struct rules *rules, int rows, int columns)
{
    long max_exact = get_max_exact_depth(rules, rows, columns);
    long limit = get_depth_limit(rules, rows, columns);
    return limit != NO_LIMIT && limit < max_exact ? limit : max_exact;
}

bool answer_needs_depth(const struct rules *rules)
{
    return rules->unsolvable_above != NO_LIMIT || requires_optimal_answer(rules);
}

/* Beside a path, a count is only that path's length. */
bool requires_optimal_answer(const struct rules *rules)
{
    return rules_require_path(rules) ? rules->accept != ACCEPT_ANY : rules_require_count(rules);
}

long get_max_answered_depth(const struct rules *rules, int rows, int columns)
{
    long deepest = get_max_allowed_depth(rules, rows, columns), above = rules->unsolvable_above;
    return above != NO_LIMIT && above < deepest ? above : deepest;
}

bool depth_matters(const struct rules *rules, int rows, int columns)
{
    return answer_needs_depth(rules) || get_depth_limit(rules, rows, columns) != NO_LIMIT ||
           (rules_require_path(rules) && rows * columns <= BOARD64_MAX_CELLS);
}

bool is_size_allowed(const struct rules *rules, long rows, long columns)
{
    return range_contains(rules->rows, rows) && range_contains(rules->columns, columns) &&
           (rules->size != SIZE_LINE_SIDE || rows == columns) &&
           (!rules->odd_side || rows % 2 == 1 || columns % 2 == 1);
}
