/* Explains how to fix a file that differs from the exact format only in its spacing. */
#ifndef PUZZLE_SPACING_H
#define PUZZLE_SPACING_H

#include "common/error.h"

/* Fails, describing the first difference, unless `bytes` equals `expected`. `separator` is the text
 * between the tiles in `expected`. */
NODISCARD bool spacing_check(const char *name, const char *bytes, size_t count,
                             const struct text *expected, const char *separator,
                             struct error *error);

#endif
