#include "puzzle/freeform/row_scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/memory.h"
#include "common/text/encoding.h"
#include "puzzle/tiles.h"

enum byte_kind {
    KIND_WORD,
    KIND_SEPARATOR,
    KIND_OPENER,
    KIND_CLOSER,
    KIND_SLASH,
    KIND_COMMENT,
    KIND_LINE_END
};

/* Returns the ASCII equivalent of `character` in a free-form board, or 0. */
static char character_to_ascii(utf8proc_int32_t character)
{
    /* Compatibility forms, such as full-width digits, decompose into the usual character. Other
     * digits, such as superscripts, do too, but they are not how anybody writes a tile. */
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->decomp_type == UTF8PROC_DECOMP_TYPE_WIDE ||
        property->decomp_type == UTF8PROC_DECOMP_TYPE_NARROW)
        utf8proc_decompose_char(character, &character, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT,
                                nullptr);
    if (character < 0x80)
        return (char)character;
    if (character == L'×')
        return 'x';
    if (character == L'、' || character == L'。')
        return ',';
    /* Unicode counts these quotes as brackets. */
    if ((character >= L'「' && character <= L'』') || character == L'‚' || character == L'„')
        return '"';
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_ZS: /* spaces */
    case UTF8PROC_CATEGORY_CF: /* invisible marks */
        return ' ';
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return '\n';
    case UTF8PROC_CATEGORY_PI:
    case UTF8PROC_CATEGORY_PF:
        return '"';
    case UTF8PROC_CATEGORY_PS:
        return '[';
    case UTF8PROC_CATEGORY_PE:
        return ']';
    default:
        return 0;
    }
}

void text_normalise(struct text *text)
{
    if (text->length == 0)
        return;
    char *data = text->data;
    size_t ascii_length =
        count_ascii_prefix(data, text->length); /* most files have nothing to change */
    const char *carriage_return = memchr(data, '\r', ascii_length);
    size_t write_offset = carriage_return ? (size_t)(carriage_return - data) : ascii_length;
    for (size_t offset = write_offset, end = text->length; offset < end;) {
        size_t length = 1;
        char byte = data[offset];
        if (byte == '\r') {
            length += data[offset + 1] == '\n';
            byte = '\n';
        } else if ((unsigned char)byte >= 0xc0) {
            utf8proc_int32_t character;
            utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)data + offset,
                                                     (utf8proc_ssize_t)(end - offset), &character);
            if (size > 0 && character_to_ascii(character)) {
                length = (size_t)size;
                byte = character_to_ascii(character);
            }
        }
        data[write_offset++] = byte;
        offset += length;
    }
    text_truncate(text, write_offset);
}

static void set_kinds(struct row_scanner *scanner, const char *bytes, enum byte_kind kind)
{
    for (; *bytes; bytes++)
        scanner->kinds[(unsigned char)*bytes] = (unsigned char)kind;
}

void row_scanner_init(struct row_scanner *scanner, const struct text *input, const char *blank)
{
    const char *start = text_get_string(input);
    *scanner = (struct row_scanner){
        .cursor = start, .end = start + input->length, .line = 1, .blank = blank, .unpack = true};
    set_kinds(scanner, " \t\v\f,\"'\x1a", KIND_SEPARATOR); /* DOS ends a file with 0x1a */
    set_kinds(scanner, "[({", KIND_OPENER);
    set_kinds(scanner, ";|])}", KIND_CLOSER);
    set_kinds(scanner, "/", KIND_SLASH);
    set_kinds(scanner, "#", KIND_COMMENT);
    set_kinds(scanner, "\n", KIND_LINE_END);
    set_kinds(scanner, blank, KIND_WORD);
}

static enum byte_kind get_kind(const struct row_scanner *scanner, const char *cursor)
{
    return cursor == scanner->end ? KIND_LINE_END
                                  : (enum byte_kind)scanner->kinds[(unsigned char)*cursor];
}

static const char *find_word_end(const struct row_scanner *scanner, const char *cursor)
{
    while (get_kind(scanner, cursor) == KIND_WORD)
        cursor++;
    return cursor;
}

static const char *find_line_end(const struct row_scanner *scanner, const char *cursor)
{
    const char *found = memchr(cursor, '\n', (size_t)(scanner->end - cursor));
    return found ? found : scanner->end;
}

static bool read_tile(const struct row_scanner *scanner, const char *word, size_t length, int *tile)
{
    if (tile_parse(word, length, scanner->blank, tile))
        return true;
    /* Spreadsheets and numpy write 7 as "7.0" or "7.". */
    const char *point = memchr(word, '.', length);
    if (point && (point == word + length - 1 || (point == word + length - 2 && point[1] == '0')))
        return tile_parse(word, (size_t)(point - word), "0", tile);
    *tile = 0;
    return length == 1 && (*word == 'x' || *word == 'X' || *word == '_');
}

static inline void add_tile(const struct row_scanner *scanner, struct input_row *row,
                            const char *word, size_t length)
{
    if (row->count == row->capacity)
        RESERVE(int, row->tiles, row->capacity, row->count + 1);
    int *tile = &row->tiles[row->count++];
    if (length == 1 && *word >= '0' && *word <= '9' && *word != *scanner->blank) {
        *tile = *word - '0'; /* a fast path for the most common tiles */
    } else if (!read_tile(scanner, word, length, tile) && !row->bad_word) {
        row->bad_word = word;
        row->bad_length = length;
    }
}

/* Reads `row` again, one tile per character. On failure `bad_word` is the whole word. */
static void unpack_row(const struct row_scanner *scanner, struct input_row *row)
{
    /* A dot is the blank of "1234567.8", but a decimal point in "7.0" and in a row of numbers. */
    bool dot_is_blank = *scanner->blank == '.' || (row->word_count == 1 && row->length > 3 &&
                                                   !memchr(row->text, '0', row->length));
    if ((!dot_is_blank && memchr(row->text, '.', row->length)) ||
        memchr(row->text, '\n', row->length))
        return;
    struct input_row packed = *row;
    row->count = 0;
    row->bad_word = nullptr;
    for (const char *cursor = row->text; cursor < row->text + row->length; cursor++)
        if (get_kind(scanner, cursor) == KIND_WORD)
            add_tile(scanner, row, *cursor == '.' ? "_" : cursor, 1);
    if (row->bad_word) {
        row->bad_word = packed.bad_word;
        row->bad_length = packed.bad_length;
    }
}

/* The length of a spreadsheet's error value at `cursor`, or 0. It starts with '#' but is no
 * comment. */
static size_t measure_spreadsheet_error(const char *cursor)
{
    static const char *const errors[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                         "#NUM!", "#NAME?",  "#NULL!"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (string_starts_with(cursor, errors[i]))
            return strlen(errors[i]);
    return 0;
}

/* Returns the length of the word at `cursor`, or 0 at punctuation. */
static inline size_t measure_word(const struct row_scanner *scanner, const char *cursor)
{
    if (get_kind(scanner, cursor) == KIND_COMMENT)
        return measure_spreadsheet_error(cursor);
    return (size_t)(find_word_end(scanner, cursor) - cursor);
}

/* Skips one punctuation mark, line break or comment. Returns whether it ends `row`. */
static bool skip_punctuation(struct row_scanner *scanner, const struct input_row *row)
{
    enum byte_kind kind = get_kind(scanner, scanner->cursor);
    scanner->cursor =
        kind == KIND_COMMENT ? find_line_end(scanner, scanner->cursor) : scanner->cursor + 1;
    if (kind == KIND_LINE_END) {
        scanner->line++;
        scanner->closers = CLOSERS_UNDECIDED;
        /* Indented JSON has a line for each tile, and there the brackets mark the rows. */
        return !scanner->in_brackets ||
               (row->line == scanner->line - 1 && (row->word_count > 1 || row->length > 2));
    }
    if (kind == KIND_OPENER || kind == KIND_CLOSER)
        scanner->in_brackets = kind == KIND_OPENER;
    if (kind == KIND_CLOSER && row->word_count > 0 && scanner->closers == CLOSERS_UNDECIDED)
        scanner->closers = row->word_count > 1 ? CLOSERS_END_ROWS : CLOSERS_SEPARATE_TILES;
    return kind == KIND_SLASH || (kind == KIND_CLOSER && scanner->closers == CLOSERS_END_ROWS);
}

/* The border of a drawn table, as in +---+---+, or the fence of a Markdown block. */
static bool is_border(const char *word, size_t length)
{
    return length >= 3 && (strspn(word, "-=+:") == length || string_starts_with(word, "```"));
}

bool row_scanner_read(struct row_scanner *scanner, struct input_row *row)
{
    row->count = row->word_count = 0;
    row->bad_word = nullptr;
    size_t shortest = SIZE_MAX, characters = 0;
    while (scanner->cursor < scanner->end) {
        const char *word = scanner->cursor;
        while (get_kind(scanner, word) == KIND_SEPARATOR)
            word++;
        size_t length = measure_word(scanner, word);
        scanner->cursor = word + length;
        if (length == 0) {
            if (word < scanner->end && skip_punctuation(scanner, row) && row->word_count > 0)
                break;
            continue;
        }
        if (row->word_count == 0 && is_border(word, length))
            continue;
        if (row->word_count++ == 0) {
            row->text = word;
            row->line = scanner->line;
        }
        row->length = (size_t)(scanner->cursor - row->text);
        shortest = length < shortest ? length : shortest;
        characters += length;
        add_tile(scanner, row, word, length);
    }
    /* Packed tiles: "123456780" or "123 456 780". A row with one character too many is unpacked
     * too, so that the error can count its tiles. */
    if (scanner->unpack && row->word_count > 0 && shortest >= (row->word_count == 1 ? 2 : 3) &&
        characters <= MAX_PACKED_CELLS + 1)
        unpack_row(scanner, row);
    return row->word_count > 0;
}

/* Counts that distinguish a title from a line of tiles. */
struct line_statistics {
    int tiles, distinct_tiles, years, other_words;
    size_t longest_other;
    int digits, letters, longest_letter_run;
    int longest_tile_run;
    bool has_packed_board;
};

static void count_other_word(struct line_statistics *statistics, const char *word, size_t length)
{
    statistics->other_words++;
    statistics->longest_other =
        length > statistics->longest_other ? length : statistics->longest_other;
    int run = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)word[i];
        bool letter = isalpha(byte) || byte >= 0x80;
        statistics->letters += letter;
        run = letter ? run + 1 : 0;
        if (run > statistics->longest_letter_run)
            statistics->longest_letter_run = run;
    }
}

static void count_digits(struct line_statistics *statistics, const char *word, size_t length)
{
    unsigned seen = 0;
    int count = 0;
    for (size_t i = 0; i < length; i++) {
        if (word[i] >= '0' && word[i] <= '9') {
            count++;
            seen |= 1U << (word[i] - '0');
        }
    }
    statistics->digits += count;
    bool is_six_cells = count <= 6 && (seen | 1) == 0x3f; /* 1 to 5, with or without 0 */
    statistics->has_packed_board |= is_six_cells || __builtin_popcountg(seen) >= 7;
}

static struct line_statistics measure_line(const struct row_scanner *scanner, const char *cursor)
{
    struct line_statistics statistics = {};
    uint64_t tiles_seen = 0;
    int run = 0;
    for (; get_kind(scanner, cursor) != KIND_LINE_END; cursor++) {
        size_t length = measure_word(scanner, cursor);
        if (length == 0 && get_kind(scanner, cursor) == KIND_COMMENT)
            break;
        if (length == 0)
            continue;
        int tile;
        if (read_tile(scanner, cursor, length, &tile)) {
            run++;
            statistics.tiles++;
            statistics.years += tile >= 1900;
            tiles_seen |= UINT64_C(1) << tile % 64;
        } else {
            run = 0;
            count_other_word(&statistics, cursor, length);
        }
        statistics.longest_tile_run =
            run > statistics.longest_tile_run ? run : statistics.longest_tile_run;
        count_digits(&statistics, cursor, length);
        cursor += length - 1;
    }
    statistics.distinct_tiles = __builtin_popcountg(tiles_seen);
    return statistics;
}

/* Doubtful lines count as boards. A title taken for a board gives an error that is easy to fix,
 * whereas a board skipped as a title would silently shift every later answer. */
static bool looks_like_board(struct line_statistics line)
{
    if (line.distinct_tiles >= 5 || line.longest_tile_run >= 4 || line.has_packed_board)
        return true; /* "start: 1 2 3 4 5 6 7 8 0", "start=123456780" */
    if (line.tiles >= 2 && (line.other_words <= 1 || line.longest_tile_run >= 2) &&
        line.distinct_tiles == line.tiles && !line.years)
        return true; /* "1 2 blank", "board = [[1,2,3],", but not "Lab 3 2024" */
    if (line.tiles > 0 && line.longest_other <= 1)
        return true;                                                   /* "l 2 o" */
    return line.digits > line.letters && line.longest_letter_run <= 2; /* "12o", "1.2.3" */
}

void row_scanner_skip_titles(struct row_scanner *scanner)
{
    long line = scanner->line;
    for (const char *cursor = scanner->cursor; cursor < scanner->end; line++) {
        struct line_statistics statistics = measure_line(scanner, cursor);
        if (looks_like_board(statistics))
            return;
        cursor = find_line_end(scanner, cursor);
        cursor += cursor < scanner->end;
        if (statistics.other_words > 0) { /* a line of brackets alone belongs to what follows */
            scanner->cursor = cursor;
            scanner->line = line + 1;
        }
    }
}

bool input_row_parse_size(const struct input_row *row, struct shape *shape)
{
    char text[32];
    if (row->length >= sizeof text || memchr(row->text, '\0', row->length))
        return false;
    memcpy(text, row->text, row->length);
    text[row->length] = '\0';
    for (char *cursor = text; (cursor = strpbrk(cursor, "\t;|\""));)
        *cursor = ' ';
    [[gnu::uninitialized]] struct error ignored;
    struct shape found;
    if (!shape_parse(text, &found, &ignored) || size_is_strip(found.rows, found.columns))
        return false;
    *shape = found;
    return true;
}

bool input_row_parse_number(const struct input_row *row, int *number)
{
    return tile_parse(row->text, row->length, "0", number);
}

void input_row_release(struct input_row *row)
{
    free(row->tiles);
    *row = (struct input_row){};
}
