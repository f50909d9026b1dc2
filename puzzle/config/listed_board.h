/* A board that is listed in puzzle.yaml: the goal, or one of a group's `boards`. */
#pragma once

#include "puzzle/rules.h"
#include "puzzle/shape.h"

/* Parses spaced or packed tiles with the problem's tile names. `_` is always the blank, as are x
 * and 0 if the tiles are numbers. The error has no position. `board` is set only on success. */
[[nodiscard]] bool listed_board_parse(const struct rules *rules, const char *text,
                                      struct shape shape, struct board *board, struct error *error);

/* Appends the board in a form that listed_board_parse reads, and that YAML takes without quotes. */
void listed_board_add(struct text *text, const struct rules *rules, const struct board *board);
