/* The classes of characters in an answer. They do not depend on the locale. */
#ifndef PUZZLE_CHARACTERS_H
#define PUZZLE_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>

static inline bool is_answer_spacing(int byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static inline bool is_answer_digit(int byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_answer_letter(int byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* Bytes beyond ASCII do not count, because Chinese puts no space between a label and other text. */
static inline bool is_word_byte(int byte)
{
    return is_answer_letter(byte) || is_answer_digit(byte) || byte == '_';
}

static inline int toggle_letter_case(int byte)
{
    return is_answer_letter(byte) ? byte ^ ('a' - 'A') : byte;
}

/* Whether `text` is one or more visible ASCII characters. */
bool is_one_ascii_word(const char *text);
/* Returns the byte length of the comma, quote or bracket (ASCII or CJK) that starts `text`, or
 * 0. */
size_t measure_punctuation(const char *text);
/* Whether `text` starts with a character that would lengthen a word just before it: a word byte,
 * or any character beyond ASCII other than punctuation. */
bool continues_word(const char *text);

#endif
