#include "puzzle/characters.h"

#include <string.h>

bool is_one_ascii_word(const char *text)
{
    for (const char *cursor = text; *cursor; cursor++)
        if (*cursor <= ' ' || *cursor > '~')
            return false;
    return *text != '\0';
}

/* Returns the code point if `text` starts with a 3-byte character (as CJK punctuation is), or 0. */
static unsigned decode_three_bytes(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if ((bytes[0] & 0xf0) != 0xe0 || (bytes[1] & 0xc0) != 0x80 || (bytes[2] & 0xc0) != 0x80)
        return 0;
    return (bytes[0] & 0x0fU) << 12 | (bytes[1] & 0x3fU) << 6 | (bytes[2] & 0x3fU);
}

size_t measure_punctuation(const char *text)
{
    if (*text && strchr(",'\"[](){}", *text))
        return 1;
    unsigned character = decode_three_bytes(text);
    bool is_comma = character == 0x3001 || character == 0xff0c;
    bool is_quote = character >= 0x2018 && character <= 0x201d;
    bool is_bracket =
        (character >= 0x300c && character <= 0x3011) || character == 0xff08 || character == 0xff09;
    return is_comma || is_quote || is_bracket ? 3 : 0;
}

bool continues_word(const char *text)
{
    if ((unsigned char)*text < 0x80)
        return is_word_byte(*text);
    /* The blocks General Punctuation and CJK Symbols, and the full-width '!' to '/', ':' to '@'. */
    unsigned character = decode_three_bytes(text);
    return !(character >= 0x2000 && character <= 0x206f) &&
           !(character >= 0x3000 && character <= 0x303f) &&
           !(character >= 0xff01 && character <= 0xff0f) &&
           !(character >= 0xff1a && character <= 0xff20);
}
