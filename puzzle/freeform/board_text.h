/* Parses boards in free form, without a problem's input format: see docs/reference/boards.md. */
#pragma once

#include "common/error.h"
#include "puzzle/board.h"
#include "puzzle/shape.h"

/* Parses one board: spaced or packed, with any blank, its rows separated by '/', ';', brackets,
 * line breaks or nothing. The error has no position. `board` is set only on success. */
[[nodiscard]] bool board_parse(const char *text, struct shape shape, struct board *board,
                               struct error *error);
/* The same, but also accepts a problem's own symbol for the blank. */
[[nodiscard]] bool board_parse_with_blank(const char *text, const char *blank, struct shape shape,
                                          struct board *board, struct error *error);

/* The boards of a file. They share one array of tiles, so none is released by itself. Sizes differ
 * only where the file has a size line before each board. All zero is the empty list. */
struct board_list {
    struct board *items;
    long *lines; /* the first line of each board */
    size_t count;
    int *tiles;
};

constexpr int BOARD_FILE_MAX_BYTES = 256 << 20;

/* Fills the empty list with at least one board, from bytes that text_add_decoded accepts.
 * `name` is for messages. The caller releases the list either way. */
[[nodiscard]] bool board_list_parse(struct board_list *boards, const char *name, const char *bytes,
                                    size_t count, struct shape shape, struct error *error);
/* The same from a file; nullptr and "-" are standard input. */
[[nodiscard]] bool board_list_load(struct board_list *boards, const char *path, struct shape shape,
                                   struct error *error);
void board_list_release(struct board_list *boards);
