#include "puzzle/config/listed_board.h"

#include <ctype.h>
#include <string.h>

#include "common/cleanup.h"
#include "puzzle/freeform/board_text.h"
#include "puzzle/tile_names.h"

#define TILE_SEPARATORS " \t,"
#define ROW_SEPARATORS "/;\n"

static size_t measure_word(const char *text)
{
    return strcspn(text, TILE_SEPARATORS ROW_SEPARATORS);
}

static bool add_as_number(const struct rules *rules, const char *word, size_t length,
                          struct text *numbers)
{
    int tile = 0;
    if (!(length == 1 && *word == '_') && !tile_name_parse(rules, 0, word, length, &tile))
        return false;
    text_printf(numbers, "%d ", tile);
    return true;
}

/* Appends `text` to `numbers` with tile names replaced. An unknown word is read as packed tiles. */
[[nodiscard]] static bool replace_names(const struct rules *rules, const char *text,
                                        struct text *numbers, struct error *error)
{
    for (const char *word = text; *word;) {
        size_t length = measure_word(word);
        if (length == 0) {
            text_add_char(numbers, *word++);
            continue;
        }
        bool is_name = add_as_number(rules, word, length, numbers);
        for (size_t i = 0; !is_name && i < length; i++)
            if (!add_as_number(rules, word + i, 1, numbers))
                return fail_unknown_tile(error, rules, 0, word, length);
        word += length;
    }
    return true;
}

/* The number of tiles in the text, for a board whose size is not given. */
static int count_tiles(const char *text)
{
    int words = 0, characters = 0;
    for (const char *word = text; *word; word++) {
        bool in_word = !strchr(TILE_SEPARATORS ROW_SEPARATORS, *word);
        characters += in_word;
        words += in_word && strchr(TILE_SEPARATORS ROW_SEPARATORS, word[1]) != nullptr;
    }
    return words == 1 ? characters : words;
}

bool listed_board_parse(const struct rules *rules, const char *text, struct shape shape,
                        struct board *board, struct error *error)
{
    if (!rules->tile_names[0]) {
        int cells = shape.rows > 0 ? shape.rows * shape.columns : count_tiles(text);
        struct tile_text blank = tile_get_name(rules, cells, 0);
        return board_parse_with_blank(text, blank.text, shape, board, error);
    }
    CLEANUP(text_release) struct text numbers = {};
    return replace_names(rules, text, &numbers, error) &&
           (board_parse(text_get_string(&numbers), shape, board, error) ||
            fail_within(error, "numbering board.tiles from 1"));
}

void listed_board_add(struct text *text, const struct rules *rules, const struct board *board)
{
    bool plain_blank = isalnum((unsigned char)rules->blank[0]) && !rules->blank[1];
    for (int cell = 0; cell < board_count_cells(board); cell++) {
        if (cell > 0)
            text_add_char(text, ' ');
        if (board->tiles[cell] != 0 || plain_blank)
            tile_name_add(text, rules, board_count_cells(board), board->tiles[cell]);
        else
            text_add_char(text, rules->tile_names[0] ? '_' : 'x');
    }
}
