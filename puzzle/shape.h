/* The size of a board. Errors have no position; the caller adds it. */
#pragma once

#include "common/error.h"

/* A single row or column is never inferred, since every line of tiles could be one. */
constexpr int MIN_INFERRED_SIDE = 2;

/* All zero is a size that is not known, and is to be inferred. */
struct shape {
    int rows;
    int columns;
};

static inline bool shape_equals(struct shape a, struct shape b)
{
    return a.rows == b.rows && a.columns == b.columns;
}

/* Parses "3x4", or "4" for a square. */
[[nodiscard]] bool shape_parse(const char *text, struct shape *shape, struct error *error);

/* Returns the most nearly square shape of `cells` cells with rows <= columns, or all zero. */
struct shape shape_from_cells(long cells);
