#include "setter/stress/all_cases.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/depth_limits.h"

/* When each case has its own goal, 2x3 already has 518,400 pairs of start and goal. */
constexpr int MAX_PAIR_CELLS = 6;

/* The cases that share one goal. The first `solvable_count` are the boards of `depth_index` from
 * index `shallow_count` on. If the rules allow unsolvable boards, every board of `depth_index`
 * follows again with two tiles swapped. */
struct goal_cases {
    struct board goal;
    const struct depth_index *depth_index;
    uint64_t first;         /* the position of its first case */
    uint32_t shallow_count; /* the boards that input.min_depth rules out */
    uint32_t solvable_count;
};

static uint32_t count_boards_within(const struct depth_index *depth_index, long depth)
{
    return depth_index->first[(depth < depth_index->deepest ? depth : depth_index->deepest) + 1];
}

static void add_goal(struct all_cases *all, struct gen_context *gen, const struct board *goal)
{
    long limit = get_depth_limit(gen->rules, goal->rows, goal->columns);
    RESERVE(struct goal_cases, all->goals, all->goal_capacity, all->goal_count + 1);
    struct goal_cases *goal_cases = &all->goals[all->goal_count++];
    board_init_copy(&goal_cases->goal, goal);
    goal_cases->depth_index = depth_index_get(&gen->depth_indexes, goal);
    goal_cases->first = all->count;
    goal_cases->solvable_count = count_boards_within(
        goal_cases->depth_index, limit == NO_LIMIT ? DEPTH_INDEX_MAX_DEPTH : limit);
    goal_cases->shallow_count =
        count_boards_within(goal_cases->depth_index, gen->rules->min_depth - 1);
    goal_cases->solvable_count -= goal_cases->shallow_count;
    all->count += goal_cases->solvable_count;
    if (gen->rules->unsolvable)
        all->count += count_boards_within(goal_cases->depth_index, DEPTH_INDEX_MAX_DEPTH);
}

/* Applies permutation `number`, which is read in the factorial number system. Returns false if
 * there are not that many permutations. */
static bool apply_permutation(struct board *board, long number)
{
    for (int cell = 1; cell < board_count_cells(board); cell++) {
        board_swap(board, cell, (int)(number % (cell + 1)));
        number /= cell + 1;
    }
    return number == 0;
}

static void add_size(struct all_cases *all, struct gen_context *gen, int rows, int columns)
{
    for (long number = 0;; number++) {
        CLEANUP(board_release) struct board goal = {};
        gen_context_init_fixed_goal(gen, rows, columns, &goal);
        if (gen->rules->goal == GOAL_PER_CASE ? !apply_permutation(&goal, number) : number > 0)
            return;
        add_goal(all, gen, &goal);
    }
}

static uint64_t compute_gcd(uint64_t a, uint64_t b)
{
    return b == 0 ? a : compute_gcd(b, a % b);
}

bool all_cases_init(struct all_cases *all, struct gen_context *gen)
{
    const struct rules *rules = gen->rules;
    *all = (struct all_cases){};
    long max_cells = rules->goal == GOAL_PER_CASE ? MAX_PAIR_CELLS : DEPTH_INDEX_MAX_CELLS;
    if (rules->rows.max * rules->columns.max > max_cells ||
        size_is_strip((int)rules->rows.min, (int)rules->columns.min))
        return false;
    for (long rows = rules->rows.min; rows <= rules->rows.max; rows++)
        for (long columns = rules->columns.min; columns <= rules->columns.max; columns++)
            if (is_size_allowed(rules, rows, columns))
                add_size(all, gen, (int)rows, (int)columns);
    /* Case n is at position n * stride. With a stride near the golden ratio of the count, the first
     * few cases are already spread evenly over all positions. */
    all->stride = all->count * 618 / 1000;
    while (compute_gcd(all->stride, all->count) != 1)
        all->stride++;
    return true;
}

void all_cases_release(struct all_cases *all)
{
    for (size_t i = 0; i < all->goal_count; i++)
        board_release(&all->goals[i].goal);
    free(all->goals);
    *all = (struct all_cases){};
}

[[nodiscard]] static bool add_case(void *context, int, uint64_t number, struct case_list *cases,
                                   struct error *)
{
    const struct all_cases *all = context;
    uint64_t position = number * all->stride % all->count;
    const struct goal_cases *goal_cases = &all->goals[all->goal_count - 1];
    while (goal_cases->first > position)
        goal_cases--;
    uint32_t index = (uint32_t)(position - goal_cases->first);
    bool solvable = index < goal_cases->solvable_count;
    CLEANUP(board_release) struct board start = {};
    depth_index_init_board(goal_cases->depth_index,
                           solvable ? index + goal_cases->shallow_count
                                    : index - goal_cases->solvable_count,
                           &goal_cases->goal, &start);
    if (!solvable)
        board_flip_parity(&start);
    case_list_add(cases, &start, &goal_cases->goal, 0);
    return true;
}

struct case_source all_cases_to_source(struct all_cases *all)
{
    return (struct case_source){all->count, all, add_case};
}
