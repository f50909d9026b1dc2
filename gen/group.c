/* Whether a group can be built. */
#include "gen/plan.h"

#include "common/text/units.h"
#include "gen/depth_limits.h"

void group_init(struct group *group, const struct rules *rules)
{
    *group = (struct group){.tests = 1, .cases = 1, .rows = rules->rows, .columns = rules->columns};
}

[[nodiscard]] static bool check_counts(const struct group *group, const struct rules *rules,
                                       struct error *error)
{
    if (rules->cases == CASES_ONE && group->cases > 1)
        return fail(error, ERROR_INPUT, "group.one-board-per-file",
                    "a file of this problem holds one board (see input.cases)");
    if (rules->max_cases != NO_LIMIT && group->cases > rules->max_cases)
        return fail(error, ERROR_INPUT, "group.exceeds-max-cases",
                    "input.max_cases allows %ld boards in a file", rules->max_cases);
    if (group->origin == ORIGIN_LISTED)
        return true;

    long boards = group->tests * group->cases;
    long max = group->origin == ORIGIN_HARDEST ? MAX_HARDEST_BOARDS : MAX_GROUP_BOARDS;
    if (boards > max)
        return fail(error, ERROR_INPUT, "group.too-many-boards",
                    "%s boards are too many; the most is %s", format_count(boards).text,
                    format_count(max).text);
    if (group->origin == ORIGIN_TRAPS && group->rows.min * group->columns.min > MAX_TRAP_CELLS)
        return fail(error, ERROR_INPUT, "group.too-large-for-traps",
                    "traps need a size of at most %s cells", format_count(MAX_TRAP_CELLS).text);
    if (boards * group->rows.max * group->columns.max > MAX_GROUP_TILES)
        return fail(error, ERROR_INPUT, "group.too-many-tiles",
                    "%s boards of up to %ldx%ld may have more than %s tiles in all",
                    format_count(boards).text, group->rows.max, group->columns.max,
                    format_count(MAX_GROUP_TILES).text);
    return true;
}

[[nodiscard]] static bool check_exact_depth(const struct group *group, const struct rules *rules,
                                            int rows, int columns, struct error *error)
{
    long max_exact = get_max_exact_depth(rules, rows, columns);
    long limit = get_depth_limit(rules, rows, columns);
    bool small = is_diameter_known(rows, columns);
    if (max_exact < 0)
        return fail(error, ERROR_INPUT, "group.too-large-for-depth",
                    "a %dx%d board is too large for an exact depth; the most is %d cells", rows,
                    columns, SOLVER_MAX_CELLS);
    if (group->depth_kind == DEPTH_DEEPEST)
        return small || (limit != NO_LIMIT && limit <= max_exact) ||
               fail(error, ERROR_INPUT, "group.deepest-out-of-reach",
                    "the deepest %dx%d boards are out of reach; ask for up to %ld", rows, columns,
                    max_exact);
    if (group->depth.min < rules->min_depth)
        return fail(error, ERROR_INPUT, "group.below-min-depth",
                    "input.min_depth allows no board shallower than %ld", rules->min_depth);
    if (limit != NO_LIMIT && group->depth.max > limit)
        return fail(error, ERROR_INPUT, "group.above-depth-limit",
                    "%s allows no board deeper than %ld",
                    limit == rules->max_depth ? "input.max_depth" : "answer.max_moves", limit);
    if (group->depth.max > max_exact && small)
        return fail(error, ERROR_INPUT, "group.depth-above-diameter",
                    "no %dx%d board needs more than %ld moves to reach this goal", rows, columns,
                    max_exact);
    return group->depth.max <= max_exact ||
           fail(error, ERROR_INPUT, "group.depth-out-of-reach",
                "%dx%d boards can be made up to a depth of %ld", rows, columns, max_exact);
}

/* Checks that the jury can answer boards of one size within the rules' depth limits. */
[[nodiscard]] static bool check_depth(const struct group *group, const struct rules *rules,
                                      int rows, int columns, struct error *error)
{
    if (group->depth_kind != DEPTH_ANY)
        return check_exact_depth(group, rules, rows, columns, error);
    bool strip = size_is_strip(rows, columns);
    if (strip && group->origin == ORIGIN_HARDEST)
        return fail(error, ERROR_INPUT, "group.hardest-on-strip",
                    "needs boards of at least two rows and two columns");
    if (strip || rows * columns <= SOLVER_EASY_CELLS)
        return true;
    if (group->origin == ORIGIN_HARDEST)
        return fail(error, ERROR_INPUT, "group.hardest-too-large",
                    "needs boards of at most %d cells", SOLVER_EASY_CELLS);

    bool limited = get_depth_limit(rules, rows, columns) != NO_LIMIT;
    if (group->solvable == UNSOLVABLE_ONLY || (!limited && !answer_needs_depth(rules)))
        return true;
    if (!limited && group->origin != ORIGIN_TRAPS && can_answer_random_boards(rules, rows, columns))
        return true;
    if (get_max_exact_depth(rules, rows, columns) < 0)
        return fail(error, ERROR_INPUT, "group.depth-needed-too-large",
                    "these rules need a board's depth, and %dx%d is too large for that", rows,
                    columns);
    return limited || group->origin == ORIGIN_TRAPS ||
           fail(error, ERROR_INPUT, "group.random-too-hard",
                "a random %dx%d board is too hard to solve optimally; give a depth", rows, columns);
}

[[nodiscard]] static bool check_min_depth(const struct rules *rules, int rows, int columns,
                                          struct error *error)
{
    long min = rules->min_depth, max_exact = get_max_exact_depth(rules, rows, columns);
    if (min > 0 && !can_exceed_bound(rules, min - 1, rows, columns))
        return fail(error, ERROR_INPUT, "group.min-depth-above-diameter",
                    "no %dx%d board needs the %ld {move|moves} of input.min_depth", rows, columns,
                    min);
    return min <= max_exact || rows * columns > SOLVER_EASY_CELLS ||
           fail(error, ERROR_INPUT, "group.min-depth-out-of-reach",
                "input.min_depth is %ld, but %dx%d boards can be made up to a depth of %ld", min,
                rows, columns, max_exact);
}

[[nodiscard]] static bool check_sizes(const struct group *group, const struct rules *rules,
                                      const char **key, struct error *error)
{
    long sizes = 0;
    *key = group->origin == ORIGIN_HARDEST ? "hardest" : "depth";
    for (long rows = group->rows.min; rows <= group->rows.max; rows++) {
        for (long columns = group->columns.min; columns <= group->columns.max; columns++) {
            /* Among large boards, only the extremes can fail in a way that others do not. */
            if (columns > SOLVER_MAX_CELLS && columns > rows && columns > group->columns.min + 2 &&
                columns < group->columns.max - 2)
                columns = group->columns.max - 2;
            if (!is_size_allowed(rules, rows, columns))
                continue;
            if (!check_depth(group, rules, (int)rows, (int)columns, error))
                return false;
            sizes++;
        }
    }
    *key = "size";
    if (sizes == 0)
        return fail(error, ERROR_INPUT, "group.size-not-allowed",
                    "the problem's `board` allows no board of this size");
    if (group->solvable != UNSOLVABLE_ONLY &&
        !check_min_depth(rules, (int)group->rows.max, (int)group->columns.max, error))
        return false;
    bool one_size = group->rows.min == group->rows.max && group->columns.min == group->columns.max;
    return one_size ||
           (!group->blank_in_every_cell && group->depth_kind != DEPTH_DEEPEST &&
            group->origin != ORIGIN_HARDEST) ||
           fail(error, ERROR_INPUT, "group.needs-one-size",
                "the deepest or hardest boards, and the blank in every cell, need one "
                "size, such as 3x3");
}

/* Colour the cells as on a chessboard. Each move takes the blank to the other colour, so boards of
 * one depth have their blank on only half of the cells. */
[[nodiscard]] static bool check_blank(const struct group *group, const struct rules *rules,
                                      struct error *error)
{
    long cells = group->rows.min * group->columns.min;
    if (!group->blank_in_every_cell)
        return true;
    if (group->tests * group->cases < cells)
        return fail(error, ERROR_INPUT, "group.too-few-boards-for-blank",
                    "%ld cells need as many boards; raise `tests` or `cases`", cells);
    return group->depth_kind != DEPTH_RANGE || group->depth.min < group->depth.max ||
           rules->goal == GOAL_PER_CASE ||
           fail(error, ERROR_INPUT, "group.blank-needs-depth-range",
                "at one depth the blank is in only half of the cells; give a range");
}

bool group_check(const struct group *group, const struct rules *rules, const char **key,
                 struct error *error)
{
    *key = "cases";
    if (!check_counts(group, rules, error))
        return false;
    if (group->origin == ORIGIN_LISTED)
        return true;
    *key = "traps";
    if (group->origin == ORIGIN_TRAPS && group->traps == TRAPS_CLASSIC_1 && rules->min_depth > 0)
        return fail(error, ERROR_INPUT, "group.classic-1-min-depth",
                    "classic-1 does not keep input.min_depth; use classic-2");
    *key = "solvable";
    if (group->solvable != SOLVABLE_ONLY && group->rows.max * group->columns.max < 3)
        return fail(error, ERROR_INPUT, "group.always-solvable",
                    "every board of fewer than 3 cells is solvable");
    if (group->solvable != SOLVABLE_ONLY && !rules->unsolvable)
        return fail(error, ERROR_INPUT, "group.no-unsolvable-boards",
                    "this problem has no unsolvable boards: answer.unsolvable is null");
    *key = "depth";
    if (group->solvable == UNSOLVABLE_ONLY && group->depth_kind != DEPTH_ANY)
        return fail(error, ERROR_INPUT, "group.unsolvable-with-depth",
                    "an unsolvable board has no depth");
    if (!check_sizes(group, rules, key, error))
        return false;
    *key = "blank";
    return check_blank(group, rules, error);
}
