#include "puzzle/spacing.h"

#include <string.h>

enum { SPACING_END = -1 };

/* Appends the fix for a file that has the byte `found` instead of `expected`. `next` is the first
 * byte from `found` on that is not a space. */
static void spacing_add_advice(struct message *advice, int previous, int found, int next,
                               int expected)
{
    bool is_tab = found == '\t' || found == '\v' || found == '\f';
    if (found == 0xef)
        message_add(advice, "spacing.bom",
                    "remove the byte-order mark (save as UTF-8 without BOM)");
    else if (found == '\r')
        message_add(advice, "spacing.carriage-return",
                    "remove the carriage return: lines end with LF, not CRLF");
    else if (found == SPACING_END && previous == '\n')
        message_add(advice, "spacing.final-empty-line", "add an empty line at the end of the file");
    else if (found == SPACING_END)
        message_add(advice, "spacing.final-line-break", "add a line break at the end of the file");
    else if (is_tab && expected == ' ')
        message_add(advice, "spacing.tab-for-space", "replace the tab with a space");
    else if (is_tab)
        message_add(advice, "spacing.extra-tab", "remove the tab");
    else if (found == ' ' && (next == '\n' || next == '\r' || next == SPACING_END))
        message_add(advice, "spacing.trailing-space", "remove the space at the end of the line");
    else if (found == ' ' && previous == '\n')
        message_add(advice, "spacing.leading-space", "remove the space at the start of the line");
    else if (found == ' ' && expected == '\n')
        message_add(advice, "spacing.space-for-line-break", "replace the space with a line break");
    else if (found == ' ')
        message_add(advice, "spacing.extra-space", "remove the extra space");
    else if (found == '\n' && previous == '\n')
        message_add(advice, "spacing.extra-blank-line", "remove the blank line");
    else if (found == '\n')
        message_add(advice, "spacing.extra-line-break", "join the next line to this one");
    else if (expected == '\n' && previous == '\n')
        message_add(advice, "spacing.no-blank-line", "add a blank line before this one");
    else if (expected == '\n')
        message_add(advice, "spacing.no-line-break", "add a line break here");
    else if (expected == ' ')
        message_add(advice, "spacing.no-space", "put a space between the tiles");
    else
        message_add(advice, "spacing.leading-zero", "remove the leading zero");
}

static int spacing_get_byte(const char *bytes, size_t count, size_t offset)
{
    return offset < count ? (unsigned char)bytes[offset] : (int)SPACING_END;
}

static bool spacing_contains(const char *separator, int byte)
{
    return byte > 0 && strchr(separator, byte) != NULL;
}

bool spacing_check(const char *name, const char *bytes, size_t count, const struct text *expected,
                   const char *separator, struct error *error)
{
    size_t offset = 0, line_start = 0;
    long line = 1;
    for (; offset < count && offset < expected->length && bytes[offset] == expected->data[offset];
         offset++) {
        if (bytes[offset] == '\n') {
            line++;
            line_start = offset + 1;
        }
    }
    if (offset == count && offset == expected->length)
        return true;

    long column = (long)(offset - line_start) + 1;
    if (strcmp(separator, " ") != 0 &&
        (spacing_contains(separator, spacing_get_byte(bytes, count, offset)) ||
         spacing_contains(separator, spacing_get_byte(expected->data, expected->length, offset))))
        return fail_at(error, name, line, "spacing.separator",
                       "column %ld: write '%s' between the tiles of a line, and nothing else",
                       column, strcmp(separator, "\t") == 0 ? "\\t" : separator);

    size_t next = offset;
    while (next < count && bytes[next] == ' ')
        next++;
    struct message advice = MESSAGE_EMPTY;
    spacing_add_advice(&advice, offset > 0 ? bytes[offset - 1] : '\n',
                       spacing_get_byte(bytes, count, offset), spacing_get_byte(bytes, count, next),
                       spacing_get_byte(expected->data, expected->length, offset));
    fail_at(error, name, line, "spacing.at-column", "column %ld: %p", column, NESTED(&advice));
    message_release(&advice);
    return false;
}
