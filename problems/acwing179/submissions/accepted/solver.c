/* Iterative deepening A* with the Manhattan distance. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 3, CELLS = 9, DEEPEST = 31 };

static const char letters[] = "udlr";
static const int row_steps[] = {-1, 1, 0, 0};
static const int column_steps[] = {0, 0, -1, 1};

struct search {
    int tiles[CELLS]; /* the blank is 0 */
    char path[DEEPEST + 1];
    int bound;
};

static int distance_home(int tile, int cell)
{
    return abs((tile - 1) / SIDE - cell / SIDE) + abs((tile - 1) % SIDE - cell % SIDE);
}

static bool is_solvable(const int tiles[])
{
    int inversions = 0;
    for (int i = 0; i < CELLS; i++)
        for (int k = i + 1; k < CELLS; k++)
            inversions += tiles[k] != 0 && tiles[k] < tiles[i];
    return inversions % 2 == 0;
}

static bool descend(struct search *search, int blank, int previous, int depth, int estimate)
{
    if (depth + estimate > search->bound)
        return false;
    if (estimate == 0) {
        search->path[depth] = '\0';
        return true;
    }
    for (int move = 0; move < 4; move++) {
        int row = blank / SIDE + row_steps[move], column = blank % SIDE + column_steps[move];
        int next = row * SIDE + column;
        if (row < 0 || row >= SIDE || column < 0 || column >= SIDE || next == previous)
            continue;
        int tile = search->tiles[next];
        int change = distance_home(tile, blank) - distance_home(tile, next);
        search->tiles[blank] = tile;
        search->path[depth] = letters[move];
        if (descend(search, next, blank, depth + 1, estimate + change))
            return true;
        search->tiles[next] = tile;
    }
    return false;
}

int main(void)
{
    struct search search = {0};
    int blank = 0, estimate = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        char symbol;
        if (scanf(" %c", &symbol) != 1)
            return 1;
        if (symbol == 'x') {
            blank = cell;
        } else {
            search.tiles[cell] = symbol - '0';
            estimate += distance_home(search.tiles[cell], cell);
        }
    }
    if (!is_solvable(search.tiles)) {
        puts("unsolvable");
        return 0;
    }
    /* Each move changes the estimate by one, so the length has the estimate's parity. */
    for (search.bound = estimate; !descend(&search, blank, -1, 0, estimate);)
        search.bound += 2;
    puts(search.path);
    return 0;
}
