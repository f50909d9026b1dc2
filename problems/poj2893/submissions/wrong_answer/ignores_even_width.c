/* Mistake: the 8-puzzle's rule, an even number of inversions, is used for every board. With an
 * even width the blank's row counts too. A Fenwick tree counts the inversions. */
#include <stdio.h>
#include <string.h>

static int tree[999 * 999];

int main(void)
{
    int m, n;
    while (scanf("%d %d", &m, &n) == 2 && m + n > 0) {
        long long inversions = 0;
        memset(tree, 0, sizeof *tree * (size_t)(m * n));
        for (int left = m * n, tile; left > 0 && scanf("%d", &tile) == 1; left--) {
            if (tile == 0)
                continue;
            for (int i = tile; i < m * n; i += i & -i)
                inversions += tree[i];
            for (int i = tile; i > 0; i -= i & -i)
                tree[i]++;
        }
        puts(inversions % 2 == 0 ? "YES" : "NO");
    }
    return 0;
}
