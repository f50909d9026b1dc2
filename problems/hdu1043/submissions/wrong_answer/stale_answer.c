/* Mistake: the answer is not cleared between cases, so a short path keeps the tail of an earlier,
 * longer one. The method is IDA*. */
#include <stdio.h>
#include <stdlib.h>

static int tile_at[9], bound;
static char answer[33];

static int cost(int tile, int cell)
{
    return abs(cell % 3 - (tile - 1) % 3) + abs(cell / 3 - (tile - 1) / 3);
}

static int extend(char *end, int blank, int came_from, int total)
{
    if (total == 0 || end - answer + total > bound)
        return total == 0;
    for (int cell = 0; cell < 9; cell++) {
        if (cell == came_from || cost(blank + 1, cell) != 1)
            continue;
        int tile = tile_at[blank] = tile_at[cell];
        *end = "u-l-r-d"[cell - blank + 3];
        if (extend(end + 1, cell, blank, total + cost(tile, blank) - cost(tile, cell)))
            return 1;
        tile_at[cell] = tile;
    }
    return 0;
}

int main(void)
{
    char line[64];
    while (fgets(line, sizeof line, stdin)) {
        int blank = 0, total = 0, inversions = 0;
        for (int cell = 0; cell < 9; cell++) {
            int tile = tile_at[cell] = atoi(&line[2 * cell]);
            if (tile == 0)
                blank = cell;
            else
                total += cost(tile, cell);
            for (int before = 0; before < cell && tile; before++)
                inversions += tile_at[before] > tile;
        }
        for (bound = total; inversions % 2 == 0 && !extend(answer, blank, -1, total);)
            bound += 2;
        puts(inversions % 2 ? "unsolvable" : answer);
    }
    return 0;
}
