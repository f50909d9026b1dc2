#include <string.h>
#include <utf8proc.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/unicode.h"

static size_t get_character_width(uint32_t character)
{
    return character < 0xa0 ? 1 : (size_t)utf8proc_charwidth((utf8proc_int32_t)character);
}

size_t get_display_width(const char *line)
{
    size_t width = 0;
    for (size_t offset = 0, count = strlen(line); offset < count;) {
        uint32_t character;
        offset += utf8_decode(line + offset, count - offset, &character);
        width += get_character_width(character);
    }
    return width;
}

size_t get_display_prefix(const char *bytes, size_t count, size_t columns)
{
    /* Combining marks take no column, so without this a line of them would never be cut. */
    constexpr int MAX_BYTES_PER_COLUMN = 8;
    size_t offset = 0;
    for (size_t width = 0; offset < count && offset / MAX_BYTES_PER_COLUMN < columns;) {
        uint32_t character;
        size_t length = utf8_decode(bytes + offset, count - offset, &character);
        width += get_character_width(character);
        if (width > columns)
            break;
        offset += length;
    }
    return offset;
}

bool character_is_alphanumeric(uint32_t character)
{
    /* The categories of letters, marks and numbers are numbered consecutively. */
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO &&
           character_is_visible(character);
}

/* Unicode does not decompose these, but people type the plain letter for them. */
static utf8proc_int32_t remove_stroke(utf8proc_int32_t character)
{
    static const utf8proc_int32_t stroked[] = {U'ø', U'đ', U'ħ', U'ı', U'ł', U'ŧ'};
    for (size_t i = 0; i < COUNT_OF(stroked); i++)
        if (character == stroked[i])
            return "odhilt"[i];
    return character;
}

/* Other marks stay: in Japanese, Thai or Hindi they distinguish names. */
static bool is_accent(utf8proc_int32_t character)
{
    return character >= 0x300 && character <= 0x36f;
}

void text_add_folded(struct text *text, const char *bytes, size_t count)
{
    CLEANUP(text_release) struct text valid = {};
    text_add_utf8(&valid, bytes, count);
    const utf8proc_uint8_t *source = (const utf8proc_uint8_t *)text_get_string(&valid);
    const utf8proc_option_t options =
        UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD;
    utf8proc_ssize_t length = utf8proc_decompose(source, 0, nullptr, 0, options), kept = 0;
    CLEANUP(pointer_free) utf8proc_int32_t *characters = ALLOCATE(utf8proc_int32_t, length + 1);
    utf8proc_decompose(source, 0, characters, length, options);
    for (utf8proc_ssize_t i = 0; i < length; i++)
        if (character_is_alphanumeric((uint32_t)characters[i]) && !is_accent(characters[i]))
            characters[kept++] = remove_stroke(characters[i]);
    utf8proc_reencode(characters, kept, UTF8PROC_COMPOSE);
    text_add(text, (const char *)characters);
}
