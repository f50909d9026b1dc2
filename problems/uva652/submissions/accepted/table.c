/* One breadth-first search from the goal stores, for every board, a move that leads towards it.
 * Each case then only follows those moves. */
#include <stdio.h>
#include <string.h>

enum { ARRIVED = 5 };

typedef struct {
    char tiles[10];
} Board;

static Board queue[181440];
static char towards_goal[362880]; /* a move plus 1, ARRIVED, or 0 for an unsolvable board */

static char *entry(const Board *board)
{
    int rank = 0;
    for (int i = 0; i < 8; i++) {
        int smaller = 0;
        for (int j = i + 1; j < 9; j++)
            smaller += board->tiles[j] < board->tiles[i];
        rank = rank * (9 - i) + smaller;
    }
    return &towards_goal[rank];
}

static int apply(Board *board, int move)
{
    static const int step[4] = {-3, 3, -1, 1};
    int from = (int)strcspn(board->tiles, "x"), to = from + step[move];
    if (to < 0 || to > 8 || (move >= 2 && to / 3 != from / 3))
        return 0;
    board->tiles[from] = board->tiles[to];
    board->tiles[to] = 'x';
    return 1;
}

static void fill_table(void)
{
    queue[0] = (Board){"12345678x"};
    *entry(&queue[0]) = ARRIVED;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int move = 0; move < 4; move++) {
            Board child = queue[head];
            if (apply(&child, move) && !*entry(&child)) {
                *entry(&child) = (char)((move ^ 1) + 1);
                queue[tail++] = child;
            }
        }
}

int main(void)
{
    int cases;
    if (scanf("%d", &cases) != 1)
        return 1;
    fill_table();
    while (cases-- > 0) {
        Board board = {""};
        for (int cell = 0; cell < 9; cell++)
            if (scanf(" %c", &board.tiles[cell]) != 1)
                return 1;
        for (char next; (next = *entry(&board)) && next != ARRIVED; apply(&board, next - 1))
            putchar("udlr"[next - 1]);
        puts(*entry(&board) ? "" : "unsolvable");
        if (cases > 0)
            putchar('\n');
    }
    return 0;
}
