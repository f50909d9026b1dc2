/* Mistake: the letters are printed as the recursion unwinds, so the path comes out last move
 * first. The method is IDA*. */
#include <stdio.h>
#include <stdlib.h>

/* The board with a border of zeros, five cells wide, so that no move needs a range check. */
static char padded[25];

static int descend(int at, int from, int budget)
{
    static const int offsets[4] = {-5, 5, -1, 1};
    int left = 0;
    for (int cell = 6; cell < 19; cell++)
        if (padded[cell] && cell != at) {
            int home = padded[cell] - '1';
            left += abs(cell / 5 - 1 - home / 3) + abs(cell % 5 - 1 - home % 3);
        }
    if (left == 0 || left > budget)
        return left == 0;
    for (int i = 0; i < 4; i++) {
        int to = at + offsets[i];
        char tile = padded[to];
        if (!tile || to == from)
            continue;
        padded[at] = tile;
        if (descend(to, at, budget - 1))
            return putchar("udlr"[i]);
        padded[to] = tile;
    }
    return 0;
}

int main(void)
{
    int cases;
    if (scanf("%d", &cases) != 1)
        return 1;
    while (cases--) {
        int blank = 6, odd = 0;
        for (int i = 0; i < 9; i++) {
            int cell = 6 + i / 3 * 5 + i % 3;
            if (scanf(" %c", &padded[cell]) != 1)
                return 1;
            if (padded[cell] == 'x')
                blank = cell;
            for (int j = 6; j < cell; j++)
                odd ^= padded[j] != 'x' && padded[j] > padded[cell];
        }
        for (int budget = 0; !odd && !descend(blank, -1, budget);)
            budget++;
        printf("%s\n%s", odd ? "unsolvable" : "", cases ? "\n" : "");
    }
    return 0;
}
