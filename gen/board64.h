/* A board of up to 16 cells in one word: four bits a cell, the first cell lowest. */
#pragma once

#include <stdint.h>

#include "puzzle/board.h"

constexpr int BOARD64_MAX_CELLS = 16;

static inline int board64_get_tile(uint64_t packed, int cell)
{
    return (int)(packed >> (4 * cell) & 15);
}

static inline int board64_find_blank(uint64_t packed)
{
    int cell = 0;
    while (board64_get_tile(packed, cell) != 0)
        cell++;
    return cell;
}

/* Returns the board with the blank moved from the cell `blank` to the cell `target`. */
static inline uint64_t board64_slide(uint64_t packed, int blank, int target)
{
    uint64_t tile = (uint64_t)board64_get_tile(packed, target);
    return packed ^ tile << (4 * target) ^ tile << (4 * blank);
}

static inline uint64_t board64_from_board(const struct board *board)
{
    uint64_t packed = 0;
    for (int cell = 0; cell < board_count_cells(board); cell++)
        packed |= (uint64_t)board->tiles[cell] << (4 * cell);
    return packed;
}
