/* Text of unknown origin, made safe to store and show. */
#pragma once

#include "common/text/text.h"

/* The length of the longest prefix that is ASCII, or valid UTF-8. */
size_t count_ascii_prefix(const char *bytes, size_t count);
size_t count_utf8_prefix(const char *bytes, size_t count);
bool utf8_is_valid(const char *bytes, size_t count);

/* Appends valid UTF-8 without NULs: those and invalid bytes become REPLACEMENT_CHARACTER. */
void text_add_utf8(struct text *text, const char *bytes, size_t count);
/* Appends text that is safe to show: control characters, direction marks and invalid bytes are
 * escaped, as in \x1b. Line breaks and tabs stay only if `keep_lines`. */
void text_add_printable(struct text *text, const char *bytes, size_t count, bool keep_lines);

/* The remaining functions use utf8proc, which tilejudge-run does not link. */

/* The terminal columns that a printable line takes. */
size_t get_display_width(const char *line);
/* The length in bytes of as many whole characters as fit in `columns`. A character that would be
 * escaped counts as one column. */
size_t get_display_prefix(const char *bytes, size_t count, size_t columns);

/* Whether it is a visible letter, digit or combining mark, in any script. */
bool character_is_alphanumeric(uint32_t character);
/* Appends the letters and digits of the text in a form for comparing names: without case or
 * accents, and with full-width forms as ASCII. "Zoë Ｌi-Ørn" gives "zoeliorn". */
void text_add_folded(struct text *text, const char *bytes, size_t count);
