#include "puzzle/shape.h"

#include <math.h>
#include <string.h>

#include "puzzle/tiles.h"

/* Parses a side length, and advances `*text` past it and the surrounding spaces. */
static bool read_side(const char **text, int *side)
{
    const char *digits = *text + strspn(*text, " ");
    size_t length = strspn(digits, "0123456789");
    *text = digits + length + strspn(digits + length, " ");
    return tile_parse(digits, length, "0", side) && *side >= MIN_BOARD_SIDE &&
           *side <= MAX_BOARD_SIDE;
}

bool shape_parse(const char *text, struct shape *shape, struct error *error)
{
    const char *cursor = text;
    struct shape parsed = {};
    bool valid = read_side(&cursor, &parsed.rows);
    parsed.columns = parsed.rows;
    if (valid && *cursor) {
        if (string_starts_with(cursor, "×"))
            cursor += strlen("×");
        else if (strchr("xX*,", *cursor))
            cursor++;
        valid = read_side(&cursor, &parsed.columns) && !*cursor;
    }
    if (!valid)
        return fail(error, ERROR_INPUT, "board.bad-size",
                    "'%.60s' is not a size; write rows x columns, each from %d to %d, as in 3x4",
                    text, MIN_BOARD_SIDE, MAX_BOARD_SIDE);
    *shape = parsed;
    return true;
}

struct shape shape_from_cells(long cells)
{
    for (long rows = lround(floor(sqrt((double)cells))); rows >= MIN_INFERRED_SIDE; rows--)
        if (cells % rows == 0 && cells / rows <= MAX_BOARD_SIDE)
            return (struct shape){(int)rows, (int)(cells / rows)};
    return (struct shape){};
}
