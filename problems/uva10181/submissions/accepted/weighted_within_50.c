/* IDA* with the Manhattan distance weighted by 3/2, which is much faster than a search for a
 * shortest path. The plain distance still cuts off every path that cannot end within 50 moves. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_MOVES = 50 };

static int tiles[16], manhattan[16][16];
static char path[MAX_MOVES + 1];

static int search(int blank, int previous, int depth, int estimate, int bound)
{
    static const int steps[4] = {-4, 4, -1, 1};
    if (depth + estimate > MAX_MOVES || 2 * depth + 3 * estimate > bound)
        return 0;
    path[depth] = '\0';
    if (estimate == 0)
        return 1;
    for (int move = 0; move < 4; move++) {
        int cell = blank + steps[move];
        if (cell == previous || cell < 0 || cell > 15 || (move > 1 && cell / 4 != blank / 4))
            continue;
        int tile = tiles[blank] = tiles[cell];
        path[depth] = "UDLR"[move];
        if (search(cell, blank, depth + 1,
                   estimate + manhattan[tile][blank] - manhattan[tile][cell], bound))
            return 1;
        tiles[cell] = tile;
    }
    return 0;
}

static const char *solve(void)
{
    int blank = 0, estimate = 0, inversions = 0;
    for (int cell = 0; cell < 16; cell++) {
        estimate += manhattan[tiles[cell]][cell];
        if (tiles[cell] == 0)
            blank = cell;
        for (int later = cell + 1; later < 16; later++)
            inversions += tiles[later] && tiles[later] < tiles[cell];
    }
    /* A vertical move passes three tiles, so it changes the parity of both terms. */
    if ((inversions + blank / 4) % 2 == 0)
        return "This puzzle is not solvable.";
    for (int bound = 3 * estimate; !search(blank, -1, 0, estimate, bound);)
        bound += 4;
    return path;
}

int main(void)
{
    for (int home = 0; home < 15; home++)
        for (int cell = 0; cell < 16; cell++)
            manhattan[home + 1][cell] = abs(home / 4 - cell / 4) + abs(home % 4 - cell % 4);
    int cases;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases--) {
        for (int cell = 0; cell < 16; cell++)
            if (scanf("%d", &tiles[cell]) != 1)
                return 1;
        puts(solve());
    }
    return 0;
}
