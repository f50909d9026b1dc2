/* Mistake: IDA* is made fast by doubling the Manhattan distance, so its path is seldom shortest. */
#include <stdio.h>
#include <stdlib.h>

static int grid[4][4];

static int weighted(int tile, int y, int x)
{
    return tile ? 2 * (abs((tile - 1) / 4 - y) + abs((tile - 1) % 4 - x)) : 0;
}

static void search(int y, int x, int back, int g, int h, int limit)
{
    static const int dy[4] = {0, 1, 0, -1}, dx[4] = {1, 0, -1, 0};
    if (h == 0) {
        printf("%d\n", g);
        exit(0);
    }
    for (int d = 0; d < 4 && g + h <= limit; d++) {
        int ny = y + dy[d], nx = x + dx[d];
        if (d == back || ny < 0 || ny > 3 || nx < 0 || nx > 3)
            continue;
        int tile = grid[y][x] = grid[ny][nx];
        search(ny, nx, d ^ 2, g + 1, h + weighted(tile, y, x) - weighted(tile, ny, nx), limit);
        grid[ny][nx] = tile;
    }
}

int main(void)
{
    int hole = 0, h = 0;
    for (int i = 0, tile; i < 16 && scanf("%d", &tile) == 1; i++) {
        grid[i / 4][i % 4] = tile;
        h += weighted(tile, i / 4, i % 4);
        hole = tile ? hole : i;
    }
    for (int limit = h;; limit++)
        search(hole / 4, hole % 4, -1, 0, h, limit);
}
