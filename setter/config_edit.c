#include "setter/config_edit.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/encoding.h"
#include "common/text/utf8.h"

/* All offsets are into `decoded`, the text that the parser read. */
struct editor {
    const struct text *original;
    struct text decoded;
    const char *line_end;
    struct config config;
    struct text edited; /* `decoded` after the edit */
};

[[nodiscard]] static bool editor_init(struct editor *editor, const char *name,
                                      const struct text *contents, struct error *error)
{
    const char *bytes = text_get_string(contents);
    struct config config;
    if (!config_parse(&config, name, bytes, contents->length, error))
        return false;
    *editor = (struct editor){.original = contents, .config = config};
    struct config_node root = config_get_root(&editor->config);
    if (!config_is_mapping(root) || config_count_items(root) == 0)
        return fail_at(error, name, 1, "config.edit-needs-mapping", "expected keys with values");
    text_add_source(&editor->decoded, encoding_get_default(), bytes, contents->length);
    const char *end = strpbrk(text_get_string(&editor->decoded), "\r\n");
    editor->line_end = !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    return true;
}

static void editor_release(struct editor *editor)
{
    config_release(&editor->config);
    text_release(&editor->decoded);
    text_release(&editor->edited);
}

[[nodiscard]] static bool editor_encode(const struct editor *editor, struct text *bytes,
                                        struct error *error)
{
    return text_add_encoded_like(bytes, encoding_get_default(), editor->original,
                                 &editor->edited) ||
           fail_at(error, editor->config.name, 0, "config.lossy-edit",
                   "editing the file would change other bytes of it; save it as valid UTF-8");
}

static bool is_line_break(uint32_t character)
{
    return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

/* Counts lines and columns, because versions of libyaml disagree on the unit of `mark.index`. */
static size_t get_mark_offset(const struct editor *editor, yaml_mark_t mark)
{
    const struct text *text = &editor->decoded;
    size_t offset = 0, line = 0, column = 0;
    while (offset < text->length && (line < mark.line || column < mark.column)) {
        uint32_t character;
        offset += utf8_decode(text->data + offset, text->length - offset, &character);
        if (line == mark.line)
            column++;
        else
            line += is_line_break(character) && !(character == '\r' && text->data[offset] == '\n');
    }
    return offset;
}

/* Sets `edited` to the text with [from, to) replaced by `ascii`, which it frees. */
static void replace_range(struct editor *editor, size_t from, size_t to, char *ascii)
{
    text_add_bytes(&editor->edited, editor->decoded.data, from);
    text_add(&editor->edited, ascii);
    text_add_bytes(&editor->edited, editor->decoded.data + to, editor->decoded.length - to);
    free(ascii);
}

static bool is_block(struct config_node value)
{
    if (config_is_list(value))
        return value.node->data.sequence.style != YAML_FLOW_SEQUENCE_STYLE;
    return config_is_mapping(value) && value.node->data.mapping.style != YAML_FLOW_MAPPING_STYLE;
}

static struct config_node get_last_item(struct config_node collection)
{
    return config_get_item(collection, config_count_items(collection) - 1);
}

/* Appends lines, separated by '\n', to a block collection. They go after the line of its last
 * value, because libyaml puts the collection's end at the next key, past any comments. */
static void append_lines(struct editor *editor, struct config_node block, const char *lines)
{
    struct config_node last = block;
    while (is_block(last))
        last = get_last_item(last);
    const char *decoded = editor->decoded.data;
    size_t offset = get_mark_offset(editor, last.node->end_mark);
    bool at_line_start =
        strchr("\r\n", decoded[offset - 1]) != nullptr; /* as after a | or > scalar */
    if (!at_line_start)
        offset += strcspn(decoded + offset, "\r\n");

    struct text added = {};
    for (const char *line = lines; *line;) {
        int length = (int)strcspn(line, "\n");
        text_printf(&added, "%s%*s%.*s%s", at_line_start ? "" : editor->line_end,
                    (int)block.node->start_mark.column, "", length, line,
                    at_line_start ? editor->line_end : "");
        line += length + (line[length] == '\n');
    }
    replace_range(editor, offset, offset, text_take(&added));
}

/* Appends an entry to a flow collection that is not empty. */
static void append_in_flow(struct editor *editor, struct config_node flow, const char *entry)
{
    size_t offset = get_mark_offset(editor, get_last_item(flow).node->end_mark);
    replace_range(editor, offset, offset, string_printf(", %s", entry));
}

static void replace_value(struct editor *editor, struct config_node old, const char *value)
{
    size_t from = get_mark_offset(editor, old.node->start_mark);
    size_t to = get_mark_offset(editor, old.node->end_mark);
    while (to > from && strchr("\r\n", editor->decoded.data[to - 1]))
        to--;
    replace_range(editor, from, to, string_printf("%s%s", from == to ? " " : "", value));
}

static void set_value(struct editor *editor, const char *key, const char *value)
{
    struct config_node root = config_get_root(&editor->config), old = config_get_member(root, key);
    CLEANUP(pointer_free) char *pair = string_printf("%s: %s", key, value);
    if (config_is_present(old))
        replace_value(editor, old, value);
    else if (is_block(root))
        append_lines(editor, root, pair);
    else
        append_in_flow(editor, root, pair);
}

bool config_set_value(const char *name, const struct text *contents, const char *key,
                      const char *value, struct text *edited, struct error *error)
{
    CLEANUP(editor_release) struct editor editor = {};
    if (!editor_init(&editor, name, contents, error))
        return false;
    set_value(&editor, key, value);
    return editor_encode(&editor, edited, error);
}

bool config_set_item_value(const char *name, const struct text *contents, const char *key,
                           size_t index, const char *item_key, const char *value,
                           struct text *edited, struct error *error)
{
    CLEANUP(editor_release) struct editor editor = {};
    if (!editor_init(&editor, name, contents, error))
        return false;
    struct config_node list = config_get_member(config_get_root(&editor.config), key), old = {};
    if (config_is_list(list) && index < config_count_items(list))
        old = config_get_member(config_get_item(list, index), item_key);
    if (!config_is_present(old))
        return fail_at(error, name, 1, "config.item-lacks-key", "item %zu of `%s` has no `%s`",
                       index + 1, key, item_key);
    replace_value(&editor, old, value);
    return editor_encode(&editor, edited, error);
}

/* Joins the pairs into a string that the caller frees. */
static char *join_pairs(const char *prefix, const struct strings *pairs, const char *separator,
                        const char *suffix)
{
    struct text text = {};
    for (size_t i = 0; i < pairs->count; i++)
        text_printf(&text, "%s%s", i == 0 ? prefix : separator, pairs->items[i]);
    text_add(&text, suffix);
    return text_take(&text);
}

bool config_append_item(const char *name, const struct text *contents, const char *key,
                        const struct strings *pairs, struct text *edited, struct error *error)
{
    CLEANUP(editor_release) struct editor editor = {};
    if (!editor_init(&editor, name, contents, error))
        return false;
    struct config_node list = config_get_member(config_get_root(&editor.config), key);
    if (!config_expect_list(list, error))
        return false;
    CLEANUP(pointer_free) char *item = nullptr;
    if (config_count_items(list) == 0) {
        item = join_pairs("[{", pairs, ", ", "}]");
        set_value(&editor, key, item);
    } else if (is_block(list)) {
        item = join_pairs("- ", pairs, "\n  ", "");
        append_lines(&editor, list, item);
    } else {
        item = join_pairs("{", pairs, ", ", "}");
        append_in_flow(&editor, list, item);
    }
    return editor_encode(&editor, edited, error);
}
