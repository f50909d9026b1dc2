#include "tests/support/naive_puzzle.h"

#include <string.h>

static int encode_tiles(const struct tiles *tiles)
{
    int code = 0;
    for (int i = 0; i < CELLS; i++)
        code = code * CELLS + tiles->cells[i];
    return code;
}

bool naive_move(const struct naive_puzzle *puzzle, struct tiles *tiles, int move)
{
    int blank = 0, width = puzzle->columns;
    while (blank < CELLS - 1 && tiles->cells[blank])
        blank++;
    int row = blank / width + (move == 1) - (move == 0);
    int column = blank % width + (move == 3) - (move == 2);
    if (row < 0 || row >= CELLS / width || column < 0 || column >= width)
        return false;
    tiles->cells[blank] = tiles->cells[row * width + column];
    tiles->cells[row * width + column] = 0;
    return true;
}

static void relax_distance(struct naive_puzzle *puzzle, struct tiles tiles, int distance)
{
    if (puzzle->distance[encode_tiles(&tiles)] <= distance)
        return;
    puzzle->distance[encode_tiles(&tiles)] = (unsigned char)distance;
    for (int move = 0; move < 4; move++) {
        struct tiles next = tiles;
        if (naive_move(puzzle, &next, move))
            relax_distance(puzzle, next, distance + 1);
    }
}

void naive_compute_distances(struct naive_puzzle *puzzle)
{
    memset(puzzle->distance, UNREACHABLE, CODE_COUNT);
    relax_distance(puzzle, puzzle->goal, 0);
}

int naive_get_distance(const struct naive_puzzle *puzzle, const struct tiles *tiles)
{
    return puzzle->distance[encode_tiles(tiles)];
}
