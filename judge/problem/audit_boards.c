#include "judge/problem/audit_boards.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "gen/board_source.h"
#include "reference/astar.h"
#include "reference/solver.h"

/* How many boards of each kind are audited. */
struct board_mix {
    int32_t nearest_tiles; /* total cells in the boards nearest to the goal */
    long sample_depth;
    long probe_count;
    long probe_depth;
};

static struct board_mix get_board_mix(const struct board *goal)
{
    if (board_count_cells(goal) <= AUDIT_COMPLETE_CELLS)
        return (struct board_mix){INT32_MAX, 0, 50, 20};
    if (board_count_cells(goal) <= SOLVER_EASY_CELLS)
        return (struct board_mix){320000, 40, 10, 16};
    return (struct board_mix){320000, 24, 10, 12};
}

/* Adds each board of `sample` and its neighbours. compute_distances sets their costs later. */
[[nodiscard]] static bool add_sample(struct audit_boards *boards, struct case_list *sample)
{
    for (size_t i = 0; i < sample->count; i++) {
        struct board *board = &sample->items[i].start;
        if (search_tree_find_or_add(&boards->tree, board) == NO_NODE)
            return false;
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            if (!board_move(board, move))
                continue;
            if (search_tree_find_or_add(&boards->tree, board) == NO_NODE)
                return false;
            board_move(board, move_get_opposite(move));
        }
    }
    return true;
}

struct probe_search {
    struct search_tree *tree;
    struct heuristic *misplaced;
};

/* Misplaced tiles, but h = 0.5 for the goal, so that A* expands all ties first. It then generates
 * every board that it could generate under any tie-break. */
static double estimate_goal_last(void *context, const struct board *board)
{
    int misplaced = heuristic_estimate(((struct probe_search *)context)->misplaced, board);
    return misplaced ? misplaced : 0.5;
}

static bool add_generated(void *context, const struct astar_step *step)
{
    return search_tree_find_or_add(((struct probe_search *)context)->tree, step->board) != NO_NODE;
}

[[nodiscard]] static bool add_probe_regions(struct audit_boards *boards)
{
    CLEANUP(heuristic_release) struct heuristic misplaced = {};
    heuristic_init(&misplaced, HEURISTIC_MISPLACED, boards->goal);
    struct astar_options options;
    astar_options_init(&options);
    options.estimate = estimate_goal_last;
    options.observe = add_generated;
    options.context = &(struct probe_search){&boards->tree, &misplaced};
    options.first_path = false;
    for (size_t i = 0; i < boards->probes.count; i++) {
        struct astar_result result =
            astar_search(&boards->probes.items[i].start, boards->goal, &options);
        free(result.path);
        if (result.status != ASTAR_SOLVED)
            return false;
    }
    return true;
}

/* Solves the boards from index `first` on, and stores each distance as the node's cost. */
[[nodiscard]] static bool compute_distances(struct audit_boards *boards, int32_t first,
                                            struct solver *solver, int jobs, struct error *error)
{
    size_t count = (size_t)(boards->tree.count - first);
    CLEANUP(pointer_free) struct board *starts = ALLOCATE(struct board, count);
    CLEANUP(pointer_free) struct task *tasks = ALLOCATE(struct task, count);
    for (size_t i = 0; i < count; i++) {
        board_init_copy(&starts[i], audit_get_board(boards, first + (int32_t)i));
        tasks[i] = (struct task){.start = &starts[i], .goal = boards->goal};
    }
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_LENGTH;
    options.jobs = jobs;
    bool ok = solver_solve(solver, &options, tasks, count, error);
    for (size_t i = 0; i < count; i++) {
        boards->tree.nodes[(size_t)first + i].cost = (int32_t)tasks[i].length;
        board_release(&starts[i]);
    }
    tasks_release(tasks, count);
    return ok;
}

[[nodiscard]] static bool fail_out_of_memory(struct error *error)
{
    return fail(error, ERROR_INTERNAL, "audit.out-of-memory",
                "not enough memory for the boards of the audit");
}

[[nodiscard]] static bool generate_boards(struct audit_boards *boards, struct board_source *source,
                                          const struct audit_request *request, struct error *error)
{
    struct board_mix mix = get_board_mix(boards->goal);
    long max_depth = board_source_get_max_depth(source);
    boards->probe_depth = MIN(mix.probe_depth, max_depth);
    if (!board_source_generate(source, (struct range){boards->probe_depth, boards->probe_depth},
                               mix.probe_count, &boards->probes, error))
        return false;
    if (!search_tree_add_nearest(&boards->tree, boards->goal, UNKNOWN_COST,
                                 mix.nearest_tiles / board_count_cells(boards->goal)))
        return fail_out_of_memory(error);
    if (boards->complete)
        return true;

    int32_t nearest_count = boards->tree.count;
    long deepest = MIN(mix.sample_depth, max_depth);
    CLEANUP(case_list_release) struct case_list sample = {};
    return board_source_generate(source, (struct range){deepest / 3, deepest},
                                 request->sample_count, &sample, error) &&
           ((add_sample(boards, &sample) && add_probe_regions(boards)) ||
            fail_out_of_memory(error)) &&
           compute_distances(boards, nearest_count, source->generator.gen.solver, request->jobs,
                             error);
}

bool audit_boards_init(struct audit_boards *boards, const struct audit_request *request,
                       struct error *error)
{
    const struct board *goal = request->goal;
    *boards = (struct audit_boards){.goal = goal,
                                    .complete = board_count_cells(goal) <= AUDIT_COMPLETE_CELLS};
    search_tree_init(&boards->tree, board_count_cells(goal), GIB);
    board_init_copy(&boards->board, goal);
    CLEANUP(board_source_release) struct board_source source = {};
    board_source_init(&source, goal, request->seed, request->jobs);
    bool ok = generate_boards(boards, &source, request, error);
    boards->count = boards->tree.count;
    return ok;
}

bool audit_boards_init_from(struct audit_boards *boards, const struct case_list *cases,
                            const double distances[], struct error *error)
{
    const struct board *goal = &cases->items[0].goal;
    *boards = (struct audit_boards){.goal = goal, .count = (int32_t)cases->count};
    search_tree_init(&boards->tree, board_count_cells(goal), GIB);
    board_init_copy(&boards->board, goal);
    for (int32_t index = 0; index < boards->count; index++) {
        if (search_tree_find_or_add(&boards->tree, &cases->items[index].start) != index)
            return fail(error, ERROR_INTERNAL, "audit.duplicate-boards",
                        "a test's boards repeat, or do not fit in memory");
        boards->tree.nodes[index].cost = (int32_t)distances[index];
    }
    return true;
}

void audit_boards_release(struct audit_boards *boards)
{
    search_tree_release(&boards->tree);
    board_release(&boards->board);
    case_list_release(&boards->probes);
}

struct board *audit_get_board(struct audit_boards *boards, int32_t index)
{
    search_tree_get_board(&boards->tree, index, &boards->board);
    return &boards->board;
}

int32_t audit_find_board(struct audit_boards *boards, const struct board *board)
{
    /* A lookup inserts a new board into the tree, but at an index of `count` or more. */
    int32_t node = search_tree_find_or_add(&boards->tree, board);
    return node < boards->count ? node : NO_NODE;
}
