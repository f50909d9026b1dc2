/* Parsing and checking tiles, for every reader of boards. */
#ifndef PUZZLE_TILES_H
#define PUZZLE_TILES_H

#include "common/error.h"
#include "puzzle/board.h"

enum {
    MAX_QUOTED_WORD = 24,  /* characters, in an error message */
    MAX_PACKED_CELLS = 10, /* each tile is then one digit */
    MAX_CASES = 4000000    /* in one file */
};

/* Parses `blank` as 0, and a word of up to nine digits as its number. False for any other word. */
bool tile_parse(const char *word, size_t length, const char *blank, int *tile);

/* Checks that `tiles` is a permutation of 0 to rows * columns - 1. On failure `*bad_cell` is the
 * first cell with a wrong tile, and the error has no position. */
NODISCARD bool tiles_check(const int *tiles, int rows, int columns, int *bad_cell,
                           struct error *error);

/* Both set an error without a position, and return false. */
NODISCARD bool fail_not_a_tile(struct error *error, const char *word, size_t length,
                               const char *blank);
NODISCARD bool fail_tile_count(struct error *error, long found, int rows, int columns, bool grid);

#endif
