#include "common/text/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void text_release(struct text *text)
{
    free(text->data);
    memset(text, 0, sizeof *text);
}

const char *text_get_string(const struct text *text)
{
    return text->data ? text->data : "";
}

bool text_equals(const struct text *a, const struct text *b)
{
    return a->length == b->length && memcmp(text_get_string(a), text_get_string(b), a->length) == 0;
}

char *text_take(struct text *text)
{
    text_extend(text, 0);
    char *string = text->data;
    memset(text, 0, sizeof *text);
    return string;
}

void text_truncate(struct text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

char *text_extend(struct text *text, size_t count)
{
    if (!text->data || text->length + count >= text->capacity)
        RESERVE(char, text->data, text->capacity, text->length + count + 1);
    char *added = text->data + text->length;
    text->length += count;
    added[count] = '\0';
    return added;
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_bytes(struct text *text, const void *bytes, size_t count)
{
    char *added = text_extend(text, count);
    if (count)
        memcpy(added, bytes, count);
}

void text_add_char(struct text *text, char character)
{
    *text_extend(text, 1) = character;
}

void text_add_number(struct text *text, long number)
{
    char digits[24];
    size_t first = sizeof digits;
    unsigned long magnitude = number < 0 ? 0 - (unsigned long)number : (unsigned long)number;
    do {
        digits[--first] = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude);
    if (number < 0)
        digits[--first] = '-';
    text_add_bytes(text, digits + first, sizeof digits - first);
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    if (length >= 0)
        vsnprintf(text_extend(text, (size_t)length), (size_t)length + 1, format, copy);
    va_end(copy);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_add_ascii(struct text *text, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= ' ' && bytes[i] <= '~')
            text_add_char(text, bytes[i]);
        else
            text_printf(text, "\\x%02x", (unsigned char)bytes[i]);
    }
}

void text_add_quoted(struct text *text, const char *bytes, size_t count, size_t max)
{
    text_add_char(text, '\'');
    size_t offset = 0;
    for (size_t shown = 0; offset < count && shown < max; shown++) {
        uint32_t character;
        size_t length = utf8_decode(bytes + offset, count - offset, &character);
        if (character == '\n' || character == '\r' || character == '\t')
            text_add(text, character == '\n' ? "\\n" : character == '\r' ? "\\r" : "\\t");
        else if (character_is_visible(character))
            text_add_bytes(text, bytes + offset, length);
        else
            text_add_ascii(text, bytes + offset, length);
        offset += length;
    }
    text_add(text, offset < count ? "...'" : "'");
}

char *string_copy(const char *string)
{
    if (!string)
        return NULL;
    size_t size = strlen(string) + 1;
    return (char *)memcpy(ALLOCATE(char, size), string, size);
}

char *string_printf(const char *format, ...)
{
    struct text text = TEXT_EMPTY;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    return text_take(&text);
}

bool string_equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && string_equals(string + length - suffix_length, suffix);
}
