/* Starter code for the problem searchlab: breadth-first search on the 15-puzzle. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, CELLS = SIDE * SIDE, MAX_NODES = 20000000, BUCKET_BITS = 21 };

/* A board is one number, with four bits for each cell. 0 is the blank. */
static const uint64_t GOAL = 0x0fedcba987654321;

static int tile_at(uint64_t board, int cell)
{
    return (int)(board >> (4 * cell) & 15);
}

/* The board after the blank moves in a direction of "udlr", or 0 at the edge. */
static uint64_t after_move(uint64_t board, char move)
{
    int blank = 0;
    while (tile_at(board, blank) != 0)
        blank++;
    int row = blank / SIDE + (move == 'd') - (move == 'u');
    int column = blank % SIDE + (move == 'r') - (move == 'l');
    if (row < 0 || row >= SIDE || column < 0 || column >= SIDE)
        return 0;
    int cell = row * SIDE + column;
    uint64_t tile = (uint64_t)tile_at(board, cell);
    return board - (tile << (4 * cell)) + (tile << (4 * blank));
}

/* The boards met so far, numbered from 1, each with the best way to it. */
static struct node {
    uint64_t board;
    int parent;
    int next_in_bucket;
    short g; /* the moves from the start, or -1 in a new node */
    char move;
} nodes[MAX_NODES];
static int node_count;
static int buckets[1 << BUCKET_BITS];

/* The node of a board, added if it is new. */
static int node_of(uint64_t board)
{
    int *bucket = &buckets[board * 0x9e3779b97f4a7c15 >> (64 - BUCKET_BITS)];
    for (int node = *bucket; node != 0; node = nodes[node].next_in_bucket)
        if (nodes[node].board == board)
            return node;
    if (++node_count == MAX_NODES) {
        fputs("too many nodes\n", stderr);
        exit(1);
    }
    nodes[node_count] = (struct node){.board = board, .next_in_bucket = *bucket, .g = -1};
    return *bucket = node_count;
}

/* The frontier: first in, first out. A* needs the node with the least f instead. */
static int frontier[MAX_NODES], frontier_start, frontier_end;

static void push(int node)
{
    frontier[frontier_end++] = node;
}

static int pop(void)
{
    return frontier[frontier_start++];
}

/* Returns the goal's node. */
static int search(uint64_t start)
{
    memset(buckets, 0, sizeof buckets);
    node_count = frontier_start = frontier_end = 0;
    int node = node_of(start);
    nodes[node].g = 0;
    push(node);
    while (nodes[node = pop()].board != GOAL) {
        for (const char *move = "udlr"; *move; move++) {
            uint64_t board = after_move(nodes[node].board, *move);
            if (board == 0)
                continue;
            int child = node_of(board);
            if (nodes[child].g >= 0)
                continue;
            nodes[child].parent = node;
            nodes[child].move = *move;
            nodes[child].g = (short)(nodes[node].g + 1);
            push(child);
        }
    }
    return node;
}

static void print_path(int node)
{
    if (nodes[node].parent != 0) {
        print_path(nodes[node].parent);
        putchar(nodes[node].move);
    }
}

int main(void)
{
    for (;;) {
        uint64_t start = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            char word[8];
            if (scanf("%7s", word) != 1)
                return 0;
            start |= (uint64_t)strtol(word, NULL, 10) << (4 * cell); /* x reads as 0 */
        }
        print_path(search(start));
        putchar('\n');
    }
}
