/* Mistake: IDA* raises its bound by 4 to save rounds, and takes the first path within it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int home[9] = {4, 0, 1, 2, 5, 8, 7, 6, 3};
static const char *const neighbours[9] = {"13",  "024", "15",  "046", "1357",
                                          "248", "37",  "468", "57"};
static char board[10];

/* The length of the first path found within the bound, or -1. */
static int search(int blank, int previous, int depth, int bound)
{
    int estimate = 0;
    for (int cell = 0; cell < 9; cell++) {
        int target = home[board[cell] - '0'];
        if (cell != blank)
            estimate += abs(cell / 3 - target / 3) + abs(cell % 3 - target % 3);
    }
    if (estimate == 0)
        return depth;
    int length = -1;
    for (const char *n = neighbours[blank]; *n && length < 0 && depth + estimate <= bound; n++) {
        int cell = *n - '0';
        if (cell == previous)
            continue;
        board[blank] = board[cell];
        board[cell] = '0';
        length = search(cell, blank, depth + 1, bound);
        board[cell] = board[blank];
        board[blank] = '0';
    }
    return length;
}

int main(void)
{
    if (scanf("%9s", board) != 1)
        return 1;
    int length = -1;
    for (int bound = 0; length < 0; bound += 4)
        length = search((int)strcspn(board, "0"), -1, 0, bound);
    printf("%d\n", length);
    return 0;
}
