/* Conversion between UTF-8 and the encodings of users' files. Nothing is detected: bytes are in the
 * encoding of their byte-order mark, else in UTF-8 if they are valid UTF-8, else in `declared`.
 * That is an iconv name, or nullptr if the user declared none. */
#pragma once

#include "common/error.h"
#include "common/hash.h"
#include "common/text/unicode.h"

#define CHINESE_ENCODING "gb18030"

/* Fails unless iconv knows `name` and decodes ASCII unchanged from it. */
[[nodiscard]] bool encoding_check(const char *name, struct error *error);
/* The encoding that is declared for this process, or nullptr. Set it before any thread starts. */
void encoding_set_default(const char *name);
/* The same for an encoding that nobody declared: text_add_decoded warns whenever it uses it. */
void encoding_set_inferred_default(const char *name);
const char *encoding_get_default(void);
/* The --encoding option that declares `name`, or none, to another process. The caller frees it. */
char *encoding_format_option(const char *name);
/* Loads iconv's module for the rest of the process, which may then lose access to files. */
void encoding_preload(const char *name);

/* Legacy text has no byte-order mark and is not valid UTF-8. Returns the number of its first line
 * that is not, or 0 for other text. */
long encoding_find_legacy_line(const char *bytes, size_t count);
/* The encoding of a legacy source file: `declared`, else GB18030. */
const char *encoding_get_for_source(const char *declared);
/* Adds to a cache key what text_add_source's result depends on, other than `bytes`. */
void hash_add_source_encoding(struct hash *hash, const struct text *bytes);

/* These append valid UTF-8 without a byte-order mark, and keep line ends and NULs. */

/* Returns the offset of the first invalid byte, or `count`. Those become REPLACEMENT_CHARACTER. */
size_t text_add_converted(struct text *text, const char *encoding, const char *bytes, size_t count);
/* For a source file, which is never refused: invalid bytes are replaced. */
void text_add_source(struct text *text, const char *declared, const char *bytes, size_t count);
/* For other files. A legacy byte that is invalid in `declared` is an error in the file `name`. */
[[nodiscard]] bool text_add_decoded(struct text *text, const char *declared, const char *name,
                                    const char *bytes, size_t count, struct error *error);

/* Appends `count` bytes of UTF-8 in `encoding`. False if it cannot represent them. */
[[nodiscard]] bool text_add_encoded(struct text *bytes, const char *encoding, const char *utf8,
                                    size_t count);
/* Appends the UTF-8 text `edited` with the encoding and the byte-order mark of `original`. False if
 * that encoding cannot represent it, or if `original` would not survive decoding and encoding. */
[[nodiscard]] bool text_add_encoded_like(struct text *bytes, const char *declared,
                                         const struct text *original, const struct text *edited);
