/* How a problem writes its tiles and its blank: as numbers, or by the names in board.tiles. Tile 0
 * is the blank, and `cells` is the size of the board that the tile is on. */
#ifndef PUZZLE_TILE_NAMES_H
#define PUZZLE_TILE_NAMES_H

#include "common/error.h"
#include "puzzle/rules.h"

/* The value of board.blank that stands for the number of cells. */
#define BLANK_IS_CELLS "{cells}"

struct tile_text {
    char text[16];
};

struct tile_text tile_get_name(const struct rules *rules, int cells, int tile);
void tile_name_add(struct text *text, const struct rules *rules, int cells, int tile);
/* False if the word is neither the blank nor a tile. A number may be too large for the board. */
bool tile_name_parse(const struct rules *rules, int cells, const char *word, size_t length,
                     int *tile);
/* Whether every tile and the blank of such a board is one character. */
bool tile_names_can_be_packed(const struct rules *rules, int cells);

/* Like tiles_check, with the tiles' names in the error. */
NODISCARD bool tile_names_check(const struct rules *rules, const int *tiles, int rows, int columns,
                                int *bad_cell, struct error *error);
/* Sets an error without a position for a `word` that tile_name_parse rejects. Returns false. */
NODISCARD bool fail_unknown_tile(struct error *error, const struct rules *rules, int cells,
                                 const char *word, size_t length);

/* Appends the board as a right-aligned grid. Each row starts with `indent` and ends its line. */
void rules_add_board_grid(struct text *text, const struct rules *rules, const struct board *board,
                          const char *indent);

#endif
