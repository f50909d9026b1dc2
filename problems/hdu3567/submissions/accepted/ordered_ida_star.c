/* IDA* that tries the moves in alphabetical order, so the first path that it finds within the
 * least bound is the alphabetically first shortest one. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    char letter;
    int rows, columns;
} moves[4] = {{'d', 1, 0}, {'l', 0, -1}, {'r', 0, 1}, {'u', -1, 0}};

static int home_of[9]; /* for the tile in each cell, its cell in the goal */
static char path[32];

static int away(int cell, int home)
{
    return abs(cell / 3 - home / 3) + abs(cell % 3 - home % 3);
}

static int search(int blank, int last, int depth, int estimate, int bound)
{
    if (estimate == 0)
        return 1;
    for (int m = 0; m < 4; m++) {
        int row = blank / 3 + moves[m].rows, column = blank % 3 + moves[m].columns;
        if (m == 3 - last || row < 0 || row > 2 || column < 0 || column > 2)
            continue;
        int cell = 3 * row + column, home = home_of[cell];
        int after = estimate - away(cell, home) + away(blank, home);
        if (depth + 1 + after > bound)
            continue;
        home_of[blank] = home;
        path[depth] = moves[m].letter;
        if (search(cell, m, depth + 1, after, bound))
            return 1;
        home_of[cell] = home;
    }
    return 0;
}

int main(void)
{
    int cases;
    char start[10], goal[10];
    if (scanf("%d", &cases) != 1)
        return 1;
    for (int number = 1; number <= cases && scanf("%9s %9s", start, goal) == 2; number++) {
        int blank = (int)strcspn(start, "X"), estimate = 0;
        for (int cell = 0; cell < 9; cell++) {
            home_of[cell] = (int)(strchr(goal, start[cell]) - goal);
            estimate += cell == blank ? 0 : away(cell, home_of[cell]);
        }
        int bound = estimate;
        while (!search(blank, -1, 0, estimate, bound))
            bound += 2;
        printf("Case %d: %d\n%.*s\n", number, bound, bound, path);
    }
    return 0;
}
