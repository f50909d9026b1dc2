#include "common/i18n/message_parts.h"

#include <stdlib.h>
#include <string.h>

void part_add(struct text *parts, enum part_kind kind, const char *bytes, size_t length)
{
    text_add_char(parts, (char)kind);
    text_add_number(parts, (long)length);
    text_add_char(parts, ':');
    text_add_bytes(parts, bytes, length);
}

void part_add_node(struct text *parts, const char *id, const struct text *english,
                   const struct text *arguments)
{
    struct text inner = TEXT_EMPTY;
    part_add(&inner, PART_TEXT, id, strlen(id));
    part_add(&inner, PART_TEXT, english->data, english->length);
    text_add_bytes(&inner, arguments->data, arguments->length);
    part_add(parts, PART_NODE, inner.data, inner.length);
    text_release(&inner);
}

void part_add_message(struct text *parts, const struct text *english,
                      const struct text *message_parts)
{
    struct part list = part_begin_list(message_parts), part;
    size_t count = 0, node_count = 0;
    for (; part_take(&list, &part); count++)
        node_count += part.kind == PART_NODE;
    if (node_count == 0)
        part_add(parts, PART_TEXT, english->data, english->length);
    else if (count == 1)
        text_add_bytes(parts, message_parts->data, message_parts->length);
    else
        part_add_node(parts, MESSAGE_SEQUENCE_ID, english, message_parts);
}

struct part part_begin_list(const struct text *parts)
{
    struct part list = {PART_TEXT, text_get_string(parts), parts->length};
    return list;
}

bool part_take(struct part *list, struct part *part)
{
    const char *colon = (const char *)memchr(list->bytes, ':', list->length);
    if (!colon || colon == list->bytes)
        return false;
    size_t remaining = list->length - (size_t)(colon + 1 - list->bytes);
    part->kind = list->bytes[0] == PART_NODE      ? PART_NODE
                 : list->bytes[0] == PART_INTEGER ? PART_INTEGER
                                                  : PART_TEXT;
    part->bytes = colon + 1;
    part->length = strtoul(list->bytes + 1, NULL, 10);
    if (part->length > remaining)
        return false;
    list->bytes = part->bytes + part->length;
    list->length = remaining - part->length;
    return true;
}

bool part_read_node(struct part part, struct message_node *node)
{
    node->arguments = part;
    return part.kind == PART_NODE && part_take(&node->arguments, &node->id) &&
           part_take(&node->arguments, &node->english);
}

/* Sets `argument` to the English text of the argument with the 1-based `number`. */
static bool parts_find_argument(struct part arguments, unsigned long number, struct part *argument)
{
    for (unsigned long i = 0; i < number; i++)
        if (!part_take(&arguments, argument))
            return false;
    struct message_node node;
    if (number > 0 && part_read_node(*argument, &node))
        *argument = node.english;
    return number > 0;
}

/* Counts such as "181,440" are numbers too, although they are passed as strings. */
static bool part_is_number(struct part part)
{
    size_t offset = 0;
    while (offset < part.length && part.bytes[offset] && strchr("0123456789,.", part.bytes[offset]))
        offset++;
    return part.kind == PART_INTEGER || (offset > 0 && offset == part.length);
}

/* Appends one form of "{one|many}" and returns what follows it. Any other brace is copied. */
static const char *parts_add_plural(struct text *text, const char *brace, bool is_one)
{
    const char *bar = brace + 1 + strcspn(brace + 1, "{|}");
    const char *end = *bar == '|' ? bar + 1 + strcspn(bar + 1, "{|}") : NULL;
    if (!end || *end != '}') {
        text_add_char(text, '{');
        return brace + 1;
    }
    const char *form = is_one ? brace + 1 : bar + 1;
    text_add_bytes(text, form, (size_t)((is_one ? bar : end) - form));
    return end + 1;
}

bool parts_format(struct text *text, const char *format, struct part arguments)
{
    bool is_one = false;
    for (unsigned long next = 1; *format;) {
        size_t plain = strcspn(format, "%{");
        if (plain > 0) {
            text_add_bytes(text, format, plain);
            format += plain;
        } else if (*format == '{') {
            format = parts_add_plural(text, format, is_one);
        } else if (format[1] == '%') {
            text_add_char(text, '%');
            format += 2;
        } else {
            char *end;
            unsigned long number = strtoul(format + 1, &end, 10);
            struct part argument;
            if (!parts_find_argument(arguments, *end == '$' ? number : next++, &argument))
                return false;
            text_add_bytes(text, argument.bytes, argument.length);
            if (part_is_number(argument))
                is_one = argument.length == 1 && argument.bytes[0] == '1';
            format = end + strspn(end, "$.*0123456789lz");
            format += *format != '\0';
        }
    }
    return true;
}
