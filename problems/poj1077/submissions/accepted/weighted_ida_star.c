/* IDA* with the Manhattan distance doubled: the paths are not the shortest, but soon found. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int board[9];
static char path[100];

static int cost(int tile, int cell)
{
    return 2 * (abs((tile - 1) / 3 - cell / 3) + abs((tile - 1) % 3 - cell % 3));
}

/* The bound never passes 64: a shortest path, of at most 31 moves, fits twice its length. */
static bool search(int blank, int previous, int depth, int estimate, int bound)
{
    static const int steps[4] = {-3, 3, -1, 1};
    if (estimate == 0)
        return true;
    if (depth + estimate > bound)
        return false;
    for (int move = 0; move < 4; move++) {
        int next = blank + steps[move];
        if (next < 0 || next > 8 || (move >= 2 && next / 3 != blank / 3) || next == previous)
            continue;
        int tile = board[blank] = board[next];
        if (search(next, blank, depth + 1, estimate + cost(tile, blank) - cost(tile, next),
                   bound)) {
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
        estimate += cost(board[cell], cell);
        for (int earlier = 0; earlier < cell; earlier++)
            inversions += board[earlier] > board[cell];
    }
    if (inversions % 2) {
        puts("unsolvable");
        return 0;
    }
    for (int bound = estimate; !search(blank, -1, 0, estimate, bound);)
        bound += 2;
    puts(path);
    return 0;
}
