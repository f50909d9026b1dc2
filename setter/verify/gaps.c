#include "setter/verify/gaps.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "gen/depth_limits.h"

/* Where a random board would be too hard for the jury, a suggested group goes this deep. */
constexpr int SHALLOW_DEPTH = 20;

struct gap_finder {
    struct gaps *gaps;
    struct verification *result;
    const struct rules *rules;
};

bool has_one_size(const struct rules *rules)
{
    return rules->rows.min == rules->rows.max && rules->columns.min == rules->columns.max;
}

static long count_cells(struct shape size)
{
    return (long)size.rows * size.columns;
}

enum preference { FEWEST_CELLS, MOST_CELLS };

/* The allowed size with the fewest or the most cells within these ranges, or all zero. With a
 * `depth` other than -1, only sizes at which the generator can reach that depth count. */
static struct shape find_size(const struct rules *rules, struct range rows, struct range columns,
                              enum preference preference, long depth)
{
    struct shape best = {};
    for (int r = (int)rows.min; r <= rows.max; r++) {
        for (int c = (int)columns.min; c <= columns.max; c++) {
            long cells = (long)r * c;
            bool better = best.rows == 0 || (preference == MOST_CELLS ? cells > count_cells(best)
                                                                      : cells < count_cells(best));
            if (better && is_size_allowed(rules, r, c) &&
                (depth < 0 ||
                 (cells <= SOLVER_MAX_CELLS && get_max_allowed_depth(rules, r, c) >= depth)))
                best = (struct shape){r, c};
        }
    }
    return best;
}

/* The size to suggest for a gap that is not about size: the smallest that has a board of `depth`. A
 * single row or column is the last choice, since it has too few boards to distinguish programs. */
static struct shape find_small_size(const struct rules *rules, long depth)
{
    struct range rows = rules->rows, columns = rules->columns;
    rows.min += rows.min == 1;
    columns.min += columns.min == 1;
    struct shape size = find_size(rules, rows, columns, FEWEST_CELLS, depth);
    return size.rows > 0 ? size : find_size(rules, rules->rows, rules->columns, MOST_CELLS, depth);
}

/* Like find_small_size, for any depth that the rules allow. */
static struct shape find_default_size(const struct rules *rules)
{
    return find_small_size(rules, rules->min_depth > 0 ? rules->min_depth : -1);
}

long get_required_depth(const struct rules *rules)
{
    struct shape largest = find_size(rules, rules->rows, rules->columns, MOST_CELLS, -1);
    int rows = largest.rows, columns = largest.columns;
    if (!depth_matters(rules, rows, columns))
        return -1;
    if (is_diameter_known(rows, columns))
        return get_max_answered_depth(rules, rows, columns);
    long bound = get_depth_limit(rules, rows, columns), above = rules->unsolvable_above;
    if (above != NO_LIMIT && (bound == NO_LIMIT || above < bound))
        bound = above;
    if (bound == NO_LIMIT || (bound > 0 && !can_exceed_bound(rules, bound - 1, rows, columns)))
        return -1;
    /* A bound that is out of the generator's reach may well be above every board's depth. Only
     * input.max_depth claims that such boards exist. */
    bool reachable = find_small_size(rules, bound).rows > 0;
    return reachable || bound == rules->max_depth ? bound : -1;
}

static struct group make_group(const struct rules *rules, struct shape size)
{
    struct group group;
    group_init(&group, rules);
    group.rows = (struct range){size.rows, size.rows};
    group.columns = (struct range){size.columns, size.columns};
    return group;
}

static bool can_build(const struct group *group, const struct rules *rules)
{
    const char *key;
    struct error ignored;
    return group->rows.min > 0 && group_check(group, rules, &key, &ignored);
}

/* Restricts a group of random boards until group_check accepts it. Returns false if it never does.
 */
static bool make_buildable(struct group *group, const struct rules *rules)
{
    if (can_build(group, rules))
        return true;
    if (group->depth_kind != DEPTH_ANY || group->solvable != SOLVABLE_ONLY || group->rows.min == 0)
        return false;
    long deepest = get_max_allowed_depth(rules, (int)group->rows.min, (int)group->columns.min);
    group->depth_kind = DEPTH_RANGE;
    group->depth = (struct range){rules->min_depth > 1 ? rules->min_depth : 1,
                                  deepest < SHALLOW_DEPTH ? deepest : SHALLOW_DEPTH};
    if (group->depth.min <= group->depth.max && can_build(group, rules))
        return true;
    group->depth_kind = DEPTH_ANY;
    group->solvable = UNSOLVABLE_ONLY;
    return can_build(group, rules);
}

/* Appends the group's keys in the syntax of puzzle.yaml, each after ", ". */
static void describe_group(struct text *keys, const struct group *group, const struct rules *rules)
{
    if (!has_one_size(rules))
        text_printf(keys, ", size: %ldx%ld", group->rows.min, group->columns.min);
    if (group->tests > 1)
        text_printf(keys, ", tests: %ld", group->tests);
    if (group->cases > 1)
        text_printf(keys, ", cases: %ld", group->cases);
    if (group->solvable == UNSOLVABLE_ONLY)
        text_add(keys, ", solvable: false");
    if (group->depth_kind == DEPTH_RANGE)
        text_printf(keys, ", depth: %ld", group->depth.min);
    if (group->depth_kind == DEPTH_RANGE && group->depth.max > group->depth.min)
        text_printf(keys, "-%ld", group->depth.max);
    if (group->blank_in_every_cell)
        text_add(keys, ", blank: every-cell");
    if (keys->length == 0)
        text_add(keys, ", tests: 1");
}

/* Adds a warning that describes `gap` by `id` and `format`, and suggests a group to close it. */
[[gnu::format(printf, 5, 6)]] static void add_gap(struct gap_finder *finder, struct gap gap,
                                                  const char *code, const char *id,
                                                  const char *format, ...)
{
    struct message *warning = add_warning(finder->result, code);
    va_list arguments;
    va_start(arguments, format);
    message_vadd(warning, id, format, arguments);
    va_end(arguments);
    if (!make_buildable(&gap.group, finder->rules)) {
        message_add(warning, "verify.cannot-generate",
                    "; the generator cannot make such a test, so list one in a group's 'boards' or "
                    "'files', or change the limit");
        return;
    }
    finder->gaps->items[finder->gaps->count++] = gap;
    CLEANUP(text_release) struct text keys = {};
    describe_group(&keys, &gap.group, finder->rules);
    message_add(warning, "verify.add-group", "; add a group with '%s'", keys.data + strlen(", "));
}

static bool has_depth(const struct coverage *coverage, long depth)
{
    return depth <= coverage->max_depth && coverage->depth_histogram[depth] > 0;
}

static struct gap make_depth_gap(const struct rules *rules, long depth)
{
    struct group group = make_group(rules, find_small_size(rules, depth));
    group.depth_kind = DEPTH_RANGE;
    group.depth = (struct range){depth, depth};
    return (struct gap){GAP_DEPTH, group};
}

static void find_board_gaps(struct gap_finder *finder)
{
    const struct rules *rules = finder->rules;
    const struct coverage *coverage = &finder->result->coverage;
    struct group group = make_group(rules, find_default_size(rules));
    if (rules->min_depth <= 0 && coverage->solved == 0)
        add_gap(finder, make_depth_gap(rules, 0), "no-solved-board", "verify.no-solved-board",
                "no test has a board that is already solved");
    if (rules->min_depth > 0 && !has_depth(coverage, rules->min_depth))
        add_gap(finder, make_depth_gap(rules, rules->min_depth), "limit-not-reached",
                "verify.no-shallowest-board",
                "a board may need as few as %ld {move|moves}, but none in the tests does",
                rules->min_depth);
    /* An unsolvable board needs two tiles to swap. */
    if (rules->unsolvable && coverage->unsolvable == 0 &&
        rules->rows.max * rules->columns.max > 2) {
        struct gap gap = {GAP_UNSOLVABLE, group};
        gap.group.solvable = UNSOLVABLE_ONLY;
        add_gap(finder, gap, "no-unsolvable-board", "verify.no-unsolvable-board",
                "no test has an unsolvable board");
    }
    long depth = coverage->required_depth;
    if (depth > 0 && !has_depth(coverage, depth))
        add_gap(finder, make_depth_gap(rules, depth), "no-deepest-board", "verify.no-deepest-board",
                "a board may need %ld {move|moves}, but none in the tests does", depth);
    /* A test for each cell is reasonable only on a small board. */
    if (coverage->blank_cells < coverage->cells && coverage->cells <= SOLVER_EASY_CELLS) {
        struct gap gap = {GAP_BLANK_CELLS, group};
        gap.group.blank_in_every_cell = true;
        gap.group.tests = coverage->cells;
        add_gap(finder, gap, "blank-cells-missed", "verify.blank-cells-missed",
                "the blank starts in only %ld of %ld cells", coverage->blank_cells,
                coverage->cells);
    }
}

void extend_range(struct range *range, long value)
{
    range->min = value < range->min ? value : range->min;
    range->max = value > range->max ? value : range->max;
}

/* Also widens `reached` to `size`, so that no later warning asks for the same side. */
static struct gap make_size_gap(const struct rules *rules, struct shape size,
                                struct coverage *reached)
{
    extend_range(&reached->rows, size.rows);
    extend_range(&reached->columns, size.columns);
    return (struct gap){GAP_SIZE, make_group(rules, size)};
}

/* The largest board is a limit, and so is each end of the rows and of the columns. */
static void find_size_gaps(struct gap_finder *finder)
{
    const struct rules *rules = finder->rules;
    const struct coverage *coverage = &finder->result->coverage;
    struct coverage reached = *coverage;
    struct range rows = rules->rows, columns = rules->columns;
    struct shape largest = find_size(rules, rows, columns, MOST_CELLS, -1);
    if (count_cells(coverage->largest) < count_cells(largest))
        add_gap(finder, make_size_gap(rules, largest, &reached), "limit-not-reached",
                "verify.no-largest-board",
                "a board may be %dx%d, but the largest in the tests is %dx%d", largest.rows,
                largest.columns, coverage->largest.rows, coverage->largest.columns);
    const struct shape extremes[] = {
        find_size(rules, (struct range){rows.max, rows.max}, columns, MOST_CELLS, -1),
        find_size(rules, rows, (struct range){columns.max, columns.max}, MOST_CELLS, -1),
        find_size(rules, (struct range){rows.min, rows.min}, columns, FEWEST_CELLS, -1),
        find_size(rules, rows, (struct range){columns.min, columns.min}, FEWEST_CELLS, -1),
    };
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        struct shape size = extremes[i];
        if (i % 2 == 0 && size.rows > 0 && !range_contains(reached.rows, size.rows))
            add_gap(finder, make_size_gap(rules, size, &reached), "limit-not-reached",
                    "verify.rows-missed",
                    "a board may have %d {row|rows}, but none in the tests does", size.rows);
        if (i % 2 == 1 && size.columns > 0 && !range_contains(reached.columns, size.columns))
            add_gap(finder, make_size_gap(rules, size, &reached), "limit-not-reached",
                    "verify.columns-missed",
                    "a board may have %d {column|columns}, but none in the tests does",
                    size.columns);
    }
}

static void find_cases_gap(struct gap_finder *finder)
{
    const struct rules *rules = finder->rules;
    long reached = finder->result->coverage.cases.max;
    if (rules->cases == CASES_ONE || rules->max_cases == NO_LIMIT || reached >= rules->max_cases)
        return;
    struct gap gap = {GAP_CASES, make_group(rules, find_default_size(rules))};
    gap.group.cases = rules->max_cases;
    add_gap(finder, gap, "limit-not-reached", "verify.cases-missed",
            "a file may have %s cases, but no test has more than %s",
            format_count(rules->max_cases).text, format_count(reached).text);
}

void gaps_find(struct gaps *gaps, struct verification *result, const struct rules *rules)
{
    struct gap_finder finder = {gaps, result, rules};
    gaps->count = 0;
    find_board_gaps(&finder);
    find_size_gaps(&finder);
    find_cases_gap(&finder);
}
