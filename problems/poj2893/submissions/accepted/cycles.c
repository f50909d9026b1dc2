/* Every move swaps two cells and takes the blank one step. So a board is solvable exactly when
 * the swaps that sort it and the blank's distance from its corner have the same parity. Sorting
 * by cycles takes linear time. */
#include <stdio.h>

static int home[999 * 999];

int main(void)
{
    for (int rows, columns; scanf("%d %d", &rows, &columns) == 2 && rows > 0;) {
        int cells = rows * columns, parity = 0;
        for (int cell = 0, tile; cell < cells && scanf("%d", &tile) == 1; cell++) {
            home[cell] = tile ? tile - 1 : cells - 1;
            if (tile == 0)
                parity = (rows - 1 - cell / columns) + (columns - 1 - cell % columns);
        }
        for (int cell = 0; cell < cells; cell++)
            for (int target; (target = home[cell]) != cell; parity++) {
                home[cell] = home[target];
                home[target] = target;
            }
        puts(parity % 2 ? "NO" : "YES");
    }
    return 0;
}
