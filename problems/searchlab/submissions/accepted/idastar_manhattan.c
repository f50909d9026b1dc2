/* IDA* with the Manhattan distance, which needs no memory beyond the path. */
#include <stdio.h>
#include <stdlib.h>

static int tiles[16];
static char path[64];

static int distance(int tile, int cell)
{
    return abs((tile - 1) / 4 - cell / 4) + abs((tile - 1) % 4 - cell % 4);
}

static int reaches_goal(int blank, int last_move, int g, int h, int bound)
{
    static const int steps[4] = {-4, 4, -1, 1};
    path[g] = '\0';
    if (h == 0 || g + h > bound)
        return g + h <= bound;
    const int legal[4] = {blank > 3, blank < 12, blank % 4 > 0, blank % 4 < 3};
    for (int move = 0; move < 4; move++) {
        if (!legal[move] || (move ^ 1) == last_move)
            continue;
        int cell = blank + steps[move], tile = tiles[cell];
        tiles[blank] = tile;
        path[g] = "udlr"[move];
        if (reaches_goal(cell, move, g + 1, h - distance(tile, cell) + distance(tile, blank),
                         bound))
            return 1;
        tiles[cell] = tile;
    }
    return 0;
}

int main(void)
{
    char word[8];
    int cell = 0, blank = 0, h = 0;
    while (scanf("%7s", word) == 1) {
        tiles[cell] = (int)strtol(word, NULL, 10);
        if (tiles[cell] == 0)
            blank = cell;
        else
            h += distance(tiles[cell], cell);
        if (++cell < 16)
            continue;
        for (int bound = h; !reaches_goal(blank, -1, 0, h, bound); bound += 2)
            continue;
        puts(path);
        cell = h = 0;
    }
    return 0;
}
