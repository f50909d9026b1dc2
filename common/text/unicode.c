#include "common/text/unicode.h"

#include <string.h>

size_t count_ascii_prefix(const char *bytes, size_t count)
{
    size_t offset = 0;
    for (uint64_t word; offset + sizeof word <= count; offset += sizeof word) {
        memcpy(&word, bytes + offset, sizeof word);
        if (word & UINT64_C(0x8080808080808080))
            break;
    }
    while (offset < count && (unsigned char)bytes[offset] < 0x80)
        offset++;
    return offset;
}

size_t count_utf8_prefix(const char *bytes, size_t count)
{
    size_t offset = 0;
    while ((offset += count_ascii_prefix(bytes + offset, count - offset)) < count) {
        uint32_t character;
        size_t length = utf8_decode(bytes + offset, count - offset, &character);
        if (length == 1)
            break;
        offset += length;
    }
    return offset;
}

bool utf8_is_valid(const char *bytes, size_t count)
{
    return count_utf8_prefix(bytes, count) == count;
}

void text_add_utf8(struct text *text, const char *bytes, size_t count)
{
    for (size_t offset = 0, length; offset < count; offset += length) {
        uint32_t character;
        length = utf8_decode(bytes + offset, count - offset, &character);
        if (character == 0 || character == REPLACEMENT_CHARACTER)
            text_add(text, "\xef\xbf\xbd");
        else
            text_add_bytes(text, bytes + offset, length);
    }
}

/* The C1 controls, the line separators, and the marks that change the direction of writing. */
static bool is_display_control(uint32_t character)
{
    return (character >= 0x7f && character <= 0x9f) || character == 0x61c || character == 0x200e ||
           character == 0x200f || (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

void text_add_printable(struct text *text, const char *bytes, size_t count, bool keep_lines)
{
    for (size_t offset = 0, length; offset < count; offset += length) {
        uint32_t character;
        length = utf8_decode(bytes + offset, count - offset, &character);
        bool kept = keep_lines && (character == '\n' || character == '\t');
        bool is_invalid = character == REPLACEMENT_CHARACTER && length == 1;
        if (is_invalid || (character < ' ' && !kept))
            text_printf(text, "\\x%02x", (unsigned char)bytes[offset]);
        else if (is_display_control(character))
            text_printf(text, "\\u%04x", character);
        else
            text_add_bytes(text, bytes + offset, length);
    }
}
