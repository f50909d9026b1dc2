/* Mistake: prints the Manhattan distance, which is only a lower bound, since tiles get in each
 * other's way. It is right on the sample. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    int sum = 0;
    for (int cell = 0, tile; scanf("%d", &tile) == 1; cell++)
        if (tile != 0)
            sum += abs(cell / 3 - (tile - 1) / 3) + abs(cell % 3 - (tile - 1) % 3);
    printf("%d\n", sum);
    return 0;
}
