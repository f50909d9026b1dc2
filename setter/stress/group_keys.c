#include "setter/stress/group_keys.h"

#include <string.h>

#include "common/config.h"
#include "common/memory.h"
#include "common/text/utf8.h"

static const char *const copied_keys[] = {"accept", "search",     "arguments",
                                          "stdin",  "input_file", "output_file"};

/* A plain scalar of safe characters stays unquoted. Any other is double-quoted and escaped. */
static void add_scalar(struct text *line, struct config_node value)
{
    const char *text = (const char *)value.node->data.scalar.value;
    size_t length = value.node->data.scalar.length;
    if (config_is_null(value)) {
        text_add(line, "null");
        return;
    }
    if (value.node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && *text != '-' &&
        strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_") == length) {
        text_add(line, text);
        return;
    }
    text_add_char(line, '"');
    for (size_t offset = 0; offset < length;) {
        uint32_t character;
        offset += utf8_decode(text + offset, length - offset, &character);
        if (character == '\n')
            text_add(line, "\\n");
        else if (character < ' ' || character > '~')
            text_printf(line, "\\U%08x", character);
        else
            text_printf(line, strchr("\"\\", (int)character) ? "\\%c" : "%c", (char)character);
    }
    text_add_char(line, '"');
}

static void add_pair(struct config_node value, struct strings *pairs)
{
    if (!config_is_present(value))
        return;
    struct text line = {};
    text_printf(&line, "%s: ", value.key);
    if (config_is_list(value)) {
        text_add_char(&line, '[');
        for (size_t i = 0; i < config_count_items(value); i++) {
            text_add(&line, i > 0 ? ", " : "");
            add_scalar(&line, config_get_item(value, i));
        }
        text_add_char(&line, ']');
    } else {
        add_scalar(&line, value);
    }
    strings_add_owned(pairs, text_take(&line));
}

bool copy_group_keys(const char *name, const struct text *contents, size_t index,
                     struct strings *pairs, struct error *error)
{
    struct config config;
    if (!config_parse(&config, name, text_get_string(contents), contents->length, error))
        return false;
    struct config_node group =
        config_get_item(config_get_member(config_get_root(&config), "groups"), index);
    for (size_t i = 0; i < COUNT_OF(copied_keys); i++)
        add_pair(config_get_member(group, copied_keys[i]), pairs);
    /* A search may be allowed only because the group's boards are small. */
    if (config_is_present(config_get_member(group, "search")))
        add_pair(config_get_member(group, "size"), pairs);
    config_release(&config);
    return true;
}
