#include "puzzle/manhattan.h"

#include <stdlib.h>

#include "common/memory.h"

int cell_get_distance(int columns, int a, int b)
{
    return abs(a / columns - b / columns) + abs(a % columns - b % columns);
}

int64_t manhattan_get_distance(const struct board *board, const struct board *goal)
{
    int *home = ALLOCATE(int, board_count_cells(goal));
    for (int cell = 0; cell < board_count_cells(goal); cell++)
        home[goal->tiles[cell]] = cell;
    int64_t sum = 0;
    for (int cell = 0; cell < board_count_cells(board); cell++)
        if (cell != board->blank)
            sum += cell_get_distance(board->columns, cell, home[board->tiles[cell]]);
    free(home);
    return sum;
}
