/* Mistake: IDA* takes a board for unsolvable when 30 moves are not enough. Two boards need 31. */
#include <stdio.h>
#include <stdlib.h>

static int cell_of[9]; /* for each tile; the blank is tile 0 */

static int apart(int a, int b)
{
    return abs(a / 3 - b / 3) + abs(a % 3 - b % 3);
}

static void slide(int tile)
{
    int cell = cell_of[tile];
    cell_of[tile] = cell_of[0];
    cell_of[0] = cell;
}

static int solvable_within(int moves, int last_tile)
{
    int estimate = 0;
    for (int tile = 1; tile < 9; tile++)
        estimate += apart(cell_of[tile], tile - 1);
    int found = estimate == 0;
    for (int tile = 1; tile < 9 && estimate <= moves && !found; tile++)
        if (tile != last_tile && apart(cell_of[tile], cell_of[0]) == 1) {
            slide(tile);
            found = solvable_within(moves - 1, tile);
            slide(tile);
        }
    return found;
}

int main(void)
{
    char word[2];
    for (int cell = 0; cell < 9 && scanf("%1s", word) == 1; cell++)
        cell_of[atoi(word)] = cell;
    int moves = 0;
    while (moves <= 30 && !solvable_within(moves, 0))
        moves++;
    printf("%d\n", moves <= 30 ? moves : -1);
    return 0;
}
