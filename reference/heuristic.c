#include "reference/heuristic.h"

#include "common/cleanup.h"
#include "common/memory.h"

void heuristic_init(struct heuristic *heuristic, enum heuristic_kind kind, const struct board *goal)
{
    heuristic->kind = kind;
    heuristic->home = ALLOCATE(struct row_column, board_count_cells(goal));
    for (int cell = 0; cell < board_count_cells(goal); cell++)
        heuristic->home[goal->tiles[cell]] =
            (struct row_column){cell / goal->columns, cell % goal->columns};
}

void heuristic_release(struct heuristic *heuristic)
{
    pointer_free(&heuristic->home);
}

/* Returns `count` minus the length of a longest increasing subsequence of `positions`, which is
 * overwritten with the least tail of each length. Counting inversions would overestimate: 3 2 1 has
 * three, but only two tiles must leave the line. */
static int count_conflicts(uint16_t *positions, int count)
{
    int longest = 0;
    for (int i = 0; i < count; i++) {
        uint16_t position = positions[i];
        int length = longest;
        while (length > 0 && positions[length - 1] > position)
            length--;
        positions[length] = position;
        longest += length == longest;
    }
    return count - longest;
}

/* These run for every node, where zero-filling `positions` and a stack canary would be costly. */
[[gnu::no_stack_protector]]
int heuristic_count_row_conflicts(const struct heuristic *heuristic, const struct board *board,
                                  int row)
{
    [[gnu::uninitialized]] uint16_t positions[MAX_BOARD_SIDE];
    int count = 0;
    for (int column = 0; column < board->columns; column++) {
        int tile = board->tiles[row * board->columns + column];
        positions[count] = (uint16_t)heuristic->home[tile].column;
        count += (tile != 0) & (heuristic->home[tile].row == row);
    }
    return count_conflicts(positions, count);
}

[[gnu::no_stack_protector]]
int heuristic_count_column_conflicts(const struct heuristic *heuristic, const struct board *board,
                                     int column)
{
    [[gnu::uninitialized]] uint16_t positions[MAX_BOARD_SIDE];
    int count = 0;
    for (int row = 0; row < board->rows; row++) {
        int tile = board->tiles[row * board->columns + column];
        positions[count] = (uint16_t)heuristic->home[tile].row;
        count += (tile != 0) & (heuristic->home[tile].column == column);
    }
    return count_conflicts(positions, count);
}

int heuristic_estimate(const struct heuristic *heuristic, const struct board *board)
{
    if (heuristic->kind == HEURISTIC_ZERO)
        return 0;
    int sum = 0;
    for (int row = 0; row < board->rows; row++) {
        for (int column = 0; column < board->columns; column++) {
            int tile = board->tiles[row * board->columns + column];
            struct row_column home = heuristic->home[tile];
            int distance = tile == 0 ? 0 : abs(home.row - row) + abs(home.column - column);
            sum += heuristic->kind == HEURISTIC_MISPLACED ? distance > 0 : distance;
        }
    }
    if (heuristic->kind == HEURISTIC_CONFLICTS) {
        for (int row = 0; row < board->rows; row++)
            sum += 2 * heuristic_count_row_conflicts(heuristic, board, row);
        for (int column = 0; column < board->columns; column++)
            sum += 2 * heuristic_count_column_conflicts(heuristic, board, column);
    }
    return sum;
}
