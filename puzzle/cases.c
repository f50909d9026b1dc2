/* The reader accepts any spacing between words. For an exact reading, the cases are then written
 * out again and compared with the file, so that only the writer knows the exact format. */
#include "puzzle/cases.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "puzzle/spacing.h"
#include "puzzle/tile_names.h"
#include "puzzle/tiles.h"

/* Takes ownership of the boards in `item`. */
static void case_list_append(struct case_list *cases, struct puzzle_case item)
{
    RESERVE(struct puzzle_case, cases->items, cases->capacity, cases->count + 1);
    cases->items[cases->count++] = item;
}

void case_list_add(struct case_list *cases, const struct board *start, const struct board *goal,
                   long line)
{
    /* Copy before appending: the boards may be items of this list, which appending can move. */
    struct puzzle_case copy;
    board_init_copy(&copy.start, start);
    board_init_copy(&copy.goal, goal);
    copy.line = line;
    case_list_append(cases, copy);
}

void case_list_release(struct case_list *cases)
{
    for (size_t i = 0; i < cases->count; i++) {
        board_release(&cases->items[i].start);
        board_release(&cases->items[i].goal);
    }
    free(cases->items);
    memset(cases, 0, sizeof *cases);
}

/* `tiles` is NULL for the terminator of CASES_UNTIL_ZEROS. */
static void cases_write_tiles(const struct rules *rules, const int *tiles, int rows, int columns,
                              struct text *file)
{
    int cells = rows * columns;
    int per_line = rules->layout == LAYOUT_COLUMN ? 1 : rules_use_grid(rules) ? columns : cells;
    const char *separator = rules_pack_tiles(rules) ? "" : rules->tile_separator;
    size_t separator_length = strlen(separator);
    for (int cell = 0; cell < cells; cell++) {
        if (tiles)
            tile_name_add(file, rules, cells, tiles[cell]);
        else
            text_add_char(file, '0');
        if ((cell + 1) % per_line == 0)
            text_add_char(file, '\n');
        else
            text_add_bytes(file, separator, separator_length);
    }
}

static void cases_write_size(const struct rules *rules, int rows, int columns, struct text *file)
{
    if (rules->size == SIZE_LINE_SIDE)
        text_printf(file, "%d\n", rows);
    else if (rules->size == SIZE_LINE_ROWS_COLUMNS)
        text_printf(file, "%d %d\n", rows, columns);
}

void cases_write_board(const struct rules *rules, const struct board *board, struct text *file)
{
    cases_write_size(rules, board->rows, board->columns, file);
    cases_write_tiles(rules, board->tiles, board->rows, board->columns, file);
}

static void cases_write_from(const struct rules *rules, const struct case_list *cases, size_t first,
                             struct text *file)
{
    if (rules->cases == CASES_COUNTED)
        text_printf(file, "%ld\n", (long)(cases->count - first));
    for (size_t i = first; i < cases->count; i++) {
        const struct puzzle_case *item = &cases->items[i];
        int rows = item->start.rows, columns = item->start.columns;
        if (rules->blank_line_before)
            text_add_char(file, '\n');
        cases_write_board(rules, &item->start, file);
        if (rules->goal == GOAL_PER_CASE)
            cases_write_tiles(rules, item->goal.tiles, rows, columns, file);
        if (rules->blank_line_after)
            text_add_char(file, '\n');
    }
    if (rules->cases != CASES_UNTIL_ZEROS)
        return;
    if (rules->size == SIZE_LINE_NONE)
        cases_write_tiles(rules, NULL, (int)rules->rows.max, (int)rules->columns.max, file);
    else
        cases_write_size(rules, 0, 0, file);
}

void cases_write(const struct rules *rules, const struct case_list *cases, struct text *file)
{
    cases_write_from(rules, cases, 0, file);
}

/* A position in a file, with the word that was last read. To look ahead, read from a copy. */
struct case_cursor {
    const char *next;
    const char *end;
    long line; /* of that word */
    const char *word;
    size_t length;
    char separator; /* the punctuation mark of input.separator, which counts as spacing; or ' ' */
};

struct case_reader {
    const struct rules *rules;
    const char *name;
    struct case_cursor cursor;
    int *tiles;
    size_t tile_capacity;
};

static bool cursor_is_space(const struct case_cursor *cursor, char byte)
{
    return byte == ' ' || byte == cursor->separator || (byte >= '\t' && byte <= '\r');
}

/* Reads the next word, or only its first byte. Returns false at the end of the file. */
static bool cursor_read_word(struct case_cursor *cursor, bool one_byte)
{
    const char *next = cursor->next;
    long line = cursor->line;
    for (; next < cursor->end && cursor_is_space(cursor, *next); next++)
        line += *next == '\n' || (*next == '\r' && (next + 1 == cursor->end || next[1] != '\n'));
    if (next == cursor->end)
        return false;
    cursor->line = line;
    cursor->word = next++;
    while (!one_byte && next < cursor->end && !cursor_is_space(cursor, *next))
        next++;
    cursor->length = (size_t)(next - cursor->word);
    cursor->next = next;
    return true;
}

/* Reports that the last word read is not `expected`, which it releases. */
NODISCARD static bool cases_fail_at_word(const struct case_reader *reader, struct message *expected,
                                         struct error *error)
{
    struct text word = TEXT_EMPTY;
    text_add_quoted(&word, reader->cursor.word, reader->cursor.length, MAX_QUOTED_WORD);
    fail_at(error, reader->name, reader->cursor.line, "cases.unexpected-word",
            "expected %p, but found %s", NESTED(expected), word.data);
    text_release(&word);
    message_release(expected);
    return false;
}

enum case_number { NUMBER_SIDE, NUMBER_ROWS, NUMBER_COLUMNS, NUMBER_CASES };

NODISCARD static bool cases_read_number(struct case_reader *reader, enum case_number kind,
                                        struct range allowed, int *number, struct error *error)
{
    static const struct static_message names[] = {
        STATIC_MESSAGE("cases.side", "the board's side"),
        STATIC_MESSAGE("cases.row-count", "the number of rows"),
        STATIC_MESSAGE("cases.column-count", "the number of columns"),
        STATIC_MESSAGE("cases.case-count", "the number of cases")};
    struct case_cursor *cursor = &reader->cursor;
    bool has_word = cursor_read_word(cursor, false);
    if (has_word && tile_parse(cursor->word, cursor->length, "0", number) &&
        range_contains(allowed, *number))
        return true;
    struct message expected = MESSAGE_EMPTY;
    message_add_static(&expected, names[kind]);
    if (!has_word) {
        fail_at(error, reader->name, cursor->line, "cases.ends-before", "the file ends before %p",
                NESTED(&expected));
        message_release(&expected);
        return false;
    }
    if (allowed.min == allowed.max)
        message_add(&expected, "cases.only-value", ", %ld", allowed.min);
    else
        message_add(&expected, "cases.value-range", ", from %ld to %ld", allowed.min, allowed.max);
    return cases_fail_at_word(reader, &expected, error);
}

NODISCARD static bool cases_read_size(struct case_reader *reader, int *rows, int *columns,
                                      struct error *error)
{
    const struct rules *rules = reader->rules;
    *rows = (int)rules->rows.max;
    *columns = (int)rules->columns.max;
    if (rules->size == SIZE_LINE_SIDE) {
        if (!cases_read_number(reader, NUMBER_SIDE, rules->rows, rows, error))
            return false;
        *columns = *rows;
    } else if (rules->size == SIZE_LINE_ROWS_COLUMNS) {
        if (!cases_read_number(reader, NUMBER_ROWS, rules->rows, rows, error) ||
            !cases_read_number(reader, NUMBER_COLUMNS, rules->columns, columns, error))
            return false;
    }
    return !rules->odd_side || *rows % 2 == 1 || *columns % 2 == 1 ||
           fail_at(error, reader->name, reader->cursor.line, "cases.even-sides",
                   "the board is %dx%d, but in this problem one side is odd", *rows, *columns);
}

/* Whether the board that follows has one byte for each tile. */
static bool cases_board_is_packed(const struct case_reader *reader, int cells)
{
    struct case_cursor lookahead = reader->cursor;
    return rules_pack_tiles(reader->rules) ||
           (cells <= MAX_PACKED_CELLS && cursor_read_word(&lookahead, false) &&
            lookahead.length == (size_t)cells && tile_names_can_be_packed(reader->rules, cells));
}

/* Reads the next non-empty line, and returns its number of tiles. */
static long cursor_read_line(struct case_cursor *cursor, bool packed)
{
    long count = 0;
    struct case_cursor lookahead = *cursor;
    for (; cursor_read_word(&lookahead, packed) && (count == 0 || lookahead.line == cursor->line);
         count++)
        *cursor = lookahead;
    return count;
}

/* Fails if a line of the board at `cursor` has too few or too many tiles. Such a line shifts every
 * later tile, so without this check it would be reported as a repeated tile further down. */
NODISCARD static bool cases_check_lines(const struct case_reader *reader, struct case_cursor cursor,
                                        bool packed, int rows, int columns, struct error *error)
{
    bool grid = rules_use_grid(reader->rules);
    for (int row = 0; row < rows && reader->rules->layout != LAYOUT_COLUMN; row++) {
        long found = cursor_read_line(&cursor, packed);
        if (found == 0 || (row == 0 && found == (long)rows * columns))
            break;
        if (found != columns) {
            (void)fail_tile_count(error, found, rows, columns, grid || row > 0);
            return error_to_false(error_add_position(error, reader->name, cursor.line));
        }
    }
    return true;
}

NODISCARD static bool cases_read_board(struct case_reader *reader, int rows, int columns,
                                       struct board *board, struct error *error)
{
    struct case_cursor start = reader->cursor;
    int cells = rows * columns, bad_cell = 0;
    bool packed = cases_board_is_packed(reader, cells);
    RESERVE(int, reader->tiles, reader->tile_capacity, (size_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        if (!cursor_read_word(&reader->cursor, packed))
            return cases_check_lines(reader, start, packed, rows, columns, error) &&
                   fail_at(error, reader->name, reader->cursor.line, "cases.partial-board",
                           "the file ends after %d of the %d tiles of a board", cell, cells);
        const struct case_cursor *cursor = &reader->cursor;
        if (!tile_name_parse(reader->rules, cells, cursor->word, cursor->length,
                             &reader->tiles[cell])) {
            (void)fail_unknown_tile(error, reader->rules, cells, cursor->word, cursor->length);
            return error_to_false(error_add_position(error, reader->name, cursor->line));
        }
    }
    if (tile_names_check(reader->rules, reader->tiles, rows, columns, &bad_cell, error)) {
        board_init(board, rows, columns, reader->tiles);
        return true;
    }
    if (!cases_check_lines(reader, start, packed, rows, columns, error))
        return false;
    for (int cell = 0; cell <= bad_cell; cell++)
        cursor_read_word(&start, packed);
    return error_to_false(error_add_position(error, reader->name, start.line));
}

NODISCARD static bool cases_read_case(struct case_reader *reader, struct case_list *cases,
                                      struct error *error)
{
    struct case_cursor lookahead = reader->cursor;
    cursor_read_word(&lookahead, true);
    struct puzzle_case item;
    memset(&item, 0, sizeof item);
    item.line = lookahead.line;
    int rows = 0, columns = 0;
    if (!cases_read_size(reader, &rows, &columns, error) ||
        !cases_read_board(reader, rows, columns, &item.start, error))
        return false;
    if (reader->rules->goal != GOAL_PER_CASE) {
        rules_init_goal(reader->rules, rows, columns, &item.goal);
    } else if (!cases_read_board(reader, rows, columns, &item.goal, error)) {
        board_release(&item.start);
        return false;
    }
    case_list_append(cases, item);
    return true;
}

/* Skips the terminator of CASES_UNTIL_ZEROS, if it comes next. */
static bool cases_skip_zeros(struct case_reader *reader)
{
    const struct rules *rules = reader->rules;
    long zeros = rules->size == SIZE_LINE_SIDE ? 1 : 2;
    if (rules->size == SIZE_LINE_NONE)
        zeros = rules->rows.max * rules->columns.max;
    bool packed = rules->size == SIZE_LINE_NONE && rules_pack_tiles(rules);
    struct case_cursor lookahead = reader->cursor;
    for (; zeros > 0; zeros--)
        if (!cursor_read_word(&lookahead, packed) || lookahead.length != 1 ||
            lookahead.word[0] != '0')
            return false;
    reader->cursor = lookahead;
    return true;
}

NODISCARD static bool cases_read_all(struct case_reader *reader, struct case_list *cases,
                                     struct error *error)
{
    const struct rules *rules = reader->rules;
    struct range allowed = {1, rules->max_cases == NO_LIMIT ? (long)MAX_CASES : rules->max_cases};
    int declared_count = rules->cases == CASES_ONE ? 1 : -1;
    if (rules->cases == CASES_COUNTED &&
        !cases_read_number(reader, NUMBER_CASES, allowed, &declared_count, error))
        return false;

    long read_count = 0;
    for (; read_count != declared_count; read_count++) {
        if (rules->cases == CASES_UNTIL_ZEROS && cases_skip_zeros(reader))
            break;
        struct case_cursor lookahead = reader->cursor;
        if (!cursor_read_word(&lookahead, true)) {
            if (rules->cases == CASES_COUNTED)
                return fail_at(error, reader->name, lookahead.line, "cases.too-few",
                               "the file ends after %ld of its %d cases", read_count,
                               declared_count);
            if (rules->cases == CASES_UNTIL_ZEROS && read_count > 0)
                return fail_at(error, reader->name, lookahead.line, "cases.no-terminator",
                               "the zeros that end the cases are missing after this line");
            break;
        }
        if (read_count == allowed.max)
            return fail_at(error, reader->name, lookahead.line, "cases.too-many",
                           "a file holds at most %ld {case|cases}", read_count);
        if (!cases_read_case(reader, cases, error))
            return false;
    }
    if (read_count == 0)
        return fail_at(error, reader->name, reader->cursor.line, "cases.no-board",
                       "the file holds no board");
    if (!cursor_read_word(&reader->cursor, false))
        return true;
    struct message expected = MESSAGE_EMPTY;
    if (rules->cases == CASES_ONE)
        message_add(&expected, "cases.end-after-one", "the end of the file after its one case");
    else
        message_add(&expected, "cases.end-after-last", "the end of the file after the last case");
    return cases_fail_at_word(reader, &expected, error);
}

bool cases_read(const struct rules *rules, enum read_mode mode, const char *name, const char *bytes,
                size_t count, struct case_list *cases, struct error *error)
{
    if (count >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return fail_at(error, name, 1, "cases.utf-16",
                       "the file is in UTF-16; save it as UTF-8 without BOM");
    size_t bom_length = count >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *punctuation = rules->tile_separator + strspn(rules->tile_separator, " \t");
    char separator = *(*punctuation ? punctuation : " ");
    struct case_reader reader = {
        rules, name, {bytes + bom_length, bytes + count, 1, NULL, 0, separator}, NULL, 0};
    size_t first = cases->count;
    bool ok = cases_read_all(&reader, cases, error);
    free(reader.tiles);
    if (ok && mode == READ_EXACT) {
        struct text expected = TEXT_EMPTY;
        cases_write_from(rules, cases, first, &expected);
        ok = spacing_check(name, bytes, count, &expected, rules->tile_separator, error);
        text_release(&expected);
    }
    return ok;
}
