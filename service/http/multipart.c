#include "service/http/multipart.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/memory.h"

constexpr int BOUNDARY_MAX_BYTES = 70;
constexpr int PART_HEADERS_MAX_BYTES = 8192;

/* Reads a token or a quoted string, and moves past it. Browsers and curl write a quotation mark as
 * %22 and leave a backslash alone; older clients write \". */
static char *take_value(const char **cursor)
{
    const char *next = *cursor;
    struct text value = {};
    if (*next != '"') {
        size_t length = strcspn(next, "; \t\r");
        *cursor += length;
        return string_printf("%.*s", (int)length, next);
    }
    for (next++; *next && *next != '"' && *next != '\r'; next++) {
        if (string_starts_with(next, "%22")) {
            text_add_char(&value, '"');
            next += 2;
            continue;
        }
        next += next[0] == '\\' && (next[1] == '"' || next[1] == '\\');
        text_add_char(&value, *next);
    }
    *cursor = next + (*next == '"');
    return text_take(&value);
}

/* Returns the parameter `name` of a header value such as `form-data; name="file"`, or nullptr. */
static char *find_parameter(const char *line, const char *name)
{
    while (*(line += strcspn(line, ";\r")) == ';') {
        line += strspn(line, "; \t");
        size_t length = strcspn(line, "=;\r");
        bool matches = length == strlen(name) && strncasecmp(line, name, length) == 0;
        line += length;
        if (*line != '=')
            continue;
        line++;
        char *value = take_value(&line);
        if (matches)
            return value;
        free(value);
    }
    return nullptr;
}

/* The part starts with the line break that ends its boundary's line. */
[[nodiscard]] static bool add_part(struct form_parts *parts, const char *start, size_t size,
                                   struct error *error)
{
    static const char disposition[] = "\r\nContent-Disposition:";
    if (parts->count == MULTIPART_MAX_PARTS)
        return fail(error, ERROR_INPUT, "multipart.too-many-parts",
                    "the upload has more than %d parts", MULTIPART_MAX_PARTS);
    const char *end =
        memmem(start, size < PART_HEADERS_MAX_BYTES ? size : PART_HEADERS_MAX_BYTES, "\r\n\r\n", 4);
    if (!end || memchr(start, '\0', (size_t)(end - start)))
        return fail(error, ERROR_INPUT, "multipart.bad-headers",
                    "the headers of part %zu are malformed", parts->count + 1);
    CLEANUP(pointer_free) char *headers = string_printf("%.*s", (int)(end - start), start);
    const char *line = strcasestr(headers, disposition);
    line = line ? line + strlen(disposition) : "";
    RESERVE(struct form_part, parts->items, parts->capacity, parts->count + 1);
    struct form_part *part = &parts->items[parts->count++];
    *part = (struct form_part){find_parameter(line, "name"), find_parameter(line, "filename"),
                               end + 4, size - (size_t)(end + 4 - start)};
    return part->name || fail(error, ERROR_INPUT, "multipart.no-name",
                              "part %zu of the upload has no name", parts->count);
}

/* `delimiter` is a line break, two hyphens and the boundary. */
[[nodiscard]] static bool split_parts(struct form_parts *parts, const char *delimiter,
                                      const char *body, size_t size, struct error *error)
{
    size_t length = strlen(delimiter);
    const char *end = body + size, *cursor;
    if (size >= length - 2 && memcmp(body, delimiter + 2, length - 2) == 0)
        cursor = body + length - 2;
    else if ((cursor = memmem(body, size, delimiter, length)))
        cursor += length;
    else
        return fail(error, ERROR_INPUT, "multipart.no-boundary",
                    "the body does not contain the Content-Type's boundary");

    while (end - cursor < 2 || memcmp(cursor, "--", 2) != 0) {
        const char *next = memmem(cursor, (size_t)(end - cursor), delimiter, length);
        if (!next)
            return fail(error, ERROR_INPUT, "multipart.truncated",
                        "the body ends before its closing boundary");
        if (!add_part(parts, cursor, (size_t)(next - cursor), error))
            return false;
        cursor = next + length;
    }
    return true;
}

bool multipart_parse(struct form_parts *parts, const char *type, const char *body, size_t size,
                     struct error *error)
{
    static const char form[] = "multipart/form-data";
    *parts = (struct form_parts){};
    if (!type || strncasecmp(type, form, strlen(form)) != 0)
        return fail(error, ERROR_INPUT, "multipart.bad-type", "send the files as %s", form);
    CLEANUP(pointer_free) char *boundary = find_parameter(type, "boundary");
    if (!boundary || !*boundary || strlen(boundary) > BOUNDARY_MAX_BYTES)
        return fail(error, ERROR_INPUT, "multipart.bad-boundary",
                    "the Content-Type needs a boundary of 1 to %d bytes", BOUNDARY_MAX_BYTES);
    CLEANUP(pointer_free) char *delimiter = string_printf("\r\n--%s", boundary);
    return split_parts(parts, delimiter, body, size, error);
}

void form_parts_release(struct form_parts *parts)
{
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i].name);
        free(parts->items[i].file_name);
    }
    free(parts->items);
    *parts = (struct form_parts){};
}
