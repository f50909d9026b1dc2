#include "gen/strip.h"

#include "common/cleanup.h"
#include "common/memory.h"

void strip_init_solvable(struct random *random, const struct board *goal, struct range depths,
                         int cell, struct board *board)
{
    CLEANUP(pointer_free) int *choices = ALLOCATE(int, board_count_cells(goal));
    size_t count = 0;
    for (int choice = 0; choice < board_count_cells(goal); choice++)
        if (range_contains(depths, abs(choice - goal->blank)) &&
            (cell == ANY_CELL || choice == cell))
            choices[count++] = choice;
    *board = (struct board){};
    if (count > 0) {
        int target = choices[random_draw_below(random, count)];
        board_init_copy(board, goal);
        while (board->blank != target)
            board_swap(board, board->blank, board->blank + (board->blank < target ? 1 : -1));
    }
}

void strip_init_unsolvable(struct random *random, const struct board *goal, int cell,
                           struct board *board)
{
    *board = (struct board){};
    while (board_count_cells(goal) >= 3 && !board->tiles) {
        shuffle_init_any(random, goal->rows, goal->columns, board);
        if (cell != ANY_CELL)
            board_swap(board, board->blank, cell);
        if (board_is_solvable(board, goal))
            board_release(board);
    }
}
