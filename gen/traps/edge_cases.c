#include "gen/traps/edge_cases.h"

#include <sys/param.h>

#include "common/cleanup.h"
#include "gen/depth_limits.h"
#include "puzzle/manhattan.h"

constexpr int MAX_ATTEMPTS = 8; /* for a spec that some random goals cannot meet */
constexpr int FAR_DRAWS = 16;   /* of which the farthest from the goal is kept */
constexpr int QUICK_DEPTH = 24; /* for boards that would take long to solve if they were uniform */

struct edge_case_builder {
    struct gen_context *gen;
    struct random random;
    int rows;
    int columns;
    struct candidate_list *list;
};

static void add_new(struct edge_case_builder *builder, const struct board *start,
                    const struct board *goal)
{
    if (!candidate_list_find(builder->list, start, goal))
        candidate_list_add(builder->list, start, goal);
}

static void init_goal(struct edge_case_builder *builder, struct board *goal)
{
    gen_context_init_goal(builder->gen, &builder->random, builder->rows, builder->columns, goal);
}

/* With the blank in a given cell, the depth may be one less than specified: its parity is fixed. */
[[nodiscard]] static bool add_drawn(struct edge_case_builder *builder, struct board_spec spec,
                                    struct error *error)
{
    for (int i = 0; i < MAX_ATTEMPTS; i++) {
        struct board_spec tried = spec;
        if (spec.depth > 0 && spec.cell != ANY_CELL)
            tried.depth -= i % 2;
        CLEANUP(board_release) struct board start = {}, goal = {};
        init_goal(builder, &goal);
        if (!gen_context_draw(builder->gen, &builder->random, &goal, tried, &start, error))
            return false;
        if (start.tiles) {
            add_new(builder, &start, &goal);
            break;
        }
    }
    return true;
}

/* The goal; the goal after one move; the goal with its first, or its last, two tiles exchanged. */
static void add_near_goal(struct edge_case_builder *builder)
{
    CLEANUP(board_release) struct board goal = {}, start = {};
    init_goal(builder, &goal);
    add_new(builder, &goal, &goal);
    board_init_copy(&start, &goal);
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        if (board_move(&start, move)) {
            add_new(builder, &start, &goal);
            board_move(&start, move_get_opposite(move));
        }
    }
    if (builder->gen->rules->unsolvable && board_count_cells(&goal) >= 3) {
        board_flip_parity(&start);
        add_new(builder, &start, &goal);
        board_flip_parity(&start);
        int last = board_count_cells(&goal) - 1;
        board_swap(&start, goal.blank == last ? last - 1 : last,
                   goal.blank >= last - 1 ? last - 2 : last - 1);
        add_new(builder, &start, &goal);
        if (board_is_strip(&goal)) {
            /* A second exchange restores the parity, but not the order of the tiles. */
            board_flip_parity(&start);
            if (!board_equals(&start, &goal))
                add_new(builder, &start, &goal);
        }
    }
}

static bool is_end_or_second(int position, int side)
{
    return position <= 1 || position == side - 1;
}

[[nodiscard]] static bool add_blank_cells(struct edge_case_builder *builder, struct error *error)
{
    const struct rules *rules = builder->gen->rules;
    int cells = builder->rows * builder->columns;
    long depth = ANY_DEPTH;
    if (depth_matters(rules, builder->rows, builder->columns) &&
        !size_is_strip(builder->rows, builder->columns) &&
        (cells > DEPTH_INDEX_MAX_CELLS || rules->unsolvable_above != NO_LIMIT)) {
        depth = get_max_answered_depth(rules, builder->rows, builder->columns);
        long quick = rules->min_depth < QUICK_DEPTH ? QUICK_DEPTH : rules->min_depth + 1;
        depth = MIN(depth, quick);
    }
    for (int cell = 0; cell < cells; cell++) {
        if (!is_end_or_second(cell / builder->columns, builder->rows) ||
            !is_end_or_second(cell % builder->columns, builder->columns))
            continue;
        if (!add_drawn(builder, (struct board_spec){true, depth, cell}, error) ||
            (rules->unsolvable &&
             !add_drawn(builder, (struct board_spec){false, ANY_DEPTH, cell}, error)))
            return false;
    }
    return true;
}

/* Adds the deepest boards, if they can be generated, and both sides of answer.unsolvable_above. */
[[nodiscard]] static bool add_deep(struct edge_case_builder *builder, struct error *error)
{
    const struct rules *rules = builder->gen->rules;
    int rows = builder->rows, columns = builder->columns;
    if (!depth_matters(rules, rows, columns))
        return true;
    long deepest = get_max_allowed_depth(rules, rows, columns), above = rules->unsolvable_above;
    bool exact =
        is_diameter_known(rows, columns) || get_depth_limit(rules, rows, columns) == deepest;
    struct board_spec spec = {true, exact ? deepest : ANY_DEPTH, ANY_CELL};
    for (int i = 0; i < 4 && (exact || rows * columns <= SOLVER_EASY_CELLS); i++)
        if (!add_drawn(builder, spec, error))
            return false;
    for (spec.depth = above; above != NO_LIMIT && spec.depth <= MIN(above + 1, deepest);
         spec.depth++)
        if (!add_drawn(builder, spec, error))
            return false;
    return true;
}

bool edge_cases_add(struct gen_context *gen, int rows, int columns, struct candidate_list *list,
                    struct error *error)
{
    struct edge_case_builder builder = {.gen = gen, .rows = rows, .columns = columns, .list = list};
    random_init_text(&builder.random, "landmarks"); /* a frozen seed */
    add_near_goal(&builder);
    long min_depth = gen->rules->min_depth;
    if (min_depth > 0 && min_depth <= get_max_allowed_depth(gen->rules, rows, columns) &&
        !add_drawn(&builder, (struct board_spec){true, min_depth, ANY_CELL}, error))
        return false;
    return add_deep(&builder, error) && add_blank_cells(&builder, error);
}

/* Turning the goal by 180 degrees puts the tiles about as far from their cells as they can be. */
static void init_rotated(const struct board *goal, struct board *start)
{
    board_init_copy(start, goal);
    for (int cell = 0, last = board_count_cells(goal) - 1; cell < last - cell; cell++)
        board_swap(start, cell, last - cell);
    if (!board_is_solvable(start, goal))
        board_flip_parity(start);
}

/* Of some boards of the greatest depth allowed, the one with the greatest Manhattan distance. */
[[nodiscard]] static bool init_farthest_drawn(struct edge_case_builder *builder,
                                              const struct board *goal, struct board *farthest,
                                              struct error *error)
{
    long deepest = get_max_allowed_depth(builder->gen->rules, goal->rows, goal->columns);
    board_init_copy(farthest, goal);
    for (int i = 0; i < FAR_DRAWS; i++) {
        CLEANUP(board_release) struct board start = {};
        struct board_spec spec = {true, deepest - i % 2, ANY_CELL};
        if (!gen_context_draw(builder->gen, &builder->random, goal, spec, &start, error))
            return false;
        if (start.tiles &&
            manhattan_get_distance(&start, goal) > manhattan_get_distance(farthest, goal)) {
            board_release(farthest);
            board_init_copy(farthest, &start);
        }
    }
    return true;
}

bool edge_cases_add_far(struct gen_context *gen, int rows, int columns, struct candidate_list *list,
                        struct error *error)
{
    long above = gen->rules->unsolvable_above, limit = get_depth_limit(gen->rules, rows, columns);
    if (above == NO_LIMIT || size_is_strip(rows, columns) || (limit != NO_LIMIT && limit <= above))
        return true;
    struct edge_case_builder builder = {.gen = gen, .rows = rows, .columns = columns, .list = list};
    random_init_text(&builder.random, "far beyond the bound");
    CLEANUP(board_release) struct board start = {}, goal = {};
    init_goal(&builder, &goal);
    if (!can_exceed_bound(gen->rules, limit, rows, columns))
        init_rotated(&goal, &start);
    else if (!init_farthest_drawn(&builder, &goal, &start, error))
        return false;
    if (manhattan_get_distance(&start, &goal) > above + 1)
        add_new(&builder, &start, &goal);
    return true;
}
