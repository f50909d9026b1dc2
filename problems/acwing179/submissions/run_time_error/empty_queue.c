/* Mistake: breadth-first search assumes that it will meet the goal. On an unsolvable board it
 * takes from an empty queue, and the assertion fails. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

struct node {
    char board[10];
    char letter;
    int parent;
};

static struct node queue[181440];
static char seen[362880];
static int tail;

static void push(struct node node)
{
    int rank = 0;
    for (int i = 0; i < 9; i++) {
        rank *= 9 - i;
        for (int j = i + 1; j < 9; j++)
            rank += node.board[j] < node.board[i];
    }
    if (!seen[rank])
        queue[tail++] = node;
    seen[rank] = 1;
}

static void push_child(int parent, int blank, int cell, char letter)
{
    struct node child = queue[parent];
    child.board[blank] = child.board[cell];
    child.board[cell] = 'x';
    child.letter = letter;
    child.parent = parent;
    push(child);
}

static void print_path(int index)
{
    if (index == 0)
        return;
    print_path(queue[index].parent);
    putchar(queue[index].letter);
}

int main(void)
{
    struct node start = {0};
    for (int cell = 0; cell < 9; cell++)
        if (scanf(" %c", &start.board[cell]) != 1)
            return 1;
    push(start);
    int head = 0;
    while (strcmp(queue[head].board, "12345678x") != 0) {
        int blank = (int)strcspn(queue[head].board, "x");
        if (blank >= 3)
            push_child(head, blank, blank - 3, 'u');
        if (blank < 6)
            push_child(head, blank, blank + 3, 'd');
        if (blank % 3 > 0)
            push_child(head, blank, blank - 1, 'l');
        if (blank % 3 < 2)
            push_child(head, blank, blank + 1, 'r');
        head++;
        assert(head < tail);
    }
    print_path(head);
    putchar('\n');
    return 0;
}
