/* IDA* with the Manhattan distance and linear conflicts. Of the tiles that are in their own row or
 * column, all but a longest increasing run must step out and back, at 2 moves each. */
#include <stdio.h>
#include <stdlib.h>

static int board[16];
/* A line's code has a digit in base 5 for each cell: 0, or 1 plus the tile's place in that line.
 * Lines 0 to 3 are the rows and 4 to 7 the columns. */
static int code[8], penalty[625];
static int distance[16][16], in_row[16][16], in_column[16][16]; /* by tile and cell */

static void fill_tables(void)
{
    static const int weight[4] = {1, 5, 25, 125};
    for (int line = 0; line < 625; line++) {
        int run[4] = {0}, tiles = 0, longest = 0;
        for (int i = 0; i < 4; i++) {
            int digit = line / weight[i] % 5;
            if (digit == 0)
                continue;
            tiles++;
            run[i] = 1;
            for (int j = 0; j < i; j++)
                if (line / weight[j] % 5 < digit && run[j] >= run[i])
                    run[i] = run[j] + 1;
            longest = run[i] > longest ? run[i] : longest;
        }
        penalty[line] = 2 * (tiles - longest);
    }
    for (int tile = 1; tile < 16; tile++)
        for (int cell = 0; cell < 16; cell++) {
            int row = (tile - 1) / 4, column = (tile - 1) % 4;
            distance[tile][cell] = abs(row - cell / 4) + abs(column - cell % 4);
            in_row[tile][cell] = row == cell / 4 ? (column + 1) * weight[cell % 4] : 0;
            in_column[tile][cell] = column == cell % 4 ? (row + 1) * weight[cell / 4] : 0;
        }
}

/* Puts a tile down (sign 1) or lifts it (-1), and returns the change in the estimate. */
static inline int place(int tile, int cell, int sign)
{
    int *row = &code[cell / 4], *column = &code[4 + cell % 4];
    int before = penalty[*row] + penalty[*column];
    *row += sign * in_row[tile][cell];
    *column += sign * in_column[tile][cell];
    return sign * distance[tile][cell] + penalty[*row] + penalty[*column] - before;
}

static int search(int blank, int previous, int estimate, int budget)
{
    if (estimate == 0)
        return 1;
    const int cells[4] = {blank - 4, blank + 4, blank % 4 > 0 ? blank - 1 : -1,
                          blank % 4 < 3 ? blank + 1 : -1};
    for (int i = 0; i < 4; i++) {
        int cell = cells[i];
        if (cell < 0 || cell > 15 || cell == previous)
            continue;
        int tile = board[blank] = board[cell];
        int after = estimate + place(tile, cell, -1);
        after += place(tile, blank, 1);
        if (after < budget && search(cell, blank, after, budget - 1))
            return 1;
        place(tile, blank, -1);
        place(tile, cell, 1);
        board[cell] = tile;
    }
    return 0;
}

int main(void)
{
    fill_tables();
    int blank = 0, estimate = 0;
    for (int cell = 0; cell < 16 && scanf("%d", &board[cell]) == 1; cell++) {
        estimate += place(board[cell], cell, 1);
        if (board[cell] == 0)
            blank = cell;
    }
    int bound = estimate;
    while (!search(blank, -1, estimate, bound))
        bound += 2;
    printf("%d\n", bound);
    return 0;
}
