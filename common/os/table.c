#include "common/os/table.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/unicode.h"

constexpr int GAP = 2;

void table_init(struct table *table, const char *alignment, const char *const headings[])
{
    *table = (struct table){.alignment = alignment};
    for (size_t column = 0; headings && alignment[column]; column++)
        table_add_cell(table, STYLE_DIM, "%s", headings[column]);
}

void table_add_cell(struct table *table, enum style style, const char *format, ...)
{
    CLEANUP(text_release) struct text raw = {}, printable = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&printable, raw.data, raw.length, false);
    RESERVE(struct table_cell, table->cells, table->capacity, table->count + 1);
    table->cells[table->count++] = (struct table_cell){text_take(&printable), style};
}

void table_print_cell(struct table *table, enum style style, const char *id, const char *format,
                      ...)
{
    CLEANUP(text_release) struct text text = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&text, id, format, arguments);
    va_end(arguments);
    table_add_cell(table, style, "%s", text_get_string(&text));
}

void table_write(const struct table *table, FILE *stream, const char *indent)
{
    size_t columns = strlen(table->alignment);
    if (columns == 0)
        return;
    CLEANUP(pointer_free) size_t *widths = ALLOCATE(size_t, columns);
    for (size_t i = 0; i < table->count; i++) {
        size_t width = get_display_width(table->cells[i].text);
        if (width > widths[i % columns])
            widths[i % columns] = width;
    }
    size_t pending = 0; /* spaces to print if text follows, so that no line ends in spaces */
    for (size_t i = 0; i < table->count; i++) {
        const struct table_cell *cell = &table->cells[i];
        size_t column = i % columns;
        size_t padding = widths[column] - get_display_width(cell->text);
        bool right = table->alignment[column] == 'r';
        if (column == 0) {
            fputs(indent, stream);
            pending = 0;
        }
        pending += right ? padding : 0;
        if (*cell->text) {
            fprintf(stream, "%*s", (int)pending, "");
            terminal_printf(stream, cell->style, "%s", cell->text);
            pending = 0;
        }
        pending += (right ? 0 : padding) + GAP;
        if (column == columns - 1)
            fputc('\n', stream);
    }
}

void table_release(struct table *table)
{
    for (size_t i = 0; i < table->count; i++)
        free(table->cells[i].text);
    free(table->cells);
    *table = (struct table){};
}
