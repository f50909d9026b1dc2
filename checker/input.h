/* Test files, read with the standard library alone. */
#ifndef CHECKER_INPUT_H
#define CHECKER_INPUT_H

#include <stdio.h>

#include "puzzle/cases.h"

enum { MAX_INPUT_BYTES = 1 << 30 };

/* Appends the cases in `file` to `cases`, which the caller releases even on failure. Checks the
 * constraints that need no search: solvability, and the Manhattan distance against the limits. */
NODISCARD bool input_read(const struct rules *rules, enum read_mode mode, const char *name,
                          FILE *file, struct case_list *cases, struct error *error);

#endif
