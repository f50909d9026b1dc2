/* A problem's input files, read and written. */
#ifndef PUZZLE_CASES_H
#define PUZZLE_CASES_H

#include "common/error.h"
#include "puzzle/rules.h"

struct puzzle_case {
    struct board start;
    struct board goal;
    long line; /* its first line in the file; 0 if it was not read from a file */
};

/* All zero is the empty list. */
struct case_list {
    struct puzzle_case *items;
    size_t count;
    size_t capacity;
};

/* Copies both boards. */
void case_list_add(struct case_list *cases, const struct board *start, const struct board *goal,
                   long line);
void case_list_release(struct case_list *cases);

enum read_mode {
    READ_LENIENT, /* any spacing and line ends, and a byte-order mark */
    READ_EXACT    /* only the bytes that cases_write gives; the error says what to change */
};

/* Appends a file's cases to `cases`, which the caller releases even on failure. `name` is for
 * messages. Checks the format, the sizes and the number of cases, but not solvability or depth. */
NODISCARD bool cases_read(const struct rules *rules, enum read_mode mode, const char *name,
                          const char *bytes, size_t count, struct case_list *cases,
                          struct error *error);
void cases_write(const struct rules *rules, const struct case_list *cases, struct text *file);
/* Appends one board in the input format: its size line, if any, its tiles and a line break. */
void cases_write_board(const struct rules *rules, const struct board *board, struct text *file);

#endif
