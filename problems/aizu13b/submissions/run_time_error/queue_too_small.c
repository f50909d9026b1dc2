/* Mistake: breadth-first search with room for 180,000 boards where 181,440 are reachable. Its
 * guard aborts on the deepest boards. */
#include <stdio.h>
#include <stdlib.h>

enum { CAPACITY = 180000, SLOTS = 400009 };

static const int place[9] = {100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1};
static int boards[CAPACITY], depths[CAPACITY], table[SLOTS], size;

static void add(int board, int depth)
{
    int slot = board % SLOTS;
    for (; table[slot]; slot = (slot + 1) % SLOTS)
        if (table[slot] == board)
            return;
    if (size == CAPACITY)
        abort();
    table[slot] = boards[size] = board;
    depths[size++] = depth;
}

int main(void)
{
    int start = 0, head = 0;
    for (int tile; scanf("%d", &tile) == 1;)
        start = 10 * start + tile;
    for (add(start, 0); boards[head] != 123456780; head++) {
        int board = boards[head], blank = 0;
        while (board / place[blank] % 10)
            blank++;
        for (int cell = 0; cell < 9; cell++)
            if (abs(cell - blank) == 3 || (abs(cell - blank) == 1 && cell / 3 == blank / 3)) {
                int tile = board / place[cell] % 10;
                add(board + tile * (place[blank] - place[cell]), depths[head] + 1);
            }
    }
    printf("%d\n", depths[head]);
    return 0;
}
