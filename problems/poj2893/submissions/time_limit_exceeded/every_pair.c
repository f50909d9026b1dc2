/* Mistake: inversions are counted pair by pair, and the largest board has 5 * 10^11 pairs. */
#include <stdio.h>

static int tiles[999 * 999];

int main(void)
{
    int height, width;
    while (scanf("%d %d", &height, &width) == 2 && height != 0) {
        long long count = 0;
        for (int i = 0; i < height * width; i++) {
            if (scanf("%d", &tiles[i]) != 1)
                return 1;
            if (tiles[i] == 0 && width % 2 == 0)
                count += height - 1 - i / width;
            for (int j = 0; j < i && tiles[i] != 0; j++)
                count += tiles[j] > tiles[i];
        }
        puts(count % 2 == 0 ? "YES" : "NO");
    }
    return 0;
}
