/* Starter code for `tilejudge lab audit`: reads boards, one a line, and prints an estimate for
 * each. It works for any square board up to 5x5. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CELLS = 25 };

/* `tiles` lists the board row by row, and 0 is the blank. Tile t belongs in cell t - 1; cell c is
 * in row c / side and column c % side.
 *
 * This counts the misplaced tiles. Replace it with a better estimate. */
static int estimate(const int tiles[], int side)
{
    int misplaced = 0;
    for (int cell = 0; cell < side * side; cell++)
        if (tiles[cell] != 0 && tiles[cell] != cell + 1)
            misplaced++;
    return misplaced;
}

int main(void)
{
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        int tiles[MAX_CELLS] = {0}, cells = 0, side = 0;
        for (char *word = strtok(line, " \r\n"); word && cells < MAX_CELLS;
             word = strtok(NULL, " \r\n"))
            tiles[cells++] = (int)strtol(word, NULL, 10); /* x reads as 0 */
        while (side * side < cells)
            side++;
        printf("%d\n", estimate(tiles, side));
    }
    return 0;
}
