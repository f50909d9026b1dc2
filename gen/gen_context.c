#include "gen/gen_context.h"

#include <limits.h>
#include <sys/param.h>

#include "gen/depth_limits.h"
#include "gen/exact_depth.h"
#include "gen/strip.h"

/* Uniform boards drawn under a depth limit before falling back to random walks. */
constexpr int UNIFORM_TRIES = 64;

void gen_context_init(struct gen_context *gen, const struct rules *rules, int jobs)
{
    *gen = (struct gen_context){.rules = rules, .jobs = jobs, .solver = solver_create()};
}

void gen_context_release(struct gen_context *gen)
{
    solver_destroy(gen->solver);
    depth_index_release_all(gen->depth_indexes);
}

void gen_context_init_goal(const struct gen_context *gen, struct random *random, int rows,
                           int columns, struct board *goal)
{
    if (gen->rules->goal == GOAL_PER_CASE)
        shuffle_init_any(random, rows, columns, goal);
    else
        rules_init_goal(gen->rules, rows, columns, goal);
}

void gen_context_init_fixed_goal(const struct gen_context *gen, int rows, int columns,
                                 struct board *goal)
{
    if (gen->rules->goal == GOAL_PER_CASE)
        board_init_goal(goal, rows, columns, GOAL_ORDERED);
    else
        rules_init_goal(gen->rules, rows, columns, goal);
}

static bool has_blank_in(const struct depth_index *depth_index, uint32_t index, int cell)
{
    return cell == ANY_CELL || board64_get_tile(depth_index->boards[index], cell) == 0;
}

static void draw_from_depth_index(const struct depth_index *depth_index, struct random *random,
                                  const struct board *goal, struct range depths, int cell,
                                  struct board *board)
{
    if (depths.min > depth_index->deepest)
        return;
    uint32_t first = depth_index->first[depths.min], index = first;
    uint32_t end = depth_index->first[MIN(depths.max, depth_index->deepest) + 1];
    while (index < end && !has_blank_in(depth_index, index, cell))
        index++;
    if (index == end)
        return;
    do
        index = first + (uint32_t)random_draw_below(random, end - first);
    while (!has_blank_in(depth_index, index, cell));
    depth_index_init_board(depth_index, index, goal, board);
}

/* Tries uniform boards first. If all are too deep, it generates one near the limit: the number of
 * boards grows exponentially with depth, so nearly all allowed boards lie there. */
[[nodiscard]] static bool draw_within_limit(struct exact_depth_request *request, long limit,
                                            long deepest, struct board *board, struct error *error)
{
    for (int i = 0; board_count_cells(request->goal) <= SOLVER_EASY_CELLS && i < UNIFORM_TRIES;
         i++) {
        long depth;
        shuffle_init_board(request->random, request->goal, true, request->cell, board);
        bool ok = exact_depth_measure(request, board, limit, &depth, error);
        if (ok && depth <= limit)
            return true;
        board_release(board);
        if (!ok)
            return false;
    }
    request->depth = deepest;
    while (request->depth > 0 && random_draw_below(request->random, 2) == 0)
        request->depth--;
    return exact_depth_init_board(request, board, error);
}

/* A board of any depth up to the rules' limit. */
[[nodiscard]] static bool draw_any_depth(struct gen_context *gen,
                                         struct exact_depth_request *request, struct board *board,
                                         struct error *error)
{
    const struct board *goal = request->goal;
    long limit = get_depth_limit(gen->rules, goal->rows, goal->columns);
    if (limit != NO_LIMIT && (board_count_cells(goal) > SOLVER_EASY_CELLS ||
                              can_exceed_bound(gen->rules, limit, goal->rows, goal->columns)))
        return draw_within_limit(request, limit,
                                 get_max_allowed_depth(gen->rules, goal->rows, goal->columns),
                                 board, error);
    shuffle_init_board(request->random, goal, true, request->cell, board);
    return true;
}

/* Replaces a board that is shallower than input.min_depth by one of exactly that depth, if such a
 * board can be made. */
[[nodiscard]] static bool raise_to_min_depth(struct gen_context *gen,
                                             struct exact_depth_request *request,
                                             struct board *board, struct error *error)
{
    const struct board *goal = request->goal;
    bool too_shallow = false;
    if (board->tiles &&
        !measure_min_depth(gen->solver, gen->rules, board, goal, &too_shallow, error))
        return false;
    if (!too_shallow)
        return true;
    board_release(board);
    request->depth = gen->rules->min_depth;
    return request->depth > get_max_exact_depth(gen->rules, goal->rows, goal->columns) ||
           exact_depth_init_board(request, board, error);
}

bool gen_context_draw(struct gen_context *gen, struct random *random, const struct board *goal,
                      struct board_spec spec, struct board *board, struct error *error)
{
    *board = (struct board){};
    long limit = get_depth_limit(gen->rules, goal->rows, goal->columns);
    struct range depths = {spec.depth, spec.depth};
    if (spec.depth == ANY_DEPTH)
        depths = (struct range){gen->rules->min_depth, limit == NO_LIMIT ? LONG_MAX : limit};

    if (board_is_strip(goal)) {
        if (spec.solvable)
            strip_init_solvable(random, goal, depths, spec.cell, board);
        else
            strip_init_unsolvable(random, goal, spec.cell, board);
        return true;
    }
    if (!spec.solvable || (depths.min == 0 && depths.max == LONG_MAX)) {
        shuffle_init_board(random, goal, spec.solvable, spec.cell, board);
        return true;
    }
    if (board_count_cells(goal) <= DEPTH_INDEX_MAX_CELLS) {
        draw_from_depth_index(depth_index_get(&gen->depth_indexes, goal), random, goal, depths,
                              spec.cell, board);
        return true;
    }
    struct exact_depth_request request = {gen->solver, gen->jobs,  random,
                                          goal,        spec.depth, spec.cell};
    if (spec.depth != ANY_DEPTH)
        return exact_depth_init_board(&request, board, error);
    return draw_any_depth(gen, &request, board, error) &&
           raise_to_min_depth(gen, &request, board, error);
}
