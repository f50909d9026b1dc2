#include "common/text/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"

#define UTF8 "UTF-8"
#define ASCII_ALPHANUMERICS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

struct encoding {
    const char *name;
    const char *mark;
    size_t mark_length;
};

/* UTF-32LE precedes UTF-16LE, whose byte-order mark is a prefix of its own. */
static const struct encoding marked_encodings[] = {
    {UTF8, "\xef\xbb\xbf", 3},       {"UTF-32LE", "\xff\xfe\0\0", 4},
    {"UTF-32BE", "\0\0\xfe\xff", 4}, {"UTF-16LE", "\xff\xfe", 2},
    {"UTF-16BE", "\xfe\xff", 2},     {"GB18030", "\x84\x31\x95\x33", 4},
};

static char default_name[64];
static bool is_default_inferred;

void encoding_set_default(const char *name)
{
    snprintf(default_name, sizeof default_name, "%s", name ? name : "");
    is_default_inferred = false;
}

void encoding_set_inferred_default(const char *name)
{
    encoding_set_default(name);
    is_default_inferred = true;
}

const char *encoding_get_default(void)
{
    return *default_name ? default_name : nullptr;
}

char *encoding_format_option(const char *name)
{
    return string_printf("--encoding=%s", name ? name : "");
}

const char *encoding_get_for_source(const char *declared)
{
    return declared ? declared : CHINESE_ENCODING;
}

/* glibc's Shift_JIS has a yen sign in place of the backslash. Editors mean code page 932 by it. */
static const char *resolve_alias(const char *name)
{
    bool is_shift_jis = strcasecmp(name, "shift_jis") == 0 || strcasecmp(name, "shift-jis") == 0 ||
                        strcasecmp(name, "sjis") == 0;
    return is_shift_jis ? "CP932" : name;
}

/* Returns nullptr on failure. */
static iconv_t open_converter(const char *to, const char *from)
{
    iconv_t converter = iconv_open(resolve_alias(to), resolve_alias(from));
    return (intptr_t)converter == -1 ? nullptr : converter;
}

static void close_converter(iconv_t *converter)
{
    if (*converter)
        iconv_close(*converter);
}

void encoding_preload(const char *name)
{
    open_converter(UTF8, name); /* the module stays loaded while a converter is open */
}

bool encoding_check(const char *name, struct error *error)
{
    static const char sample[] = ASCII_ALPHANUMERICS "\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    /* iconv takes "" for the locale's encoding, and a suffix such as "//IGNORE" for an option. */
    size_t length = strspn(name, ASCII_ALPHANUMERICS "-_");
    bool is_name = strspn(name, ASCII_ALPHANUMERICS) > 0 && !name[length];
    CLEANUP(close_converter) iconv_t converter = is_name ? open_converter(UTF8, name) : nullptr;
    if (!converter)
        return fail(error, ERROR_INPUT, "encoding.unknown",
                    "unknown encoding '%.60s'; use a name from 'iconv --list', such as gb18030, "
                    "big5, cp932, cp949, cp1251 or cp1252",
                    name);
    CLEANUP(text_release) struct text decoded = {};
    text_add_converted(&decoded, name, sample, strlen(sample));
    return string_equals(text_get_string(&decoded), sample) ||
           fail(error, ERROR_INPUT, "encoding.not-ascii",
                "the encoding '%.60s' is not a superset of ASCII; UTF-16 and UTF-32 are read by "
                "their byte-order mark",
                name);
}

static struct encoding select_encoding(const char *declared, const char *bytes, size_t count)
{
    for (size_t i = 0; i < COUNT_OF(marked_encodings); i++) {
        struct encoding marked = marked_encodings[i];
        if (count >= marked.mark_length && memcmp(bytes, marked.mark, marked.mark_length) == 0)
            return marked;
    }
    return (struct encoding){utf8_is_valid(bytes, count) ? UTF8 : declared, "", 0};
}

static long get_line_number(const char *bytes, size_t offset)
{
    long line = 1;
    for (size_t i = 0; i < offset; i++)
        line += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n');
    return line;
}

long encoding_find_legacy_line(const char *bytes, size_t count)
{
    bool is_legacy = !select_encoding(nullptr, bytes, count).name;
    return is_legacy ? get_line_number(bytes, count_utf8_prefix(bytes, count)) : 0;
}

void hash_add_source_encoding(struct hash *hash, const struct text *bytes)
{
    if (encoding_find_legacy_line(text_get_string(bytes), bytes->length) > 0)
        hash_add_string(hash, encoding_get_for_source(encoding_get_default()));
}

/* Converts and flushes the input up to its first invalid sequence, and returns that offset. With a
 * null `converter` it copies UTF-8, in which iconv would accept code points above U+10FFFF. */
static size_t convert_prefix(iconv_t converter, struct text *output, const char *bytes,
                             size_t count)
{
    if (!converter) {
        size_t length = count_utf8_prefix(bytes, count);
        text_add_bytes(output, bytes, length);
        return length;
    }
    char *input = (char *)bytes;
    for (bool is_full = true; is_full;) {
        [[gnu::uninitialized]] char chunk[4096];
        char *end = chunk;
        size_t capacity = sizeof chunk / 2, flush_capacity = sizeof chunk / 2;
        is_full = iconv(converter, &input, &count, &end, &capacity) == (size_t)-1 && errno == E2BIG;
        if (!is_full)
            iconv(converter, nullptr, nullptr, &end, &flush_capacity);
        text_add_bytes(output, chunk, (size_t)(end - chunk));
    }
    return (size_t)(input - bytes);
}

size_t text_add_converted(struct text *text, const char *encoding, const char *bytes, size_t count)
{
    bool is_utf8 = strcasecmp(encoding, UTF8) == 0 || strcasecmp(encoding, "UTF8") == 0;
    CLEANUP(close_converter) iconv_t converter = is_utf8 ? nullptr : open_converter(UTF8, encoding);
    size_t unit_size = string_starts_with(encoding, "UTF-32")   ? 4
                       : string_starts_with(encoding, "UTF-16") ? 2
                                                                : 1;
    size_t first_invalid = convert_prefix(converter, text, bytes, count);
    for (size_t offset = first_invalid; offset < count;) {
        text_add(text, "\ufffd");
        offset += unit_size;
        if (offset < count)
            offset += convert_prefix(converter, text, bytes + offset, count - offset);
    }
    return first_invalid;
}

void text_add_source(struct text *text, const char *declared, const char *bytes, size_t count)
{
    struct encoding encoding = select_encoding(encoding_get_for_source(declared), bytes, count);
    text_add_converted(text, encoding.name, bytes + encoding.mark_length,
                       count - encoding.mark_length);
}

bool text_add_decoded(struct text *text, const char *declared, const char *name, const char *bytes,
                      size_t count, struct error *error)
{
    struct encoding encoding = select_encoding(declared, bytes, count);
    size_t invalid = 0;
    if (encoding.name) {
        invalid = text_add_converted(text, encoding.name, bytes + encoding.mark_length,
                                     count - encoding.mark_length);
        if (encoding.name == default_name && is_default_inferred && invalid == count)
            report_warning("inferred-encoding", "encoding.inferred",
                           "%s:%ld: not valid UTF-8, so the whole file is read as %s, the locale's "
                           "default; declare its encoding with --encoding NAME",
                           name, encoding_find_legacy_line(bytes, count), declared);
        if (encoding.mark_length > 0 || invalid == count)
            return true;
    }
    size_t offset = count_utf8_prefix(bytes, count);
    long line = get_line_number(bytes, offset);
    char byte[sizeof "0xff"];
    snprintf(byte, sizeof byte, "0x%02x", (unsigned char)bytes[offset]);
    if (!declared)
        return fail_at(error, name, line, "encoding.not-utf8",
                       "byte %s is not valid UTF-8; save the file as UTF-8, or declare its "
                       "encoding with --encoding NAME",
                       byte);
    return fail_at(error, name, line, "encoding.not-declared",
                   "byte %s is not valid UTF-8, and line %ld is not valid %s; save the file as "
                   "UTF-8, or declare its encoding with --encoding NAME",
                   byte, get_line_number(bytes, invalid), declared);
}

bool text_add_encoded(struct text *bytes, const char *encoding, const char *utf8, size_t count)
{
    CLEANUP(close_converter) iconv_t converter = open_converter(encoding, UTF8);
    return converter && convert_prefix(converter, bytes, utf8, count) == count;
}

bool text_add_encoded_like(struct text *bytes, const char *declared, const struct text *original,
                           const struct text *edited)
{
    const char *data = text_get_string(original);
    struct encoding encoding =
        select_encoding(encoding_get_for_source(declared), data, original->length);
    CLEANUP(text_release) struct text decoded = {}, encoded = {};
    text_add_source(&decoded, declared, data, original->length);
    text_add_bytes(&encoded, encoding.mark, encoding.mark_length);
    text_add_bytes(bytes, encoding.mark, encoding.mark_length);
    return text_add_encoded(&encoded, encoding.name, text_get_string(&decoded), decoded.length) &&
           text_equals(&encoded, original) &&
           text_add_encoded(bytes, encoding.name, text_get_string(edited), edited->length);
}
