#include "class/intake/entry_names.h"

#include <string.h>

#include "common/text/encoding.h"
#include "common/text/unicode.h"

/* Replaces each invalid byte by the private-use character U+F700 + byte. REPLACEMENT_CHARACTER
 * would give two students' names the same spelling, and so merge their work. A backslash after a
 * non-ASCII byte may be a trail byte; as a separator, it would turn the name into a hidden file. */
static void add_replaced(struct text *name, const char *component, size_t count)
{
    for (size_t offset = 0, length; offset < count; offset += length) {
        uint32_t character;
        length = utf8_decode(component + offset, count - offset, &character);
        unsigned char byte = (unsigned char)component[offset];
        bool is_trail = byte == '\\' && offset > 0 && (unsigned char)component[offset - 1] >= 0x80;
        if (is_trail || (length == 1 && byte >= 0x80))
            text_printf(name, "\xef%c%c", 0x9c | byte >> 6, 0x80 | (byte & 0x3f));
        else
            text_add_bytes(name, component + offset, length);
    }
}

bool text_add_entry_name(struct text *name, const char *raw)
{
    const char *encoding = encoding_get_default();
    bool is_valid = true;
    for (size_t count; *raw; raw += count) {
        count = strcspn(raw, "/");
        count += raw[count] == '/';
        size_t start = name->length;
        if (utf8_is_valid(raw, count)) {
            text_add_bytes(name, raw, count);
        } else if (!encoding || text_add_converted(name, encoding, raw, count) < count) {
            text_truncate(name, start);
            add_replaced(name, raw, count);
            is_valid = false;
        }
    }
    return is_valid;
}
