#include "checker/scanner.h"

#include <string.h>

enum {
    SCANNER_CHUNK = 16384,
    MAX_QUOTED_BEFORE = 30,
    MAX_QUOTED_TOTAL = 50,
    MAX_CHARACTER_BYTES = 4
};

void scanner_init(struct scanner *scanner, struct byte_source source)
{
    memset(scanner, 0, sizeof *scanner);
    scanner->source = source;
}

void scanner_release(struct scanner *scanner)
{
    text_release(&scanner->window);
}

static void scanner_append(struct scanner *scanner, const char *bytes, size_t count)
{
    struct text *window = &scanner->window;
    char *next = text_extend(window, count + 1);
    char separator = scanner->separator;
    for (size_t i = 0; i < count; i++) {
        if (is_answer_spacing(bytes[i])) {
            separator = bytes[i] == '\n' || separator == '\n' ? '\n' : ' ';
            continue;
        }
        if (separator && next > window->data)
            *next++ = separator;
        separator = 0;
        *next++ = bytes[i];
    }
    scanner->separator = separator;
    text_truncate(window, (size_t)(next - window->data));
}

static void scanner_read_chunk(struct scanner *scanner)
{
    struct byte_source *source = &scanner->source;
    char buffer[SCANNER_CHUNK];
    const char *bytes = buffer;
    size_t count = 0;
    if (source->file) {
        count = fread(buffer, 1, sizeof buffer, source->file);
        scanner->failed = ferror(source->file) != 0;
    } else if (source->count > 0) {
        bytes = source->bytes;
        count = source->count < sizeof buffer ? source->count : sizeof buffer;
        source->bytes += count;
        source->count -= count;
    }
    size_t bom_length =
        !scanner->started && count >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    scanner_append(scanner, bytes + bom_length, count - bom_length);
    scanner->started = true;
    scanner->ended = count < sizeof buffer;
    if (scanner->ended && scanner->window.length > 0)
        text_add_char(&scanner->window, '\n');
}

/* Drops the consumed bytes, except for the last SCANNER_REWIND_BYTES. */
static void scanner_slide(struct scanner *scanner)
{
    struct text *window = &scanner->window;
    size_t dropped = scanner->cursor - SCANNER_REWIND_BYTES;
    memmove(window->data, window->data + dropped, window->length - dropped);
    text_truncate(window, window->length - dropped);
    scanner->cursor -= dropped;
    scanner->dropped += dropped;
}

bool scanner_fill(struct scanner *scanner, size_t offset)
{
    if (!scanner->ended && scanner->cursor > SCANNER_BUFFER_BYTES)
        scanner_slide(scanner);
    while (!scanner->ended && scanner->cursor + offset >= scanner->window.length)
        scanner_read_chunk(scanner);
    return scanner->cursor + offset < scanner->window.length;
}

bool scanner_buffer_all(struct scanner *scanner)
{
    while (!scanner->ended && scanner->window.length <= SCANNER_BUFFER_BYTES)
        scanner_read_chunk(scanner);
    return scanner->ended && scanner->dropped == 0;
}

void scanner_quote(struct scanner *scanner, struct text *text)
{
    size_t after = 0;
    while (after <= (size_t)MAX_QUOTED_TOTAL * MAX_CHARACTER_BYTES &&
           scanner_peek(scanner, after) != EOF && scanner_peek(scanner, after) != '\n')
        after++;
    const char *window = text_get_string(&scanner->window);
    size_t first = scanner->cursor;
    while (first > 0 && !is_answer_spacing(window[first - 1])) {
        bool starts_character = ((unsigned char)window[first] & 0xc0) != 0x80;
        if (scanner->cursor - first >=
            (size_t)MAX_QUOTED_BEFORE + (starts_character ? 0 : MAX_CHARACTER_BYTES)) {
            text_add(text, "...");
            break;
        }
        first--;
    }
    text_add_quoted(text, window + first, scanner->cursor - first + after, MAX_QUOTED_TOTAL);
}
