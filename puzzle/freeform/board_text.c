/* A first line such as "3" may be a number of boards, a size or a tile, and only the rest of the
 * file can tell which. So each file layout is tried, and the first under which the whole file is
 * valid wins. A wrong layout fails within a board or two, so this is cheap. If all fail, the error
 * comes from the layout that read the most boards, among those that fit the first row. */
#include "puzzle/freeform/board_text.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "puzzle/freeform/infer_size.h"
#include "puzzle/tiles.h"

enum size_lines { NO_SIZE_LINE, ONE_SIZE_LINE, SIZE_LINE_FOR_EACH };

struct file_layout {
    bool counted; /* the first line is the number of boards */
    enum size_lines size_lines;
};

static const struct file_layout file_layouts[] = {
    {false, NO_SIZE_LINE}, {false, ONE_SIZE_LINE}, {false, SIZE_LINE_FOR_EACH},
    {true, NO_SIZE_LINE},  {true, ONE_SIZE_LINE},  {true, SIZE_LINE_FOR_EACH},
};

struct board_parser {
    struct row_scanner scanner;
    struct input_row row; /* the last one read */
    struct shape requested;
    struct shape shape;
    bool ambiguous;
    bool numbered; /* each row starts with the number of its board */
    struct board_list boards;
    size_t board_capacity, line_capacity, tile_count, tile_capacity;
    long error_line;
    struct error error; /* without a position */
};

void board_list_release(struct board_list *boards)
{
    free(boards->items);
    free(boards->lines);
    free(boards->tiles);
    *boards = (struct board_list){};
}

static bool read_row(struct board_parser *parser)
{
    if (!row_scanner_read(&parser->scanner, &parser->row))
        return false;
    struct input_row *row = &parser->row;
    parser->error_line = row->line;
    if (parser->numbered && row->count > 1)
        memmove(row->tiles, row->tiles + 1, --row->count * sizeof *row->tiles);
    return true;
}

[[nodiscard]] static bool check_words(struct board_parser *parser)
{
    const struct input_row *row = &parser->row;
    return !row->bad_word ||
           fail_not_a_tile(&parser->error, row->bad_word, row->bad_length, "x or 0");
}

/* Returns the line that holds `cell`. `scanner` is just past the board's first row, on `line`. */
static long find_cell_line(struct row_scanner scanner, long line, size_t width, int cell)
{
    CLEANUP(input_row_release) struct input_row row = {.line = line};
    for (size_t i = 0; i < (size_t)cell / width; i++)
        row_scanner_read(&scanner, &row);
    return row.line;
}

/* Returns the number of tiles in the next row, or 0 at the end of the text. */
static size_t peek_row_width(struct row_scanner scanner)
{
    CLEANUP(input_row_release) struct input_row row = {};
    return row_scanner_read(&scanner, &row) ? row.count : 0;
}

/* Adds the tiles of the board that starts with the current row, in rows of `width`. */
[[nodiscard]] static bool read_tiles(struct board_parser *parser, size_t width)
{
    struct shape shape = parser->shape;
    size_t cells = (size_t)shape.rows * (size_t)shape.columns;
    const struct input_row *row = &parser->row;
    for (size_t filled = 0; filled < cells; filled += width) {
        if (filled > 0 && !read_row(parser))
            return fail(&parser->error, ERROR_INPUT, "board.too-few-tiles",
                        "found only %zu of the %zu tiles of a %dx%d board", filled, cells,
                        shape.rows, shape.columns);
        if (!check_words(parser))
            return false;
        if (row->count != width)
            return fail_tile_count(&parser->error, (long)row->count, shape.rows, shape.columns,
                                   width == (size_t)shape.columns);
        RESERVE(int, parser->boards.tiles, parser->tile_capacity, parser->tile_count + width);
        memcpy(parser->boards.tiles + parser->tile_count, row->tiles, width * sizeof *row->tiles);
        parser->tile_count += width;
    }
    return true;
}

/* Infers the tiles per row from a board's first row: all cells, one board row, or 1. */
static size_t infer_row_width(const struct board_parser *parser)
{
    size_t found = parser->row.count, columns = (size_t)parser->shape.columns;
    size_t cells = (size_t)parser->shape.rows * columns;
    if (found == 1 && parser->boards.count == 0 && peek_row_width(parser->scanner) == 1)
        return 1;
    return found >= 2 * columns || 2 * found >= cells + columns ? cells : columns;
}

[[nodiscard]] static bool read_board(struct board_parser *parser)
{
    struct board_list *boards = &parser->boards;
    if (boards->count == MAX_CASES)
        return fail(&parser->error, ERROR_INPUT, "board.too-many", "a file holds at most %d boards",
                    MAX_CASES);
    if (parser->shape.rows == 0)
        return check_words(parser) &&
               fail(&parser->error, ERROR_INPUT, "board.no-size-fits",
                    "no board of %dx%d to %dx%d fits these tiles; start each board on a new line",
                    MIN_INFERRED_SIDE, MIN_INFERRED_SIDE, MAX_BOARD_SIDE, MAX_BOARD_SIDE);
    struct row_scanner after_first_row = parser->scanner;
    long line = parser->row.line;
    size_t width = infer_row_width(parser), first = parser->tile_count;
    if (!read_tiles(parser, width))
        return false;

    struct board board = {parser->shape.rows, parser->shape.columns, 0, nullptr};
    int bad_cell = 0;
    if (!tiles_check(boards->tiles + first, board.rows, board.columns, &bad_cell, &parser->error)) {
        parser->error_line = find_cell_line(after_first_row, line, width, bad_cell);
        return false;
    }
    while (boards->tiles[first + (size_t)board.blank] != 0)
        board.blank++;
    RESERVE(struct board, boards->items, parser->board_capacity, boards->count + 1);
    RESERVE(long, boards->lines, parser->line_capacity, boards->count + 1);
    boards->items[boards->count] = board;
    boards->lines[boards->count++] = line;
    return true;
}

/* Parses the current row as a size, and reads the next row. */
[[nodiscard]] static bool read_size_line(struct board_parser *parser)
{
    struct shape *shape = &parser->shape, requested = parser->requested;
    if (!input_row_parse_size(&parser->row, shape))
        return fail(&parser->error, ERROR_INPUT, "board.expected-size",
                    "expected the size of the next board");
    if (requested.rows > 0 && !shape_equals(requested, *shape))
        return fail(&parser->error, ERROR_INPUT, "board.size-mismatch",
                    "this line gives the size %dx%d, but %dx%d is expected", shape->rows,
                    shape->columns, requested.rows, requested.columns);
    return read_row(parser) ||
           fail(&parser->error, ERROR_INPUT, "board.only-size", "no board follows the size");
}

/* Whether the current row is a last line of "0" or "0 0", as judges' inputs have. */
static bool is_at_terminator(const struct board_parser *parser)
{
    const struct input_row *row = &parser->row;
    return row->count <= 2 && strspn(row->text, "0 \t") >= row->length &&
           peek_row_width(parser->scanner) == 0;
}

[[nodiscard]] static bool read_boards(struct board_parser *parser, enum size_lines size_lines)
{
    parser->shape = parser->requested;
    if (size_lines == NO_SIZE_LINE && parser->requested.rows == 0) {
        struct inferred_size inferred = infer_size(parser->scanner);
        parser->shape = inferred.shape;
        parser->ambiguous = inferred.ambiguous;
    }
    while (read_row(parser)) {
        bool first = parser->boards.count == 0;
        if (size_lines == SIZE_LINE_FOR_EACH && !first && is_at_terminator(parser))
            break;
        bool sized = size_lines == SIZE_LINE_FOR_EACH || (size_lines == ONE_SIZE_LINE && first);
        if ((sized && !read_size_line(parser)) || !read_board(parser))
            return false;
    }
    return parser->boards.count > 0 ||
           fail(&parser->error, ERROR_INPUT, "board.none-found", "found no board");
}

[[nodiscard]] static bool read_all(struct board_parser *parser, struct file_layout layout)
{
    int declared_count = 0;
    if (layout.counted &&
        !(read_row(parser) && input_row_parse_number(&parser->row, &declared_count)))
        return fail(&parser->error, ERROR_INPUT, "board.expected-count",
                    "expected the number of boards");
    long first_line = parser->error_line;
    if (!read_boards(parser, layout.size_lines))
        return false;
    size_t count = parser->boards.count;
    if (!layout.counted || count == (size_t)declared_count)
        return true;
    parser->error_line = first_line;
    return fail(&parser->error, ERROR_INPUT, "board.wrong-count",
                "%d is neither the size nor the number of the boards: found %zu of %dx%d",
                declared_count, count, parser->shape.rows, parser->shape.columns);
}

enum first_row {
    FIRST_ROW_LONG, /* too long for a size, a count or packed tiles; or the text is empty */
    FIRST_ROW_TILES,
    FIRST_ROW_HEADING /* looks like a size or a count, and unlike the next row */
};

static enum first_row classify_first_row(struct row_scanner scanner)
{
    CLEANUP(input_row_release) struct input_row first = {}, second = {};
    if (!row_scanner_read(&scanner, &first) || first.count > MAX_PACKED_CELLS + 1)
        return FIRST_ROW_LONG;
    struct shape shape;
    int number;
    if (!input_row_parse_size(&first, &shape) &&
        !(input_row_parse_number(&first, &number) && first.length <= 2))
        return FIRST_ROW_TILES;
    bool differs = row_scanner_read(&scanner, &second)
                       ? second.count != first.count || second.word_count != first.word_count
                       : first.count == 1;
    return differs ? FIRST_ROW_HEADING : FIRST_ROW_TILES;
}

[[nodiscard]] static bool fail_ambiguous(struct board_parser *parser, struct static_message advice)
{
    struct shape shape = parser->shape;
    parser->error_line = parser->boards.lines[0];
    struct shape larger = shape_from_cells((long)shape.rows * shape.columns + 1);
    CLEANUP(message_release) struct message message = {};
    message_add(&message, "board.ambiguous-size", "these %d tiles could be %dx%d or %dx%d",
                shape.rows * shape.columns, shape.rows, shape.columns, shape.columns, shape.rows);
    if (larger.rows > 0 && larger.rows == larger.columns)
        message_add(&message, "board.incomplete-square", ", or a square that lacks a tile");
    message_add_static(&message, advice);
    return fail_with(&parser->error, ERROR_INPUT, &message);
}

/* Stores in `best` the first valid parse, or else the most helpful failure. The caller releases
 * best->boards in both cases. `advice` is appended to the error for an ambiguous size. */
[[nodiscard]] static bool try_each_layout(struct board_parser *best, struct row_scanner start,
                                          struct shape requested, struct static_message advice)
{
    enum first_row kind = classify_first_row(start);
    bool heading = kind == FIRST_ROW_HEADING, found_likely = false;
    size_t tries = kind == FIRST_ROW_LONG ? 1 : 2 * COUNT_OF(file_layouts);
    for (size_t i = 0; i < tries; i++) {
        struct board_parser parser = {.scanner = start, .requested = requested};
        parser.scanner.unpack = i < COUNT_OF(file_layouts);
        struct file_layout layout = file_layouts[i % COUNT_OF(file_layouts)];
        bool valid = read_all(&parser, layout);
        input_row_release(&parser.row);
        bool likely = parser.scanner.unpack &&
                      heading == (layout.counted || layout.size_lines != NO_SIZE_LINE);
        if (valid || (likely && (!found_likely || parser.boards.count > best->boards.count))) {
            board_list_release(&best->boards);
            *best = parser;
            found_likely = true;
        } else {
            board_list_release(&parser.boards);
        }
        if (valid)
            return !best->ambiguous || fail_ambiguous(best, advice);
    }
    return false;
}

/* Returns the board size if the first row is a number followed by a board, or all zero. */
static struct shape infer_numbered_shape(struct row_scanner scanner, struct shape requested)
{
    CLEANUP(input_row_release) struct input_row row = {};
    long cells =
        row_scanner_read(&scanner, &row) && row.word_count == row.count ? (long)row.count - 1 : 0;
    struct shape shape = requested.rows > 0 ? requested : shape_from_cells(cells);
    return cells >= 4 && (long)shape.rows * shape.columns == cells ? shape : (struct shape){};
}

/* Like try_each_layout, but also reads numbered boards. Those require `requested`, because a line
 * with one tile too many looks the same. */
[[nodiscard]] static bool read_board_file(struct board_parser *best, struct row_scanner start,
                                          struct shape requested)
{
    struct static_message advice =
        STATIC_MESSAGE("board.give-size-option", "; say which with --size ROWSxCOLUMNS");
    if (try_each_layout(best, start, requested, advice))
        return true;
    struct shape shape = infer_numbered_shape(start, requested);
    if (shape.rows == 0)
        return false;
    struct board_parser numbered = {.scanner = start, .requested = shape, .numbered = true};
    bool valid = read_boards(&numbered, NO_SIZE_LINE);
    input_row_release(&numbered.row);
    if (requested.rows > 0 && numbered.boards.count > 0) {
        board_list_release(&best->boards);
        *best = numbered;
        return valid;
    }
    board_list_release(&numbered.boards);
    CLEANUP(message_release) struct message detail = error_to_message(&best->error);
    return valid && fail(&best->error, ERROR_INPUT, "board.maybe-numbered",
                         "%p; if each line starts with the board's number, give --size %dx%d",
                         NESTED(&detail), shape.rows, shape.columns);
}

bool board_list_parse(struct board_list *boards, const char *name, const char *bytes, size_t count,
                      struct shape shape, struct error *error)
{
    *boards = (struct board_list){};
    CLEANUP(text_release) struct text input = {};
    if (!text_add_decoded(&input, encoding_get_default(), name, bytes, count, error))
        return false;
    text_normalise(&input);
    struct row_scanner scanner;
    row_scanner_init(&scanner, &input, "0");
    row_scanner_skip_titles(&scanner);
    struct board_parser best = {};
    if (!read_board_file(&best, scanner, shape)) {
        board_list_release(&best.boards);
        *error = best.error;
        return error_to_false(error_add_position(error, name, best.error_line));
    }
    *boards = best.boards;
    /* Set the pointers last, because growing boards->tiles can move it. */
    int *tiles = boards->tiles;
    for (size_t i = 0; i < boards->count; i++) {
        boards->items[i].tiles = tiles;
        tiles += board_count_cells(&boards->items[i]);
    }
    return true;
}

bool board_list_load(struct board_list *boards, const char *path, struct shape shape,
                     struct error *error)
{
    CLEANUP(text_release) struct text contents = {};
    return file_read(path, BOARD_FILE_MAX_BYTES, &contents, error) &&
           board_list_parse(boards, file_get_label(path), text_get_string(&contents),
                            contents.length, shape, error);
}

bool board_parse_with_blank(const char *text, const char *blank, struct shape shape,
                            struct board *board, struct error *error)
{
    CLEANUP(text_release) struct text input = {};
    text_add_source(&input, encoding_get_default() ? encoding_get_default() : "UTF-8", text,
                    strlen(text));
    text_normalise(&input);
    struct row_scanner scanner;
    row_scanner_init(&scanner, &input, blank);
    struct board_parser best = {};
    struct static_message advice =
        STATIC_MESSAGE("board.give-size", "; give the size, or put a / after each row");
    bool valid = try_each_layout(&best, scanner, shape, advice);
    CLEANUP(board_list_release) struct board_list boards = best.boards;
    if (!valid) {
        *error = best.error;
        return false;
    }
    if (boards.count > 1)
        return fail(error, ERROR_INPUT, "board.expected-one", "expected one board, but found %zu",
                    boards.count);
    board_init(board, best.shape.rows, best.shape.columns, boards.tiles);
    return true;
}

bool board_parse(const char *text, struct shape shape, struct board *board, struct error *error)
{
    return board_parse_with_blank(text, "0", shape, board, error);
}
