#include "common/text/escape.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/unicode.h"

static const char *get_xml_entity(uint32_t character)
{
    /* A parser would turn a bare carriage return into a line feed. */
    static const char *const entities[] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;", ['\r'] = "&#13;"};
    return character < COUNT_OF(entities) ? entities[character] : nullptr;
}

static bool xml_can_hold(uint32_t character)
{
    if (character < ' ')
        return character == '\n' || character == '\t' || character == '\r';
    return character != 0xfffe && character != 0xffff;
}

bool text_add_xml(struct text *xml, const char *bytes, size_t count)
{
    bool is_exact = true;
    for (size_t offset = 0, length; offset < count; offset += length) {
        uint32_t character;
        length = utf8_decode(bytes + offset, count - offset, &character);
        const char *entity = get_xml_entity(character);
        if (entity) {
            text_add(xml, entity);
        } else if (xml_can_hold(character) && utf8_is_valid(bytes + offset, length)) {
            text_add_bytes(xml, bytes + offset, length);
        } else {
            text_printf(xml, "\\u%04x", (unsigned)character);
            is_exact = false;
        }
    }
    return is_exact;
}

void text_add_markup(struct text *text, const char *string, bool keep_lines)
{
    CLEANUP(text_release) struct text clean = {};
    text_add_printable(&clean, string, strlen(string), keep_lines);
    text_add_xml(text, clean.data, clean.length);
}

/* The controls, YAML 1.1's other line breaks, the byte-order mark and two non-characters. */
static bool yaml_must_escape(uint32_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0x2028 ||
           character == 0x2029 || character == 0xfeff ||
           (character >= REPLACEMENT_CHARACTER && character <= 0xffff);
}

void text_add_yaml_line(struct text *yaml, const char *key, const char *value)
{
    text_printf(yaml, "%s: \"", key);
    for (size_t remaining = strlen(value), length; remaining > 0;
         value += length, remaining -= length) {
        uint32_t character;
        length = utf8_decode(value, remaining, &character);
        if (character == '"' || character == '\\')
            text_add_char(yaml, '\\');
        if (yaml_must_escape(character))
            text_printf(yaml, "\\u%04x", (unsigned)character);
        else
            text_add_bytes(yaml, value, length);
    }
    text_add(yaml, "\"\n");
}

void text_add_fenced(struct text *markdown, const char *label, const struct text *lines)
{
    CLEANUP(text_release) struct text fence = {};
    text_add(&fence, "```");
    while (strstr(text_get_string(lines), fence.data))
        text_add_char(&fence, '`');
    text_printf(markdown, "\n%s%s\n%s%s\n", fence.data, label, text_get_string(lines), fence.data);
}

/* Spreadsheets may trim blanks and quotes first, and East Asian ones take full-width signs. */
static bool starts_formula(const char *cell)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠", nullptr};
    cell += strspn(cell, " \"");
    for (const char *const *sign = signs; *sign; sign++)
        if (string_starts_with(cell, *sign))
            return true;
    return false;
}

void text_add_cell(struct text *text, const char *string)
{
    CLEANUP(text_release) struct text clean = {};
    text_add_printable(&clean, string, strlen(string), false);
    text_add_char(text, '"');
    for (size_t offset = 0; offset < clean.length; offset++) {
        /* Where the decimal mark is a comma, Excel starts a new cell at each semicolon. */
        if ((offset == 0 || clean.data[offset - 1] == ';') && starts_formula(clean.data + offset))
            text_add_char(text, '\'');
        if (clean.data[offset] == '"')
            text_add_char(text, '"');
        text_add_char(text, clean.data[offset]);
    }
    text_add_char(text, '"');
}

static int add_json_chunk(const char *chunk, size_t length, void *text)
{
    const char *end = chunk + length;
    for (const char *angle; (angle = memchr(chunk, '<', (size_t)(end - chunk)));
         chunk = angle + 1) {
        text_add_bytes(text, chunk, (size_t)(angle - chunk));
        text_add(text, "\\u003c");
    }
    text_add_bytes(text, chunk, (size_t)(end - chunk));
    return 0;
}

static void add_json(struct text *text, json_t *value, size_t flags)
{
    json_dump_callback(value, add_json_chunk, text, flags | JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(value);
}

void text_add_json(struct text *text, json_t *value)
{
    add_json(text, value, JSON_ENCODE_ANY);
}

void text_add_json_members(struct text *text, json_t *object)
{
    add_json(text, object, JSON_EMBED);
}
