#include "common/i18n/message_json.h"

#include "common/cleanup.h"
#include "common/i18n/message_parts.h"

static void set_member(json_t *object, const char *key, const char *suffix, json_t *value)
{
    CLEANUP(pointer_free) char *name = string_printf("%s%s", key, suffix);
    json_object_set_new(object, name, value);
}

static json_t *get_member(json_t *object, const char *key, const char *suffix)
{
    CLEANUP(pointer_free) char *name = string_printf("%s%s", key, suffix);
    return json_object_get(object, name);
}

static json_t *set_part(json_t *object, const char *key, struct part part);

static json_t *argument_to_json(struct part part)
{
    if (part.kind == PART_NODE)
        return set_part(json_object(), "message", part);
    json_t *integer = part.kind == PART_INTEGER
                          ? json_loadb(part.bytes, part.length, JSON_DECODE_ANY, nullptr)
                          : nullptr;
    return integer ? integer : json_from_bytes(part.bytes, part.length);
}

static json_t *set_part(json_t *object, const char *key, struct part part)
{
    struct message_node node;
    if (!part_read_node(part, &node)) {
        json_object_set_new(object, key, json_from_bytes(part.bytes, part.length));
        return object;
    }
    json_t *arguments = json_array();
    for (struct part argument; part_take(&node.arguments, &argument);)
        json_array_append_new(arguments, argument_to_json(argument));
    json_object_set_new(object, key, json_from_bytes(node.english.bytes, node.english.length));
    set_member(object, key, "_id", json_from_bytes(node.id.bytes, node.id.length));
    set_member(object, key, "_args", arguments);
    return object;
}

json_t *message_to_json(json_t *object, const char *key, const struct message *message)
{
    CLEANUP(text_release) struct text parts = {};
    part_add_message(&parts, &message->english, &message->parts);
    struct part list = part_begin_list(&parts), part;
    if (part_take(&list, &part))
        set_part(object, key, part);
    return object;
}

static void add_argument(struct text *arguments, json_t *value)
{
    CLEANUP(message_release) struct message argument = {};
    if (json_is_string(value)) {
        part_add(arguments, PART_TEXT, json_string_value(value), json_string_length(value));
    } else if (json_is_integer(value)) {
        CLEANUP(text_release) struct text digits = {};
        text_add_number(&digits, (long)json_integer_value(value));
        part_add(arguments, PART_INTEGER, digits.data, digits.length);
    } else {
        message_from_json(&argument, value, "message");
        part_add_message(arguments, &argument.english, &argument.parts);
    }
}

bool message_from_json(struct message *message, json_t *object, const char *key)
{
    *message = (struct message){};
    const char *english = json_string_value(json_object_get(object, key));
    if (!english || !*english)
        return english != nullptr;
    const char *id = json_string_value(get_member(object, key, "_id"));
    if (!id) {
        message_add_text(message, english);
        return true;
    }
    CLEANUP(text_release) struct text arguments = {};
    json_t *values = get_member(object, key, "_args");
    for (size_t i = 0; i < json_array_size(values); i++)
        add_argument(&arguments, json_array_get(values, i));
    text_add(&message->english, english);
    part_add_node(&message->parts, id, &message->english, &arguments);
    return true;
}
