/* A random walk soon stops gaining depth, and one solve costs as much as a million steps. So each
 * round takes many walks, solves only the one with the greatest Manhattan distance, and keeps it
 * unless the depth fell. Early rounds take few walks, so that only deep boards are biased. */
#include "gen/exact_depth.h"

#include "puzzle/manhattan.h"

constexpr int MAX_ROUNDS = 40;
constexpr int MAX_WALKS = 4096;

/* Ends with the blank in request->cell. It undoes its last move only if no other move gets
 * there. */
static void walk_randomly(const struct exact_depth_request *request, struct board *board,
                          long steps)
{
    int previous = -1;
    for (long remaining = steps - 1; remaining >= 0; remaining--) {
        int targets[MOVE_COUNT] = {previous};
        size_t count = 0;
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            int target = cell_get_neighbour(board->rows, board->columns, board->blank, move);
            if (target >= 0 && target != previous &&
                (request->cell == ANY_CELL ||
                 cell_get_distance(board->columns, target, request->cell) <= remaining))
                targets[count++] = target;
        }
        previous = board->blank;
        board_swap(board, previous,
                   targets[count > 1 ? random_draw_below(request->random, count) : 0]);
    }
}

static void init_farthest(const struct exact_depth_request *request, const struct board *from,
                          long walk_count, long steps, struct board *farthest)
{
    int64_t max = -1;
    *farthest = (struct board){};
    for (long i = 0; i < walk_count; i++) {
        struct board board;
        board_init_copy(&board, from);
        walk_randomly(request, &board, steps);
        int64_t distance = manhattan_get_distance(&board, request->goal);
        if (distance > max) {
            max = distance;
            board_release(farthest);
            *farthest = board;
        } else {
            board_release(&board);
        }
    }
}

[[nodiscard]] static bool solve_task(const struct exact_depth_request *request,
                                     enum solve_mode mode, long max, struct task *task,
                                     struct error *error)
{
    struct solve_options options;
    solve_options_init(&options);
    options.mode = mode;
    options.jobs = request->jobs;
    options.max_depth = max;
    return solver_solve(request->solver, &options, task, 1, error) &&
           task_check_finished(task, &options, error);
}

bool exact_depth_measure(const struct exact_depth_request *request, const struct board *board,
                         long max, long *depth, struct error *error)
{
    struct task task = {.start = board, .goal = request->goal};
    bool ok = solve_task(request, SOLVE_LENGTH, max, &task, error);
    *depth = task.length;
    return ok;
}

/* Follows the first shortest path until request->depth moves remain. */
[[nodiscard]] static bool shorten_to_depth(const struct exact_depth_request *request,
                                           struct board *board, struct error *error)
{
    struct task task = {.start = board, .goal = request->goal};
    bool ok = solve_task(request, SOLVE_FIRST_SHORTEST, NO_LIMIT, &task, error);
    for (long i = 0; ok && i < task.length - request->depth; i++) {
        enum move move;
        if (move_from_letter(MOVE_LETTERS, task.path[i], &move))
            board_move(board, move);
    }
    tasks_release(&task, 1);
    return ok;
}

static bool is_cell_reachable(const struct exact_depth_request *request)
{
    if (request->cell == ANY_CELL)
        return true;
    long slack = request->depth -
                 cell_get_distance(request->goal->columns, request->cell, request->goal->blank);
    return slack >= 0 && slack % 2 == 0;
}

bool exact_depth_init_board(const struct exact_depth_request *request, struct board *board,
                            struct error *error)
{
    *board = (struct board){};
    if (!is_cell_reachable(request))
        return true;

    board_init_copy(board, request->goal);
    long reached = 0, walk_count = 1, steps = request->depth;
    bool ok = true;
    for (int round = 0; ok && round < MAX_ROUNDS && reached < request->depth; round++) {
        struct board next;
        long depth;
        init_farthest(request, board, walk_count, steps, &next);
        ok = exact_depth_measure(request, &next, request->depth, &depth, error);
        if (ok && depth >= reached) {
            board_release(board);
            *board = next;
            reached = depth;
        } else {
            board_release(&next);
        }
        walk_count = walk_count < MAX_WALKS ? 4 * walk_count : walk_count;
        steps = 2 * (request->depth - reached) + 2L * round + 2;
    }
    ok = ok && (reached <= request->depth || shorten_to_depth(request, board, error));
    if (!ok || reached < request->depth ||
        (request->cell != ANY_CELL && board->blank != request->cell))
        board_release(board);
    return ok;
}
