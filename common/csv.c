#include "common/csv.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/encoding.h"

constexpr int MAX_CSV_BYTES = 64 << 20;

struct reader {
    const char *text;
    const char *cursor;
    long line;
    char separator;
};

/* The separator that occurs most outside quotes. A comma loses a tie, because names written as
 * "Last, First" put one in every row whatever the separator is. */
static char find_separator(const char *text)
{
    size_t commas = 0, semicolons = 0, tabs = 0;
    for (bool is_quoted = false; *text; text++) {
        is_quoted ^= *text == '"';
        commas += !is_quoted && *text == ',';
        semicolons += !is_quoted && *text == ';';
        tabs += !is_quoted && *text == '\t';
    }
    if (tabs && tabs >= commas && tabs >= semicolons)
        return '\t';
    return semicolons && semicolons >= commas ? ';' : ',';
}

/* Returns false if the closing quote is missing. */
[[nodiscard]] static bool read_quoted(struct reader *reader, struct text *cell)
{
    for (reader->cursor++; *reader->cursor; reader->cursor++) {
        if (*reader->cursor == '"' && *++reader->cursor != '"')
            return true;
        reader->line += *reader->cursor == '\n';
        text_add_char(cell, *reader->cursor);
    }
    return false;
}

static char *copy_trimmed(const char *cell)
{
    cell += strspn(cell, " \t");
    size_t length = strlen(cell);
    while (length > 0 && strchr(" \t", cell[length - 1]))
        length--;
    return string_printf("%.*s", (int)length, cell);
}

[[nodiscard]] static bool read_row(struct reader *reader, struct csv_row *row)
{
    const char delimiters[] = {reader->separator, '\r', '\n', '\0'};
    bool is_closed = true;
    size_t capacity = 0;
    do {
        CLEANUP(text_release) struct text cell = {};
        reader->cursor += strspn(reader->cursor, " ");
        is_closed = *reader->cursor != '"' || read_quoted(reader, &cell);
        size_t length = strcspn(reader->cursor, delimiters);
        text_add_bytes(&cell, reader->cursor, length);
        reader->cursor += length;
        RESERVE(size_t, row->ends, capacity, row->cells.count + 1);
        row->ends[row->cells.count] = (size_t)(reader->cursor - reader->text);
        strings_add_owned(&row->cells, copy_trimmed(text_get_string(&cell)));
    } while (*reader->cursor == reader->separator && reader->cursor++);
    reader->cursor += *reader->cursor == '\r';
    reader->cursor += *reader->cursor == '\n';
    reader->line++;
    return is_closed;
}

static bool is_empty(const struct csv_row *row)
{
    for (size_t i = 0; i < row->cells.count; i++)
        if (*row->cells.items[i])
            return false;
    return true;
}

static void row_release(struct csv_row *row)
{
    strings_release(&row->cells);
    free(row->ends);
}

[[nodiscard]] static bool read_rows(struct csv *csv, const char *name, struct error *error)
{
    if (!text_add_decoded(&csv->text, csv->declared_encoding, name, text_get_string(&csv->bytes),
                          csv->bytes.length, error))
        return false;
    const char *text = text_get_string(&csv->text);
    if (strlen(text) != csv->text.length)
        return fail_at(error, name, 0, "csv.not-text", "not a text file; save the sheet as CSV");
    struct reader reader = {text, text, 1, find_separator(text)};
    if (string_starts_with(text, "sep=") && text[4]) { /* Excel's separator declaration */
        reader.separator = text[4];
        reader.cursor += strcspn(text, "\n");
    }
    csv->separator = reader.separator;
    while (*reader.cursor) {
        RESERVE(struct csv_row, csv->rows, csv->capacity, csv->count + 1);
        struct csv_row *row = &csv->rows[csv->count++];
        *row = (struct csv_row){.line = reader.line, .start = (size_t)(reader.cursor - text)};
        if (!read_row(&reader, row))
            return fail_at(error, name, row->line, "csv.open-quote",
                           "a quote opens here and is never closed");
        if (is_empty(row))
            row_release(&csv->rows[--csv->count]);
    }
    return true;
}

bool csv_load(struct csv *csv, const char *path, struct error *error)
{
    *csv = (struct csv){.declared_encoding = encoding_get_default()};
    return file_read(path, MAX_CSV_BYTES, &csv->bytes, error) && read_rows(csv, path, error);
}

bool csv_parse(struct csv *csv, const char *name, const char *bytes, size_t count,
               const char *encoding, struct error *error)
{
    *csv = (struct csv){.declared_encoding = encoding};
    text_add_bytes(&csv->bytes, bytes, count);
    return read_rows(csv, name, error);
}

void csv_release(struct csv *csv)
{
    for (size_t i = 0; i < csv->count; i++)
        row_release(&csv->rows[i]);
    free(csv->rows);
    text_release(&csv->bytes);
    text_release(&csv->text);
    *csv = (struct csv){};
}

const char *csv_get_cell(const struct csv_row *row, int column)
{
    return column >= 0 && (size_t)column < row->cells.count ? row->cells.items[column] : "";
}
