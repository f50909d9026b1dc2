/* Breadth-first search, a layer at a time. A board is a number in base 9, and a bit for each
 * value of its first eight digits marks those already seen. */
#include <stdio.h>

static const int power[9] = {43046721, 4782969, 531441, 59049, 6561, 729, 81, 9, 1};
static unsigned char seen[43046721 / 8 + 1];
static int queue[181440], tail;

static void push(int board)
{
    int key = board / 9;
    if (seen[key / 8] >> key % 8 & 1)
        return;
    seen[key / 8] |= (unsigned char)(1 << key % 8);
    queue[tail++] = board;
}

static void expand(int board)
{
    int digits[9], blank = 0;
    for (int cell = 8, rest = board; cell >= 0; cell--, rest /= 9) {
        digits[cell] = rest % 9;
        if (digits[cell] == 0)
            blank = cell;
    }
    const int cells[4] = {blank - 3, blank + 3, blank % 3 > 0 ? blank - 1 : -1,
                          blank % 3 < 2 ? blank + 1 : -1};
    for (int i = 0; i < 4; i++)
        if (cells[i] >= 0 && cells[i] < 9)
            push(board + digits[cells[i]] * (power[blank] - power[cells[i]]));
}

static int distance(int start, int goal)
{
    push(start);
    for (int head = 0, depth = 0; head < tail; depth++)
        for (int end = tail; head < end; head++) {
            if (queue[head] == goal)
                return depth;
            expand(queue[head]);
        }
    return -1;
}

int main(void)
{
    int start = 0, goal = 0;
    for (int cell = 0; cell < 9; cell++) {
        char symbol;
        if (scanf(" %c", &symbol) != 1)
            return 1;
        start = start * 9 + (symbol == 'x' ? 0 : symbol - '0');
        goal = goal * 9 + (cell + 1) % 9;
    }
    printf("%d\n", distance(start, goal));
    return 0;
}
