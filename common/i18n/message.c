#include "common/i18n/message.h"

#include <stdlib.h>
#include <string.h>

#include "common/i18n/message_parts.h"

void message_release(struct message *message)
{
    text_release(&message->english);
    text_release(&message->parts);
}

const char *message_get_text(const struct message *message)
{
    return text_get_string(&message->english);
}

bool message_is_empty(const struct message *message)
{
    return message->english.length == 0;
}

/* A precision counts bytes, as in printf, but never splits a character. */
static size_t message_measure_string(const char *string, int precision)
{
    size_t length = 0;
    while ((precision < 0 || length < (size_t)precision) && string[length])
        length++;
    return precision >= 0 && length == (size_t)precision ? utf8_trim_partial(string, length)
                                                         : length;
}

/* `size` is the length modifier: "", "l", "ll" or "z". */
static void message_format_integer(struct text *value, const char *size, bool is_signed,
                                   va_list *arguments)
{
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in the type that va_arg reads
    if (is_signed)
        text_printf(value, "%lld",
                    size[0] == 'z'   ? (long long)va_arg(*arguments, ptrdiff_t)
                    : size[0] != 'l' ? va_arg(*arguments, int)
                    : size[1] != 'l' ? va_arg(*arguments, long)
                                     : va_arg(*arguments, long long));
    else
        text_printf(value, "%llu",
                    size[0] == 'z'   ? va_arg(*arguments, size_t)
                    : size[0] != 'l' ? va_arg(*arguments, unsigned)
                    : size[1] != 'l' ? va_arg(*arguments, unsigned long)
                                     : va_arg(*arguments, unsigned long long));
    // NOLINTEND(bugprone-branch-clone)
}

/* Stores the argument of the conversion that follows a '%', and returns the conversion's end. */
static const char *message_store_argument(struct text *parts, const char *conversion,
                                          va_list *arguments)
{
    int precision = -1;
    if (conversion[0] == '.')
        precision =
            conversion[1] == '*' ? va_arg(*arguments, int) : (int)strtol(conversion + 1, NULL, 10);
    const char *size = conversion + strspn(conversion, ".*0123456789");
    const char *letter = size + strspn(size, "lz");
    if (*letter == 's') {
        const char *string = va_arg(*arguments, const char *);
        part_add(parts, PART_TEXT, string, message_measure_string(string, precision));
    } else if (*letter == 'p') {
        const struct message *nested = (const struct message *)va_arg(*arguments, const void *);
        part_add_message(parts, &nested->english, &nested->parts);
    } else {
        struct text value = TEXT_EMPTY;
        bool is_integer = !strchr("cfg", *letter);
        if (is_integer)
            message_format_integer(&value, size, *letter == 'd', arguments);
        else if (*letter == 'c')
            text_printf(&value, "%c", va_arg(*arguments, int));
        else
            text_printf(&value, *letter == 'f' ? "%.*f" : "%.*g", precision,
                        va_arg(*arguments, double));
        part_add(parts, is_integer ? PART_INTEGER : PART_TEXT, value.data, value.length);
        text_release(&value);
    }
    return letter + (*letter != '\0');
}

static void message_add_stored(struct message *message, const char *id, const char *format,
                               const struct text *arguments)
{
    struct text english = TEXT_EMPTY;
    parts_format(&english, format, part_begin_list(arguments));
    if (id)
        part_add_node(&message->parts, id, &english, arguments);
    else
        part_add(&message->parts, PART_TEXT, english.data, english.length);
    text_add_bytes(&message->english, english.data, english.length);
    text_release(&english);
}

void message_vadd(struct message *message, const char *id, const char *format, va_list arguments)
{
    struct text stored = TEXT_EMPTY;
    va_list remaining;
    va_copy(remaining, arguments);
    for (const char *cursor = format; (cursor = strchr(cursor, '%'));)
        cursor =
            cursor[1] == '%' ? cursor + 2 : message_store_argument(&stored, cursor + 1, &remaining);
    va_end(remaining);
    message_add_stored(message, id, format, &stored);
    text_release(&stored);
}

void message_add(struct message *message, const char *id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    message_vadd(message, id, format, arguments);
    va_end(arguments);
}

void message_add_static_with_arguments(struct message *message,
                                       struct static_message static_message,
                                       const char *const strings[], size_t count)
{
    struct text format = TEXT_EMPTY, arguments = TEXT_EMPTY;
    for (const char *cursor = static_message.english; *cursor; cursor++) {
        if (cursor[0] == '$' && cursor[1] >= '1' && cursor[1] <= '9' &&
            (size_t)(cursor[1] - '0') <= count)
            text_printf(&format, "%%%c$s", *++cursor);
        else if (*cursor == '%')
            text_add(&format, "%%");
        else
            text_add_char(&format, *cursor);
    }
    for (size_t i = 0; i < count; i++)
        part_add(&arguments, PART_TEXT, strings[i], strlen(strings[i]));
    message_add_stored(message, static_message.id, text_get_string(&format), &arguments);
    text_release(&format);
    text_release(&arguments);
}

void message_add_static(struct message *message, struct static_message static_message)
{
    message_add_static_with_arguments(message, static_message, NULL, 0);
}

void message_add_text(struct message *message, const char *text)
{
    if (!*text)
        return;
    part_add(&message->parts, PART_TEXT, text, strlen(text));
    text_add(&message->english, text);
}

void message_append(struct message *message, const struct message *other)
{
    text_add_bytes(&message->english, other->english.data, other->english.length);
    text_add_bytes(&message->parts, other->parts.data, other->parts.length);
}

struct message message_copy(const struct message *message)
{
    struct message copy = MESSAGE_EMPTY;
    message_append(&copy, message);
    return copy;
}

struct message message_from_text(const char *text)
{
    struct message message = MESSAGE_EMPTY;
    message_add_text(&message, text);
    return message;
}

struct message message_take(struct message *message)
{
    struct message taken = *message;
    memset(message, 0, sizeof *message);
    return taken;
}
