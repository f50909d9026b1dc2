/* Mistake: when the search fails, nothing is printed. The method is depth-first search with the
 * bound fixed at 31, which is enough for any solvable board. */
#include <stdio.h>
#include <stdlib.h>

struct state {
    char tiles[9];
    int blank;
};

static char path[32];

static void search(struct state state, int depth, int forbidden)
{
    int needed = 0;
    for (int cell = 0; cell < 9; cell++)
        if (cell != state.blank) {
            div_t at = div(cell, 3), home = div(state.tiles[cell] - '1', 3);
            needed += abs(at.quot - home.quot) + abs(at.rem - home.rem);
        }
    if (needed == 0) {
        printf("%.*s\n", depth, path);
        exit(0);
    }
    for (int move = 0; move < 4 && depth + needed <= 31; move++) {
        int row = state.blank / 3 + (move == 1) - (move == 0);
        int column = state.blank % 3 + (move == 3) - (move == 2);
        if (move == forbidden || row < 0 || row > 2 || column < 0 || column > 2)
            continue;
        struct state child = state;
        child.blank = row * 3 + column;
        child.tiles[state.blank] = state.tiles[child.blank];
        path[depth] = "udlr"[move];
        search(child, depth + 1, move ^ 1);
    }
}

int main(void)
{
    struct state start = {0};
    for (int cell = 0; cell < 9 && scanf(" %c", &start.tiles[cell]) == 1; cell++)
        if (start.tiles[cell] == 'x')
            start.blank = cell;
    search(start, 0, -1);
    return 0;
}
