/* Misplaced tiles: admissible and consistent, but lower than the Manhattan distance. */
#include <stdio.h>

static int estimate(const char tiles[9])
{
    int misplaced = 0;
    for (int cell = 0; cell < 9; cell++)
        misplaced += tiles[cell] != 'x' && tiles[cell] != '1' + cell;
    return misplaced;
}

int main(void)
{
    char tiles[9];
    for (int cell = 0; scanf(" %c", &tiles[cell]) == 1; cell = (cell + 1) % 9)
        if (cell == 8)
            printf("%d\n", estimate(tiles));
    return 0;
}
