/* Splits free-form text into rows of tiles, dropping punctuation, comments and titles. A row is a
 * line, or the part of one up to a '/', a ';' or a closing bracket; it may hold a whole board. */
#pragma once

#include "common/text/text.h"
#include "puzzle/shape.h"

/* Changes UTF-8 in place. Line ends become LF. Full-width forms, unusual spaces, and other
 * scripts' commas, quotes and brackets become their ASCII counterparts. */
void text_normalise(struct text *text);

/* Whether ';', '|' and closing brackets end rows or only separate tiles. The first one on a line
 * decides: it ends a row if more than one word came before it. */
enum closers { CLOSERS_UNDECIDED, CLOSERS_END_ROWS, CLOSERS_SEPARATE_TILES };

/* A position in normalised text. To look ahead, read from a copy. */
struct row_scanner {
    const char *cursor;
    const char *end;
    long line;
    enum closers closers;
    bool in_brackets;
    const char *blank;
    bool unpack; /* read "123" as three tiles, if the row is short enough to be packed */
    unsigned char kinds[256];
};

/* All zero is ready for use. */
struct input_row {
    int *tiles;
    size_t count;
    size_t capacity;
    long line;
    const char *text;
    size_t length;
    size_t word_count;
    const char *bad_word; /* the first that is no tile, or nullptr */
    size_t bad_length;
};

/* `blank` stands for the blank, besides x, X, 0 and _. */
void row_scanner_init(struct row_scanner *scanner, const struct text *input, const char *blank);
/* Skips the leading lines that could not be a mistyped board. */
void row_scanner_skip_titles(struct row_scanner *scanner);
/* False when no row is left. */
bool row_scanner_read(struct row_scanner *scanner, struct input_row *row);

/* Whether the row could be a size line: "3", "3 4" or "3x4". */
bool input_row_parse_size(const struct input_row *row, struct shape *shape);
bool input_row_parse_number(const struct input_row *row, int *number);
void input_row_release(struct input_row *row);
