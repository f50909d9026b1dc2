/* Mistake: IDA* with no test for solvability, so on an unsolvable board it deepens for ever. */
#include <stdio.h>
#include <stdlib.h>

static const int row_step[4] = {-1, 0, 0, 1}, column_step[4] = {0, -1, 1, 0};
static char grid[3][3], path[1000];

static int manhattan(void)
{
    int sum = 0;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            int home = grid[row][column] - '1';
            if (grid[row][column] != 'x')
                sum += abs(home / 3 - row) + abs(home % 3 - column);
        }
    return sum;
}

static int search(int row, int column, int last, int depth, int bound)
{
    int estimate = manhattan();
    path[depth] = '\0';
    if (estimate == 0 || depth + estimate > bound)
        return estimate == 0;
    for (int move = 0; move < 4; move++) {
        int r = row + row_step[move], c = column + column_step[move];
        if (move + last == 3 || r < 0 || r > 2 || c < 0 || c > 2)
            continue;
        grid[row][column] = grid[r][c];
        grid[r][c] = 'x';
        path[depth] = "ulrd"[move];
        if (search(r, c, move, depth + 1, bound))
            return 1;
        grid[r][c] = grid[row][column];
        grid[row][column] = 'x';
    }
    return 0;
}

int main(void)
{
    int blank = 0, bound = 0;
    for (int cell = 0; cell < 9; cell++) {
        if (scanf(" %c", &grid[cell / 3][cell % 3]) != 1)
            return 1;
        if (grid[cell / 3][cell % 3] == 'x')
            blank = cell;
    }
    while (!search(blank / 3, blank % 3, -1, 0, bound))
        bound++;
    puts(path);
    return 0;
}
