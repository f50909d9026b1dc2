/* The little of UTF-8 that tilejudge-run and the exported checkers need, since they cannot link
 * utf8proc. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_TEXT_UTF8_H
#define COMMON_TEXT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Decodes the first character of `count` > 0 bytes and returns its length. A byte that starts no
 * valid character has length 1 and decodes as REPLACEMENT_CHARACTER. */
size_t utf8_decode(const char *bytes, size_t count, uint32_t *character);
/* For text that was cut after `count` bytes: its length without an incomplete last character. */
size_t utf8_trim_partial(const char *bytes, size_t count);

/* False for controls, direction marks, spaces other than ASCII's, and REPLACEMENT_CHARACTER. */
bool character_is_visible(uint32_t character);

#endif
