/* A model of a student's IDA*. */
#include <limits.h>
#include <sys/param.h>

#include "gen/traps/run_model.h"

struct iteration {
    const struct model_run *run;
    int bound;
    int next_bound;
};

struct dfs_node {
    uint64_t board;
    int blank;
    int previous; /* the blank's cell before the last move */
    int moves;
    int estimate;
};

static bool test_and_mark_visited(const struct model_run *run, uint64_t board)
{
    int32_t *entry = visited_map_get_entry(&run->scratch->visited, board);
    bool visited = *entry != NOT_VISITED;
    *entry = 0;
    return visited;
}

/* True once the run is over, at the goal or out of budget. */
static bool visit_node(struct iteration *iteration, struct dfs_node node)
{
    const struct model_run *run = iteration->run;
    int total = node.moves * MOVE_COST + node.estimate;
    if (total > iteration->bound) {
        iteration->next_bound = MIN(total, iteration->next_bound);
        return false;
    }
    if (node.board == run->tables.goal) {
        run->result->outcome = MODEL_SOLVED;
        run->result->length = node.moves;
        return true;
    }
    if (run->search_model->keeps_visited && test_and_mark_visited(run, node.board))
        return false;
    if (++run->result->expanded > run->budget || node.moves == MAX_MODEL_PATH_LENGTH)
        return true;
    for (int choice = 0; choice < MOVE_COUNT; choice++) {
        int target = run->tables.targets[node.blank][choice];
        if (target < 0 || target == node.previous)
            continue;
        run->result->path[node.moves] = MOVE_LETTERS[run->tables.moves[choice]];
        int change = model_estimate_change(&run->tables, node.board, node.blank, target);
        struct dfs_node next = {board64_slide(node.board, node.blank, target), target, node.blank,
                                node.moves + 1, node.estimate + change};
        if (visit_node(iteration, next))
            return true;
    }
    return false;
}

void run_deepening(const struct model_run *run)
{
    struct dfs_node start = {run->start, board64_find_blank(run->start), -1, 0,
                             model_estimate(&run->tables, run->start)};
    int first = run->search_model->first_bound * MOVE_COST,
        step = run->search_model->bound_step * MOVE_COST;
    struct iteration iteration = {run, MAX(first, start.estimate), INT_MAX};
    visited_map_clear(&run->scratch->visited);
    while (!visit_node(&iteration, start)) {
        if (iteration.next_bound == INT_MAX) {
            run->result->outcome = MODEL_NO_SOLUTION;
            return;
        }
        iteration.bound = step ? iteration.bound + step : iteration.next_bound;
        iteration.next_bound = INT_MAX;
        visited_map_clear(&run->scratch->visited);
    }
}
