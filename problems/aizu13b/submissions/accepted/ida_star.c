/* IDA* with the Manhattan distance. The first bound that a path fits is the answer. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int board[9];

static int steps_home(int tile, int cell)
{
    return abs((tile - 1) / 3 - cell / 3) + abs((tile - 1) % 3 - cell % 3);
}

static bool fits(int blank, int previous, int estimate, int moves_left)
{
    static const int steps[4] = {-3, 3, -1, 1};
    if (estimate == 0 || estimate > moves_left)
        return estimate == 0;
    for (int move = 0; move < 4; move++) {
        int next = blank + steps[move];
        if (next < 0 || next > 8 || (move >= 2 && next / 3 != blank / 3) || next == previous)
            continue;
        int tile = board[blank] = board[next];
        int change = steps_home(tile, blank) - steps_home(tile, next);
        if (fits(next, blank, estimate + change, moves_left - 1))
            return true;
        board[next] = tile;
    }
    return false;
}

int main(void)
{
    int blank = 0, estimate = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (scanf("%d", &board[cell]) != 1)
            return 1;
        if (board[cell] == 0)
            blank = cell;
        else
            estimate += steps_home(board[cell], cell);
    }
    int bound = estimate;
    while (!fits(blank, -1, estimate, bound))
        bound += 2;
    printf("%d\n", bound);
    return 0;
}
