/* A CSV reader. The separator is a comma, a semicolon or a tab, and cells may be quoted. */
#pragma once

#include "common/error.h"
#include "common/text/strings.h"
#include "common/text/text.h"

struct csv_row {
    struct strings cells; /* without the spaces around them */
    long line;
    size_t start; /* an offset in csv.text */
    size_t *ends; /* for each cell, the offset of the separator or line break after it */
};

/* All zero is the empty table. */
struct csv {
    struct csv_row *rows; /* without the empty rows */
    size_t count;
    size_t capacity;
    char separator;
    struct text bytes;             /* the file as it was saved */
    struct text text;              /* the same in UTF-8 */
    const char *declared_encoding; /* borrowed; may be nullptr */
};

/* Release even after failure. */
[[nodiscard]] bool csv_load(struct csv *csv, const char *path, struct error *error);
/* The same from memory, with `encoding` as the declared one; `name` is for messages. */
[[nodiscard]] bool csv_parse(struct csv *csv, const char *name, const char *bytes, size_t count,
                             const char *encoding, struct error *error);
void csv_release(struct csv *csv);

/* Returns "" if `column` is negative or beyond the row. */
const char *csv_get_cell(const struct csv_row *row, int column);
