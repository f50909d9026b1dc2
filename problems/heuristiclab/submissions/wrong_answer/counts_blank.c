/* The Manhattan distance with the blank counted as a tile, which overestimates. */
#include <stdio.h>
#include <stdlib.h>

static int estimate(const char tiles[9])
{
    int sum = 0;
    for (int cell = 0; cell < 9; cell++) {
        int home = tiles[cell] == 'x' ? 8 : tiles[cell] - '1';
        sum += abs(cell / 3 - home / 3) + abs(cell % 3 - home % 3);
    }
    return sum;
}

int main(void)
{
    char tiles[9];
    for (int cell = 0; scanf(" %c", &tiles[cell]) == 1; cell = (cell + 1) % 9)
        if (cell == 8)
            printf("%d\n", estimate(tiles));
    return 0;
}
