/* IDA* with the Manhattan distance, after a parity test that rules out unsolvable boards. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int board[9];
static char path[32];

static int steps_home(int tile, int cell)
{
    return abs((tile - 1) / 3 - cell / 3) + abs((tile - 1) % 3 - cell % 3);
}

static bool search(int blank, int previous, int depth, int estimate, int bound)
{
    if (depth + estimate > bound)
        return false;
    if (estimate == 0)
        return true;
    const bool legal[4] = {blank >= 3, blank < 6, blank % 3 > 0, blank % 3 < 2};
    const int targets[4] = {blank - 3, blank + 3, blank - 1, blank + 1};
    for (int move = 0; move < 4; move++) {
        int next = targets[move];
        if (!legal[move] || next == previous)
            continue;
        int tile = board[next];
        int change = steps_home(tile, blank) - steps_home(tile, next);
        board[blank] = tile;
        if (search(next, blank, depth + 1, estimate + change, bound)) {
            path[depth] = "udlr"[move];
            return true;
        }
        board[next] = tile;
    }
    return false;
}

int main(void)
{
    int blank = 0, estimate = 0, inversions = 0;
    for (int cell = 0; cell < 9; cell++) {
        char symbol;
        if (scanf(" %c", &symbol) != 1)
            return 1;
        if (symbol == 'x') {
            blank = cell;
            continue;
        }
        board[cell] = symbol - '0';
        estimate += steps_home(board[cell], cell);
        for (int earlier = 0; earlier < cell; earlier++)
            inversions += board[earlier] > board[cell];
    }
    if (inversions % 2) {
        puts("unsolvable");
        return 0;
    }
    int bound = estimate;
    while (!search(blank, -1, 0, estimate, bound))
        bound += 2;
    puts(path);
    return 0;
}
