#include "common/i18n/translate.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/i18n/message_parts.h"
#include "common/text/unicode.h"

static const struct catalogue *process_catalogue = &english_catalogue;
static thread_local const struct catalogue *thread_catalogue;

void translate_set_default(const struct catalogue *catalogue)
{
    process_catalogue = catalogue;
}

const struct catalogue *translate_set_override(const struct catalogue *catalogue)
{
    const struct catalogue *previous = thread_catalogue;
    thread_catalogue = catalogue;
    return previous;
}

const struct catalogue *translate_get_catalogue(void)
{
    return thread_catalogue ? thread_catalogue : process_catalogue;
}

const char *translate(const char *id, const char *english)
{
    const char *found = catalogue_find(translate_get_catalogue(), id);
    return found ? found : english;
}

const char *translate_static(struct static_message static_message)
{
    return static_message.id ? translate(static_message.id, static_message.english)
                             : static_message.english;
}

static void add_part(struct text *text, struct part part);

static void add_parts(struct text *text, struct part list)
{
    for (struct part part; part_take(&list, &part);)
        add_part(text, part);
}

/* False if the translation needs an argument that a stored node lacks. */
[[nodiscard]] static bool add_translation(struct text *text, const char *format, struct part list)
{
    CLEANUP(text_release) struct text arguments = {}, chunk = {};
    for (struct part part; part_take(&list, &part); text_truncate(&chunk, 0)) {
        add_part(&chunk, part);
        part_add(&arguments, PART_TEXT, chunk.data, chunk.length);
    }
    if (!parts_format(&chunk, format, part_begin_list(&arguments)))
        return false;
    text_add_bytes(text, chunk.data, chunk.length);
    return true;
}

static void add_part(struct text *text, struct part part)
{
    struct message_node node;
    if (!part_read_node(part, &node)) {
        text_add_bytes(text, part.bytes, part.length);
        return;
    }
    CLEANUP(pointer_free) char *id = string_printf("%.*s", (int)node.id.length, node.id.bytes);
    const char *format = translate(id, nullptr);
    if (string_equals(id, MESSAGE_SEQUENCE_ID))
        add_parts(text, node.arguments);
    else if (!format || !add_translation(text, format, node.arguments))
        text_add_bytes(text, node.english.bytes, node.english.length);
}

void text_add_message(struct text *text, const struct message *message)
{
    add_parts(text, part_begin_list(&message->parts));
}

char *message_translate(const struct message *message)
{
    struct text text = {};
    text_add_message(&text, message);
    return text_take(&text);
}

char *message_translate_printable(const struct message *message, bool keep_lines)
{
    CLEANUP(pointer_free) char *raw = message_translate(message);
    struct text printable = {};
    text_add_printable(&printable, raw, strlen(raw), keep_lines);
    return text_take(&printable);
}

void text_vprint(struct text *text, const char *id, const char *format, va_list arguments)
{
    CLEANUP(message_release) struct message message = {};
    message_vadd(&message, id, format, arguments);
    text_add_message(text, &message);
}

void text_print(struct text *text, const char *id, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprint(text, id, format, arguments);
    va_end(arguments);
}
