/* Text in aligned columns, for a terminal. Cells are escaped, and padded by their display width. */
#pragma once

#include "common/os/terminal.h"

struct table_cell {
    char *text;
    enum style style;
};

struct table {
    const char *alignment; /* 'l' or 'r' for each column */
    struct table_cell *cells;
    size_t count;
    size_t capacity;
};

/* `headings` has one for each letter of `alignment`, or is nullptr. */
void table_init(struct table *table, const char *alignment, const char *const headings[]);
/* Fills the next cell, row by row. */
void table_add_cell(struct table *table, enum style style, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* The same in the reader's language. The id and the format are as for message_add. */
void table_print_cell(struct table *table, enum style style, const char *id, const char *format,
                      ...) PRINTF_LIKE(4, 5);
void table_write(const struct table *table, FILE *stream, const char *indent);
void table_release(struct table *table);
