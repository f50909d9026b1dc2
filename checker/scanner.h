/* Reads an answer through a window of bounded size, and normalises its spacing. The byte-order mark
 * and leading spacing are dropped. Every word, the last too, is followed by exactly one separator:
 * a line break if the original spacing held one, otherwise a space. */
#ifndef CHECKER_SCANNER_H
#define CHECKER_SCANNER_H

#include "checker/byte_source.h"
#include "common/text/text.h"
#include "puzzle/characters.h"

enum {
    SCANNER_BUFFER_BYTES = 1 << 20, /* an answer up to this size stays in the window */
    SCANNER_REWIND_BYTES = 1 << 17  /* scanner_seek can always go back this far */
};

struct scanner {
    struct byte_source source;
    struct text window;
    size_t cursor;  /* the index in the window of the next byte */
    size_t dropped; /* bytes that have left the window */
    char separator; /* to be written before the next word, or 0 */
    bool started;
    bool ended;
    bool failed; /* the file could not be read */
};

void scanner_init(struct scanner *scanner, struct byte_source source);
void scanner_release(struct scanner *scanner);

/* Reads until the window holds the byte `offset` ahead. Returns false if the answer ends first. */
bool scanner_fill(struct scanner *scanner, size_t offset);
/* Whether the whole answer fits the window. If so, it can be read again from position 0. */
bool scanner_buffer_all(struct scanner *scanner);
/* Appends the current word and the rest of its line, shortened and quoted. */
void scanner_quote(struct scanner *scanner, struct text *text);

/* The byte `offset` ahead, or EOF. */
static inline int scanner_peek(struct scanner *scanner, size_t offset)
{
    if (scanner->cursor + offset >= scanner->window.length && !scanner_fill(scanner, offset))
        return EOF;
    return (unsigned char)scanner->window.data[scanner->cursor + offset];
}

/* The byte that was read last. The start of the answer counts as following a line break. */
static inline int scanner_peek_back(const struct scanner *scanner)
{
    return scanner->cursor > 0 ? (unsigned char)scanner->window.data[scanner->cursor - 1] : '\n';
}

/* The text from `offset` ahead, as a string that holds at least one whole character unless the
 * answer ends there. The bytes before `offset` must exist. Valid until the scanner is next used. */
static inline const char *scanner_peek_text(struct scanner *scanner, size_t offset)
{
    scanner_peek(scanner, offset + 3);
    return text_get_string(&scanner->window) + scanner->cursor + offset;
}

static inline void scanner_skip_spacing(struct scanner *scanner)
{
    if (is_answer_spacing(scanner_peek(scanner, 0)))
        scanner->cursor++;
}

static inline size_t scanner_tell(const struct scanner *scanner)
{
    return scanner->dropped + scanner->cursor;
}

/* Returns to a position that was reached before, or to the oldest that the window still holds. */
static inline void scanner_seek(struct scanner *scanner, size_t position)
{
    scanner->cursor = position > scanner->dropped ? position - scanner->dropped : 0;
}

#endif
