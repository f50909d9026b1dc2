#include "judge/problem/distances.h"

#include <stdlib.h>

#include "common/memory.h"
#include "reference/distance_table.h"
#include "reference/solver.h"

struct distances {
    struct solver *solver;
};

struct distances *distances_create(void)
{
    struct distances *distances = ALLOCATE(struct distances, 1);
    distances->solver = solver_create();
    return distances;
}

void distances_destroy(struct distances *distances)
{
    if (distances)
        solver_destroy(distances->solver);
    free(distances);
}

/* Sets `*table` to the complete table for `goal`. Returns false if the board has none. */
[[nodiscard]] static bool find_table(struct distances *distances, const struct board *goal,
                                     struct distance_table *table)
{
    if (board_is_strip(goal) || board_count_cells(goal) > TABLE_QUICK_CELLS)
        return false;
    /* The solver caches one table for each blank position, keyed by the goal with sorted tiles. */
    int tiles[TABLE_QUICK_CELLS];
    for (int cell = 0; cell < board_count_cells(goal); cell++)
        tiles[cell] = cell == goal->blank ? 0 : cell + (cell < goal->blank);
    struct board standard = *goal;
    standard.tiles = tiles;
    const struct distance_table *shared = solver_get_table(distances->solver, &standard);
    if (shared)
        *table = distance_table_relabel(shared, goal);
    return shared != nullptr;
}

long distances_get_length(void *context, const struct board *board, const struct board *goal)
{
    if (board_is_strip(goal) && board_is_solvable(board, goal))
        return abs(board->blank - goal->blank);
    struct distance_table table;
    return find_table(context, goal, &table) ? distance_table_lookup(&table, board)
                                             : LENGTH_UNKNOWN;
}

char *distances_find_path(struct distances *distances, const struct board *board,
                          const struct board *goal)
{
    if (!board_is_strip(goal) && board_count_cells(goal) > TABLE_QUICK_CELLS)
        return nullptr;
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_FIRST_SHORTEST;
    options.jobs = 1;
    struct task task = {.start = board, .goal = goal};
    struct error error;
    return solver_solve(distances->solver, &options, &task, 1, &error) ? task.path : nullptr;
}
