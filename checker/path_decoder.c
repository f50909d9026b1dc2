#include "checker/path_decoder.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { MAX_TILE_DIGITS = 9 };

void path_decoder_init(struct path_decoder *decoder, const struct rules *rules,
                       struct scanner *scanner)
{
    memset(decoder, 0, sizeof *decoder);
    decoder->rules = rules;
    decoder->scanner = scanner;
    decoder->separator = rules_trim_separator(rules);
    memset(decoder->letter_moves, -1, sizeof decoder->letter_moves);
    for (int move = 0; move < MOVE_COUNT; move++) {
        decoder->letter_moves[(unsigned char)rules_get_letter(rules, (enum move)move)] =
            (signed char)move;
        decoder->words[move] = rules_get_move_name(rules, (enum move)move);
    }
}

void path_decoder_ignore_case(struct path_decoder *decoder)
{
    decoder->ignore_case = true;
    for (int byte = 'A'; byte <= 'z'; byte++)
        if (decoder->letter_moves[byte] < 0)
            decoder->letter_moves[byte] = decoder->letter_moves[toggle_letter_case(byte)];
}

void path_decoder_release(struct path_decoder *decoder)
{
    free(decoder->tiles);
    decoder->tiles = NULL;
}

/* One step of FNV-1a. A collision gains a program nothing, since only its first path is judged. */
static void decoder_add_to_checksum(struct path_decoder *decoder, int item)
{
    decoder->checksum = (decoder->checksum ^ (uint64_t)(item + 1)) * UINT64_C(0x100000001b3);
}

static bool decoder_matches(struct path_decoder *decoder, size_t offset, struct span text)
{
    for (size_t i = 0; i < text.length; i++) {
        int byte = scanner_peek(decoder->scanner, offset + i),
            expected = (unsigned char)text.text[i];
        if (byte != expected && !(expected == ' ' && is_answer_spacing(byte)) &&
            !(decoder->ignore_case && toggle_letter_case(byte) == expected))
            return false;
    }
    return text.length > 0;
}

/* Whether an item of a list can end `offset` ahead: "Up" is no move in "Update". */
static bool decoder_is_item_end(struct path_decoder *decoder, size_t offset)
{
    return !decoder->rules->separator[0] || decoder_matches(decoder, offset, decoder->separator) ||
           !continues_word(scanner_peek_text(decoder->scanner, offset));
}

/* Reads one item of a list and returns it, or returns -1 and leaves the scanner where it is. */
typedef int item_reader(struct path_decoder *decoder, int cells);

static int decoder_read_word(struct path_decoder *decoder, int cells)
{
    (void)cells;
    for (int move = 0; move < MOVE_COUNT; move++) {
        struct span word = decoder->words[move];
        if (decoder_matches(decoder, 0, word) && decoder_is_item_end(decoder, word.length)) {
            decoder->scanner->cursor += word.length;
            return move;
        }
    }
    return -1;
}

/* Reads an integer from 1 to `cells` - 1 that does not start a fraction such as "2.5". */
static int decoder_read_number(struct path_decoder *decoder, int cells)
{
    struct scanner *scanner = decoder->scanner;
    size_t length = 0;
    int tile = 0;
    for (; length < MAX_TILE_DIGITS && is_answer_digit(scanner_peek(scanner, length)); length++)
        tile = tile * 10 + (scanner_peek(scanner, length) - '0');
    if (tile == 0 || tile >= cells || !decoder_is_item_end(decoder, length) ||
        (scanner_peek(scanner, length) == '.' &&
         is_answer_digit(scanner_peek(scanner, length + 1))))
        return -1;
    scanner->cursor += length;
    return tile;
}

/* Reads a tile whose name has `length` characters. */
static int decoder_read_name(struct path_decoder *decoder, int cells, size_t length)
{
    int tile = 0;
    if (length == 0 || scanner_peek(decoder->scanner, length - 1) == EOF ||
        !tile_name_parse(decoder->rules, cells, scanner_peek_text(decoder->scanner, 0), length,
                         &tile) ||
        tile == 0 || tile >= cells)
        return -1;
    decoder->scanner->cursor += length;
    return tile;
}

static int decoder_read_tile(struct path_decoder *decoder, int cells)
{
    if (!decoder->rules->tile_names[0])
        return decoder_read_number(decoder, cells);
    size_t length = 0;
    while (length < MAX_TILE_NAME && is_word_byte(scanner_peek(decoder->scanner, length)) &&
           !decoder_matches(decoder, length, decoder->separator))
        length++;
    return decoder_is_item_end(decoder, length) ? decoder_read_name(decoder, cells, length) : -1;
}

/* Reads a tile or the blank in the input format. */
static int decoder_read_cell(struct path_decoder *decoder, int cells)
{
    struct span blank = {decoder->blank.text, strlen(decoder->blank.text)};
    bool packed = rules_pack_tiles(decoder->rules);
    if (decoder_matches(decoder, 0, blank) &&
        (packed || decoder_is_item_end(decoder, blank.length))) {
        decoder->scanner->cursor += blank.length;
        return 0;
    }
    return packed ? decoder_read_name(decoder, cells, 1) : decoder_read_tile(decoder, cells);
}

/* Returns the byte length of the spacing, punctuation or separator at the scanner, or 0. */
static size_t decoder_measure_separator(struct path_decoder *decoder)
{
    int byte = scanner_peek(decoder->scanner, 0);
    if (is_answer_spacing(byte) || (decoder->rules->path == PATH_BOARDS && byte > 0 &&
                                    strchr(decoder->rules->tile_separator, byte)))
        return 1;
    if (decoder_matches(decoder, 0, decoder->separator))
        return decoder->separator.length;
    return measure_punctuation(scanner_peek_text(decoder->scanner, 0));
}

/* Skips separators and reads the next item. Returns -1 at the end of the list, with the separators
 * consumed. If `read_item` is NULL, the list ends here. */
static int decoder_read_item(struct path_decoder *decoder, item_reader *read_item, int cells)
{
    struct scanner *scanner = decoder->scanner;
    size_t after_spacing = SIZE_MAX;
    for (;;) {
        if (is_answer_spacing(scanner_peek_back(scanner)))
            after_spacing = scanner_tell(scanner);
        int item = read_item ? read_item(decoder, cells) : -1;
        if (item >= 0) {
            decoder_add_to_checksum(decoder, item);
            return item;
        }
        size_t length = decoder_measure_separator(decoder);
        if (length == 0)
            break;
        scanner->cursor += length;
        decoder->line_ended = decoder->limits.one_line && scanner_peek_back(scanner) == '\n';
        if (decoder->line_ended)
            return -1;
    }
    if (after_spacing != SIZE_MAX && decoder->limits.leave_opening)
        scanner_seek(scanner, after_spacing);
    return -1;
}

static void decode_letters(struct path_decoder *decoder, struct replay *replay)
{
    struct scanner *scanner = decoder->scanner;
    for (int move; (move = path_decoder_get_move(decoder, scanner_peek(scanner, 0))) >= 0;) {
        decoder_add_to_checksum(decoder, move);
        if (replay)
            replay_move(replay, (enum move)move);
        scanner->cursor++;
    }
}

static void decode_words_or_tiles(struct path_decoder *decoder, int cells, struct replay *replay)
{
    bool is_words = decoder->rules->path == PATH_WORDS;
    item_reader *read_item = is_words ? decoder_read_word : decoder_read_tile;
    for (long moves = 0;; moves++) {
        int item = decoder_read_item(decoder, moves == decoder->limits.max_moves ? NULL : read_item,
                                     cells);
        if (item < 0)
            return;
        if (replay && is_words)
            replay_move(replay, (enum move)item);
        else if (replay)
            replay_tile(replay, item);
    }
}

/* Reads a board, with its size line, into decoder->tiles. MISMATCH_PATH: there is none. */
static enum mismatch decoder_read_board(struct path_decoder *decoder, const struct board *start)
{
    enum size_line size = decoder->rules->size;
    int sides[] = {start->rows, start->columns}, cells = board_count_cells(start);
    int side_count = size == SIZE_LINE_NONE ? 0 : size == SIZE_LINE_SIDE ? 1 : 2;
    for (int i = 0; i < side_count; i++) {
        int side = decoder_read_item(decoder, decoder_read_number, cells + 1);
        if (side != sides[i])
            return i == 0 && side < 0 ? MISMATCH_PATH : MISMATCH_BOARD;
    }
    for (int cell = 0; cell < cells; cell++) {
        int tile = decoder_read_item(decoder, decoder_read_cell, cells);
        if (tile < 0)
            return side_count + cell == 0 ? MISMATCH_PATH : MISMATCH_BOARD;
        decoder->tiles[cell] = tile;
    }
    return MISMATCH_NONE;
}

static enum mismatch decode_boards(struct path_decoder *decoder, const struct board *start,
                                   struct replay *replay)
{
    size_t cells = (size_t)board_count_cells(start);
    decoder->blank = tile_get_name(decoder->rules, (int)cells, 0);
    RESERVE(int, decoder->tiles, decoder->tile_capacity, cells);
    enum mismatch mismatch = decoder_read_board(decoder, start);
    if (mismatch != MISMATCH_NONE)
        return mismatch;
    if (memcmp(decoder->tiles, start->tiles, cells * sizeof *start->tiles) != 0)
        return MISMATCH_FIRST_BOARD;

    for (decoder->boards_read = 1; decoder->boards_read - 1 != decoder->limits.max_moves;
         decoder->boards_read++) {
        size_t board_start = scanner_tell(decoder->scanner);
        uint64_t checksum = decoder->checksum;
        mismatch = decoder_read_board(decoder, start);
        if (mismatch == MISMATCH_PATH)
            return MISMATCH_NONE;
        if (mismatch != MISMATCH_NONE && !decoder->rules->ignore_other_text)
            return mismatch;
        if (mismatch != MISMATCH_NONE) {
            /* Numbers that make no board, as in "4 boards in 2 ms", are other text. */
            scanner_seek(decoder->scanner, board_start);
            decoder->checksum = checksum;
            break;
        }
        if (replay)
            replay_board(replay, decoder->tiles);
    }
    decoder_read_item(decoder, NULL, 0);
    return MISMATCH_NONE;
}

enum mismatch path_decode(struct path_decoder *decoder, const struct board *start,
                          struct path_limits limits, struct replay *replay)
{
    decoder->limits = limits;
    decoder->line_ended = false;
    decoder->checksum = 0;
    decoder->boards_read = 0;
    if (decoder->rules->path == PATH_BOARDS)
        return decode_boards(decoder, start, replay);
    if (decoder->rules->path == PATH_LETTERS)
        decode_letters(decoder, replay);
    else
        decode_words_or_tiles(decoder, board_count_cells(start), replay);
    return MISMATCH_NONE;
}
