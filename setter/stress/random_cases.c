#include "setter/stress/random_cases.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/depth_limits.h"
#include "gen/plan.h"

constexpr int MAX_WALK_LENGTH = 30;
constexpr int MAX_EMPTY_DRAWS = 1000;
constexpr int MAX_SEARCHED_SIDE = 16; /* the jury finds no shortest path on a larger board */
constexpr int MAX_SOLVED_SIDE = 50;   /* beyond this, any path takes megabytes */

/* Narrows `sides` to the boards that the jury can answer. */
static struct range clamp_sides(const struct rules *rules, struct range sides)
{
    long max = sides.max;
    if (answer_needs_depth(rules) || rules->max_depth != NO_LIMIT || rules->max_moves != NO_LIMIT)
        max = MAX_SEARCHED_SIDE;
    else if (rules_require_path(rules))
        max = MAX_SOLVED_SIDE;
    /* Keep at least two side lengths, so that a square and an odd side remain possible. */
    long min = rules->rows.min > rules->columns.min ? rules->rows.min : rules->columns.min;
    if (max <= min)
        max = min + 1;
    return (struct range){sides.min, max < sides.max ? max : sides.max};
}

void random_cases_init(struct random_cases *random_cases, const struct harness *harness,
                       const char *seed)
{
    const struct rules *rules = harness->rules;
    int thread_count = harness->grader->machine.slot_count;
    *random_cases =
        (struct random_cases){.rules = rules, .seed = seed, .thread_count = thread_count};
    random_cases->rows = clamp_sides(rules, rules->rows);
    random_cases->columns = clamp_sides(rules, rules->columns);
    random_cases->contexts = ALLOCATE(struct gen_context, thread_count);
    for (int i = 0; i < thread_count; i++)
        random_cases->contexts[i] =
            (struct gen_context){.rules = rules, .jobs = 1, .solver = harness->gen.solver};
}

void random_cases_release(struct random_cases *random_cases)
{
    for (int i = 0; i < random_cases->thread_count; i++)
        depth_index_release_all(random_cases->contexts[i].depth_indexes);
    free(random_cases->contexts);
    *random_cases = (struct random_cases){};
}

/* Favours short sides: the range is halved repeatedly, each time with probability 2/3. */
static long draw_side(struct random *random, struct range sides)
{
    uint64_t choices = (uint64_t)(sides.max - sides.min + 1);
    while (choices > 3 && random_draw_below(random, 3) > 0)
        choices = (choices + 1) / 2;
    return sides.min + (long)random_draw_below(random, choices);
}

static void draw_size(const struct random_cases *random_cases, struct random *random,
                      struct group *group)
{
    long rows, columns;
    do {
        rows = draw_side(random, random_cases->rows);
        columns = random_cases->rules->size == SIZE_LINE_SIDE
                      ? rows
                      : draw_side(random, random_cases->columns);
    } while (!is_size_allowed(random_cases->rules, rows, columns));
    group->rows = (struct range){rows, rows};
    group->columns = (struct range){columns, columns};
}

static void init_random_walk(const struct rules *rules, struct random *random,
                             const struct board *goal, struct board *board)
{
    long limit = get_depth_limit(rules, goal->rows, goal->columns);
    long max_length = limit != NO_LIMIT && limit < MAX_WALK_LENGTH ? limit : MAX_WALK_LENGTH;
    board_init_copy(board, goal);
    int reverse_move = -1;
    for (uint64_t remaining = random_draw_below(random, (uint64_t)max_length + 1); remaining > 0;) {
        enum move move = (enum move)random_draw_below(random, MOVE_COUNT);
        if ((int)move != reverse_move && board_move(board, move)) {
            reverse_move = (int)move_get_opposite(move);
            remaining--;
        }
    }
}

/* A quarter of the boards are unsolvable, if the rules allow that, and a quarter are a short random
 * walk from the goal. The others are drawn as for `group`. `start` stays zeroed if no board of this
 * size and goal reaches input.min_depth. */
[[nodiscard]] static bool draw_start(struct gen_context *gen, struct random *random,
                                     const struct group *group, const struct board *goal,
                                     struct board *start, struct error *error)
{
    const struct rules *rules = gen->rules;
    uint64_t kind = random_draw_below(random, 4);
    struct board_spec spec = {kind > 0 || !rules->unsolvable, ANY_DEPTH, ANY_CELL};
    const char *key;
    [[gnu::uninitialized]] struct error too_hard;
    bool is_strip = board_is_strip(goal);
    spec.solvable |= board_count_cells(goal) < 3;
    bool can_draw =
        is_strip || !spec.solvable ||
        ((kind != 1 || rules->min_depth > 0) && group_check(group, rules, &key, &too_hard));
    if (can_draw && !gen_context_draw(gen, random, goal, spec, start, error))
        return false;
    if (start->tiles || is_strip)
        return true;
    if (rules->min_depth == 0) {
        init_random_walk(rules, random, goal, start);
        return true;
    }
    spec.depth = rules->min_depth;
    return spec.depth > get_max_allowed_depth(rules, goal->rows, goal->columns) ||
           gen_context_draw(gen, random, goal, spec, start, error);
}

[[nodiscard]] static bool add_random_case(void *context, int thread, uint64_t number,
                                          struct case_list *cases, struct error *error)
{
    struct random_cases *random_cases = context;
    struct gen_context *gen = &random_cases->contexts[thread];
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, random_cases->seed);
    hash_add_number(&hash, (int64_t)number);
    struct digest seed = hash_finish(&hash);
    struct random random;
    random_init(&random, &seed);

    struct group group;
    group_init(&group, random_cases->rules);
    for (int i = 0; i < MAX_EMPTY_DRAWS; i++) {
        draw_size(random_cases, &random, &group);
        CLEANUP(board_release) struct board start = {}, goal = {};
        gen_context_init_goal(gen, &random, (int)group.rows.min, (int)group.columns.min, &goal);
        if (!draw_start(gen, &random, &group, &goal, &start, error))
            return false;
        if (start.tiles) {
            case_list_add(cases, &start, &goal, 0);
            return true;
        }
    }
    return fail(error, ERROR_INPUT, "stress.no-deep-board",
                "found no board as deep as input.min_depth");
}

struct case_source random_cases_to_source(struct random_cases *random_cases, uint64_t count)
{
    return (struct case_source){count, random_cases, add_random_case};
}
