#include "puzzle/tile_names.h"

#include <stdio.h>
#include <string.h>

#include "puzzle/tiles.h"

/* Returns the name after `name` in rules->tile_names, or the end of the string. */
static const char *tile_names_skip(const char *name)
{
    name += strcspn(name, " ");
    return *name ? name + 1 : name;
}

static bool tile_names_blank_is_cells(const struct rules *rules)
{
    return rules->blank[0] == '{' && strcmp(rules->blank, BLANK_IS_CELLS) == 0;
}

struct tile_text tile_get_name(const struct rules *rules, int cells, int tile)
{
    struct tile_text name;
    if (tile == 0 && !tile_names_blank_is_cells(rules)) {
        snprintf(name.text, sizeof name.text, "%s", rules->blank);
    } else if (tile == 0 || !rules->tile_names[0]) {
        snprintf(name.text, sizeof name.text, "%d", tile == 0 ? cells : tile);
    } else {
        const char *cursor = rules->tile_names;
        for (; tile > 1; tile--)
            cursor = tile_names_skip(cursor);
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(cursor, " "), cursor);
    }
    return name;
}

void tile_name_add(struct text *text, const struct rules *rules, int cells, int tile)
{
    if (tile != 0 && !rules->tile_names[0]) {
        text_add_number(text, tile); /* much faster than snprintf, on a million tiles */
        return;
    }
    struct tile_text name = tile_get_name(rules, cells, tile);
    text_add(text, name.text);
}

static bool tile_names_find(const struct rules *rules, const char *word, size_t length, int *tile)
{
    *tile = 0;
    if (length == strlen(rules->blank) && memcmp(word, rules->blank, length) == 0)
        return true;
    for (const char *name = rules->tile_names; *name; name = tile_names_skip(name)) {
        ++*tile;
        if (strcspn(name, " ") == length && memcmp(word, name, length) == 0)
            return true;
    }
    return false;
}

bool tile_name_parse(const struct rules *rules, int cells, const char *word, size_t length,
                     int *tile)
{
    if (rules->tile_names[0])
        return tile_names_find(rules, word, length, tile);
    if (!tile_names_blank_is_cells(rules))
        return tile_parse(word, length, rules->blank, tile) &&
               (*tile != 0 || word[0] == rules->blank[0]);
    if (!tile_parse(word, length, "0", tile) || *tile == 0)
        return false;
    if (*tile == cells)
        *tile = 0;
    return true;
}

bool tile_names_can_be_packed(const struct rules *rules, int cells)
{
    for (int tile = 0; tile < cells; tile++) {
        struct tile_text name = tile_get_name(rules, cells, tile);
        if (name.text[1] != '\0')
            return false;
    }
    return true;
}

static bool tiles_contain(const int *tiles, int cells, int tile)
{
    for (int cell = 0; cell < cells; cell++)
        if (tiles[cell] == tile)
            return true;
    return false;
}

bool tile_names_check(const struct rules *rules, const int *tiles, int rows, int columns,
                      int *bad_cell, struct error *error)
{
    if (tiles_check(tiles, rows, columns, bad_cell, error))
        return true;
    if (!rules->tile_names[0])
        return false;
    int cells = rows * columns, missing = 0;
    while (tiles_contain(tiles, cells, missing))
        missing++;
    struct tile_text bad = tile_get_name(rules, cells, tiles[*bad_cell]);
    struct tile_text absent = tile_get_name(rules, cells, missing);
    if (tiles[*bad_cell] >= cells)
        return fail(error, ERROR_INPUT, "tile.name-too-large", "a %dx%d board has no tile %s", rows,
                    columns, bad.text);
    return fail(error, ERROR_INPUT, "tile.repeated-name",
                "tile %s appears twice, and tile %s is missing", bad.text, absent.text);
}

bool fail_unknown_tile(struct error *error, const struct rules *rules, int cells, const char *word,
                       size_t length)
{
    struct tile_text blank = tile_get_name(rules, cells, 0);
    if (!rules->tile_names[0])
        return fail_not_a_tile(error, word, length, blank.text);
    struct text quoted = TEXT_EMPTY;
    text_add_quoted(&quoted, word, length, MAX_QUOTED_WORD);
    fail(error, ERROR_INPUT, "tile.not-a-name",
         "%s is not a tile; write a name from board.tiles, or %s for the blank", quoted.data,
         blank.text);
    text_release(&quoted);
    return false;
}

void rules_add_board_grid(struct text *text, const struct rules *rules, const struct board *board,
                          const char *indent)
{
    int cells = board_count_cells(board), width = 0;
    for (int tile = 0; tile < cells; tile++) {
        struct tile_text name = tile_get_name(rules, cells, tile);
        if ((int)strlen(name.text) > width)
            width = (int)strlen(name.text);
    }
    for (int cell = 0; cell < cells; cell++) {
        struct tile_text name = tile_get_name(rules, cells, board->tiles[cell]);
        text_printf(text, "%s%*s%s", cell % board->columns == 0 ? indent : " ", width, name.text,
                    (cell + 1) % board->columns == 0 ? "\n" : "");
    }
}
