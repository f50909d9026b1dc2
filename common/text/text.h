/* A growable byte buffer, and string helpers. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_TEXT_TEXT_H
#define COMMON_TEXT_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "common/attributes.h"
#include "common/text/utf8.h"

/* All zero is the empty text. It may hold NULs; once `data` is set, a NUL follows its end. */
struct text {
    char *data;
    size_t length;
    size_t capacity;
};

/* The empty text, written so that neither a C nor a C++ compiler warns. */
// clang-format off
#define TEXT_EMPTY {NULL, 0, 0}
// clang-format on

void text_release(struct text *text);
/* The contents as a string, never NULL. */
const char *text_get_string(const struct text *text);
bool text_equals(const struct text *a, const struct text *b);
/* Returns the string, for the caller to free, and leaves `text` empty. */
char *text_take(struct text *text);
void text_truncate(struct text *text, size_t length);
/* Adds `count` uninitialised bytes and returns the first, for the caller to fill. */
char *text_extend(struct text *text, size_t count);

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t count);
void text_add_char(struct text *text, char character);
/* In decimal, several times faster than text_printf. */
void text_add_number(struct text *text, long number);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* For messages: in single quotes, cut with "..." after `max` characters. Visible characters of any
 * script stay as they are; other bytes are escaped, as in \n and \x1b. */
void text_add_quoted(struct text *text, const char *bytes, size_t count, size_t max);
/* Appends the bytes, escaping all but printable ASCII as in \xe6. */
void text_add_ascii(struct text *text, const char *bytes, size_t count);

/* New strings, for the caller to free. A copy of NULL is NULL. */
char *string_copy(const char *string);
char *string_printf(const char *format, ...) PRINTF_LIKE(1, 2);

bool string_equals(const char *a, const char *b);
bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);

#endif
