#include "class/roster/name_key.h"

#include <string.h>
#include <utf8proc.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"
#include "common/text/utf8.h"

char *name_to_exact_key(const char *text)
{
    /* It is nullptr for text that is not UTF-8. */
    char *key = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text);
    return key ? key : string_copy(text);
}

char *name_to_folded_key(const char *text)
{
    struct text key = {};
    text_add_folded(&key, text, strlen(text));
    return text_take(&key);
}

enum character_class { PUNCTUATION, LETTER, DIGIT };

static enum character_class classify_character(uint32_t character)
{
    if (character >= '0' && character <= '9')
        return DIGIT;
    return character_is_alphanumeric(character) ? LETTER : PUNCTUATION;
}

struct strings name_split_words(const char *text)
{
    CLEANUP(pointer_free) char *exact = name_to_exact_key(text);
    struct strings words = {};
    enum character_class previous = PUNCTUATION;
    for (size_t offset = 0, start = 0, length, count = strlen(exact); offset <= count;
         offset += length) {
        uint32_t character;
        length = utf8_decode(exact + offset, count + 1 - offset, &character);
        if (classify_character(character) == previous)
            continue;
        CLEANUP(text_release) struct text word = {};
        text_add_folded(&word, exact + start, offset - start);
        if (word.length)
            strings_add(&words, word.data);
        start = offset;
        previous = classify_character(character);
    }
    return words;
}

char *name_join_words(const struct strings *words, size_t first, size_t end)
{
    struct text joined = {};
    for (size_t i = first; i < end; i++)
        text_add(&joined, words->items[i]);
    return text_take(&joined);
}
