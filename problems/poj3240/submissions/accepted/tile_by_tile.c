/* Brings the tiles home row by row, and the last two rows column by column, locking each in place.
 * The two tiles that end a line must arrive together. Each step is a breadth-first search over
 * the cells of the blank and of those one or two tiles; the others are all alike to it. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { CELLS = 100, STATES = CELLS * CELLS * CELLS };

static int n, board[CELLS], queue[STATES], parent[STATES], length;
static bool locked[CELLS], seen[STATES];
static char path[1 << 20];

static int find(int tile)
{
    int cell = 0;
    while (board[cell] != tile)
        cell++;
    return cell;
}

/* Plays the moves that led to a state, whose last two decimal digits are the blank's cell. */
static void play(int index)
{
    if (index == 0)
        return;
    play(parent[index]);
    int from = queue[parent[index]] % CELLS, to = queue[index] % CELLS;
    board[from] = board[to];
    board[to] = 0;
    path[length++] = "UDLR"[to == from - n ? 0 : to == from + n ? 1 : to < from ? 2 : 3];
}

/* Fills two cells, which may be the same one, with their own tiles. */
static bool fill(int first, int second)
{
    memset(seen, 0, sizeof seen);
    queue[0] = (find(first + 1) * CELLS + find(second + 1)) * CELLS + find(0);
    seen[queue[0]] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        int a = queue[head] / CELLS / CELLS, b = queue[head] / CELLS % CELLS;
        int blank = queue[head] % CELLS;
        if (a == first && b == second) {
            play(head);
            locked[first] = locked[second] = true;
            return true;
        }
        const int cells[4] = {blank - n, blank + n, blank % n > 0 ? blank - 1 : -1,
                              blank % n < n - 1 ? blank + 1 : -1};
        for (int i = 0; i < 4; i++) {
            int to = cells[i];
            if (to < 0 || to >= n * n || locked[to])
                continue;
            int state = ((a == to ? blank : a) * CELLS + (b == to ? blank : b)) * CELLS + to;
            if (!seen[state]) {
                seen[state] = true;
                parent[tail] = head;
                queue[tail++] = state;
            }
        }
    }
    return false;
}

static bool solve(void)
{
    for (int row = 0; row < n - 2; row++)
        for (int column = 0; column < n - 1; column++)
            fill(row * n + column, row * n + column + (column == n - 2));
    /* Only the last of these can fail, in the final 2x2 square. */
    for (int cell = (n - 2) * n; cell < (n - 1) * n - 1; cell++)
        if (!fill(cell, cell + n))
            return false;
    return fill((n - 1) * n - 1, (n - 1) * n - 1);
}

int main(void)
{
    if (scanf("%d", &n) != 1 || n < 2)
        return 1;
    for (int cell = 0; cell < n * n; cell++)
        if (scanf("%d", &board[cell]) != 1)
            return 1;
    puts(solve() ? path : "No Answer!");
    return 0;
}
