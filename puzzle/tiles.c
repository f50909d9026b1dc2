#include "puzzle/tiles.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

bool tile_parse(const char *word, size_t length, const char *blank, int *tile)
{
    *tile = 0;
    if (length > 0 && word[0] == blank[0] && length == strlen(blank) &&
        memcmp(word, blank, length) == 0)
        return true;
    if (length == 0 || length > 9)
        return false;
    for (size_t i = 0; i < length; i++) {
        if (word[i] < '0' || word[i] > '9')
            return false;
        *tile = *tile * 10 + (word[i] - '0');
    }
    return true;
}

/* A fast path without allocation: true only for a valid board of fewer than 64 cells. */
static bool tiles_are_small_permutation(const int *tiles, int cells)
{
    if (cells >= 64)
        return false;
    uint64_t seen = 0;
    for (int cell = 0; cell < cells; cell++)
        seen |= UINT64_C(1) << (tiles[cell] < cells ? tiles[cell] : cells);
    return seen == (UINT64_C(1) << cells) - 1;
}

bool tiles_check(const int *tiles, int rows, int columns, int *bad_cell, struct error *error)
{
    int cells = rows * columns;
    if (tiles_are_small_permutation(tiles, cells))
        return true;

    bool *seen = ALLOCATE(bool, cells);
    *bad_cell = -1;
    for (int cell = 0; cell < cells; cell++) {
        if (tiles[cell] < cells && !seen[tiles[cell]])
            seen[tiles[cell]] = true;
        else if (*bad_cell < 0)
            *bad_cell = cell;
    }
    int missing = 0;
    while (missing < cells && seen[missing])
        missing++;
    free(seen);
    if (*bad_cell < 0)
        return true;

    struct message message = MESSAGE_EMPTY;
    int tile = tiles[*bad_cell];
    if (tile >= cells)
        message_add(&message, "tile.too-large", "a %dx%d board has no tile %d", rows, columns,
                    tile);
    else if (tile == 0)
        message_add(&message, "tile.repeated-blank", "the blank appears twice");
    else
        message_add(&message, "tile.repeated", "tile %d appears twice", tile);
    if (missing == 0)
        message_add(&message, "tile.missing-blank", ", and the blank is missing");
    else
        message_add(&message, "tile.missing", ", and tile %d is missing", missing);
    error_set_message(error, ERROR_INPUT, &message);
    message_release(&message);
    return false;
}

bool fail_not_a_tile(struct error *error, const char *word, size_t length, const char *blank)
{
    struct text quoted = TEXT_EMPTY;
    text_add_quoted(&quoted, word, length, MAX_QUOTED_WORD);
    fail(error, ERROR_INPUT, "tile.not-a-number",
         "%s is not a tile; write a number, or %s for the blank", quoted.data, blank);
    text_release(&quoted);
    return false;
}

bool fail_tile_count(struct error *error, long found, int rows, int columns, bool grid)
{
    if (grid)
        return fail(error, ERROR_INPUT, "tile.row-count",
                    "found %ld {tile|tiles}, but a row of a %dx%d board has %d", found, rows,
                    columns, columns);
    return fail(error, ERROR_INPUT, "tile.board-count",
                "found %ld {tile|tiles}, but a %dx%d board has %d, counting the blank", found, rows,
                columns, rows * columns);
}
