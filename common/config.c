#include "common/config.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/text/choice.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"
#include "common/text/units.h"

constexpr int MAX_MAPPING_KEYS = 1000;
constexpr int MAX_DIRECTIVES = 100;

static long get_line(yaml_mark_t mark)
{
    return (long)mark.line + 1;
}

static const char *get_scalar(const yaml_node_t *node)
{
    return (const char *)node->data.scalar.value;
}

/* Returns the start of the 1-based `line` of `text`, or of its last line. */
static const char *find_line(const char *text, long line)
{
    for (; line > 1 && strchr(text, '\n'); line--)
        text = strchr(text, '\n') + 1;
    return text;
}

/* Appends the usual fix for a syntax error on `line`. Returns false if none applies. */
static bool add_syntax_advice(struct message *advice, const char *line)
{
    size_t length = strcspn(line, "\n");
    const char *colon = memchr(line, ':', length);
    if (line[strspn(line, " ")] == '\t')
        message_add(advice, "config.advice-tabs", "; indent with spaces, not tabs");
    else if (memmem(line, length, "：", strlen("：")) && !colon)
        message_add(advice, "config.advice-colon", "; write ': ' in place of the full-width colon");
    else if (colon && !strchr(" \t\r\n", colon[1]))
        message_add(advice, "config.advice-space", "; put an ordinary space after the colon");
    else if (colon && !memchr(line, '"', length) &&
             colon + 1 + strcspn(colon + 1, ":{*\n") < line + length)
        message_add(advice, "config.advice-quotes",
                    "; a value with ':', '{' or '*' in it needs \"quotes\"");
    return !message_is_empty(advice);
}

[[nodiscard]] static bool fail_to_parse(const yaml_parser_t *parser, const char *name,
                                        const char *text, struct error *error)
{
    long line = get_line(parser->problem_mark);
    if (parser->error == YAML_READER_ERROR) { /* only the offset is set for these */
        line = 1;
        for (size_t i = 0; i < parser->problem_offset && text[i]; i++)
            line += text[i] == '\n';
    }
    /* libyaml detects an unclosed quote or a key without a colon on a later line. */
    const char *context = parser->context ? parser->context : "";
    if (strstr(context, "simple key") || strstr(context, "quoted scalar"))
        line = get_line(parser->context_mark);
    CLEANUP(message_release) struct message advice = {};
    /* libyaml reads a first key without a colon as a multi-line scalar, and fails a line later. */
    if (!add_syntax_advice(&advice, find_line(text, line)) && line > 1 && parser->problem &&
        strstr(parser->problem, "mapping values")) {
        const char *previous = find_line(text, line - 1);
        if (!memmem(previous, strcspn(previous, "\n"), ": ", 2) &&
            add_syntax_advice(&advice, previous))
            line--;
        else
            message_add(&advice, "config.advice-indentation",
                        "; check the indentation, and the ': ' on the line before");
    }
    return fail_at(error, name, line, "config.invalid-yaml", "not valid YAML: %s%s%s%p",
                   parser->problem ? parser->problem : "out of memory", *context ? " " : "",
                   context, NESTED(&advice));
}

static bool has_anchor(const yaml_event_t *event)
{
    return event->type == YAML_ALIAS_EVENT ||
           (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor) ||
           (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor) ||
           (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor);
}

static void init_parser(yaml_parser_t *parser, const struct text *text)
{
    yaml_parser_initialize(parser);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(parser, (const unsigned char *)text_get_string(text),
                                 text->length);
}

/* Runs before yaml_parser_load, which limits neither depth nor aliases. */
[[nodiscard]] static bool check_structure(const char *name, const struct text *text,
                                          struct error *error)
{
    CLEANUP(yaml_parser_delete) yaml_parser_t parser = {};
    init_parser(&parser, text);
    int depth = 0, document_count = 0;
    for (long event_count = 0;; event_count++) {
        CLEANUP(yaml_event_delete) yaml_event_t event = {};
        if (!yaml_parser_parse(&parser, &event))
            return fail_to_parse(&parser, name, text_get_string(text), error);
        yaml_event_type_t type = event.type;
        long line = get_line(event.start_mark);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (depth > CONFIG_MAX_NESTING)
            return fail_at(error, name, line, "config.too-deep", "nested more than %d deep",
                           CONFIG_MAX_NESTING);
        if (event_count > CONFIG_MAX_VALUES)
            return fail_at(error, name, line, "config.too-many-values", "more than %d values",
                           CONFIG_MAX_VALUES);
        if (has_anchor(&event))
            return fail_at(error, name, line, "config.alias",
                           "anchors and aliases (&name, *name) are not read; write the value out");
        if (type == YAML_DOCUMENT_START_EVENT && ++document_count > 1)
            return fail_at(error, name, line, "config.second-document",
                           "a second document starts here; remove the '---'");
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
}

[[nodiscard]] static bool check_keys(struct config *config, const yaml_node_t *mapping,
                                     struct error *error)
{
    const yaml_node_pair_t *first = mapping->data.mapping.pairs.start;
    for (const yaml_node_pair_t *pair = first; pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = yaml_document_get_node(&config->document, pair->key);
        long line = get_line(key->start_mark);
        if (key->type != YAML_SCALAR_NODE)
            return fail_at(error, config->name, line, "config.key-not-scalar",
                           "a key must be a word");
        if (pair - first == MAX_MAPPING_KEYS)
            return fail_at(error, config->name, line, "config.too-many-keys", "more than %d keys",
                           MAX_MAPPING_KEYS);
        for (const yaml_node_pair_t *previous = first; previous < pair; previous++) {
            const yaml_node_t *other = yaml_document_get_node(&config->document, previous->key);
            if (string_equals(get_scalar(other), get_scalar(key)))
                return fail_at(error, config->name, line, "config.duplicate-key",
                               "the key '%.60s' is already on line %ld; remove one",
                               get_scalar(key), get_line(other->start_mark));
        }
    }
    return true;
}

/* Refuses lookalikes such as curly quotes, which would silently become part of the value. */
[[nodiscard]] static bool check_scalar(const struct config *config, const yaml_node_t *node,
                                       struct error *error)
{
    const char *value = get_scalar(node);
    long line = get_line(node->start_mark);
    if (strlen(value) != node->data.scalar.length)
        return fail_at(error, config->name, line, "config.nul-character", "holds a NUL character");
    if (node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return true;
    if ((string_starts_with(value, "“") && string_ends_with(value, "”")) ||
        (string_starts_with(value, "‘") && string_ends_with(value, "’")))
        return fail_at(error, config->name, line, "config.curly-quotes",
                       "replace the curly quotes with \"straight\" ones");
    if (string_starts_with(value, "\u00a0") || string_starts_with(value, "\u3000"))
        return fail_at(error, config->name, line, "config.unusual-space",
                       "replace the no-break or full-width spaces with ordinary ones");
    return true;
}

/* One invalid byte makes a whole UTF-8 file legacy text, and decoding it from `encoding` could
 * change a seed. So a non-ASCII value must not be valid in both encodings. */
[[nodiscard]] static bool check_unambiguous(const struct config *config, const yaml_node_t *node,
                                            const char *encoding, long legacy_line,
                                            struct error *error)
{
    const char *value = get_scalar(node);
    size_t length = node->data.scalar.length;
    CLEANUP(text_release) struct text raw = {};
    if (count_ascii_prefix(value, length) == length ||
        !text_add_encoded(&raw, encoding, value, length) ||
        !utf8_is_valid(text_get_string(&raw), raw.length))
        return true;
    return fail_at(error, config->name, legacy_line, "config.two-readings",
                   "this line is not valid UTF-8, and line %ld has '%.60s' in %s but '%.60s' in "
                   "UTF-8; save the whole file as UTF-8",
                   get_line(node->start_mark), value, encoding, text_get_string(&raw));
}

[[nodiscard]] static bool check_nodes(struct config *config, const char *encoding, long legacy_line,
                                      struct error *error)
{
    for (yaml_node_t *node = config->document.nodes.start; node < config->document.nodes.top;
         node++) {
        if (node->type == YAML_MAPPING_NODE && !check_keys(config, node, error))
            return false;
        if (node->type == YAML_SCALAR_NODE && !check_scalar(config, node, error))
            return false;
        if (node->type == YAML_SCALAR_NODE && legacy_line > 0 &&
            !check_unambiguous(config, node, encoding, legacy_line, error))
            return false;
    }
    return true;
}

/* Limits %TAG directives, on which libyaml spends quadratic time before its first event. */
[[nodiscard]] static bool check_directives(const char *name, const char *text, struct error *error)
{
    int count = 0;
    for (const char *cursor = text; (cursor = strstr(cursor, "%TAG")); cursor++)
        if (++count > MAX_DIRECTIVES)
            return fail_at(error, name, 1, "config.too-many-directives",
                           "more than %d %%TAG directives", MAX_DIRECTIVES);
    return true;
}

/* In `key: Case #{case}: {path}`, YAML silently treats the text from '#' on as a comment. */
[[nodiscard]] static bool check_comments(const char *name, const char *text, struct error *error)
{
    long line = 1;
    for (const char *cursor = text; *cursor; line++) {
        size_t plain_length = strcspn(cursor, "#\"'\n");
        if (memmem(cursor, plain_length, ": ", 2) &&
            string_starts_with(cursor + plain_length - 1, " #{"))
            return fail_at(error, name, line, "config.unquoted-hash",
                           "' #' starts a comment here; put the value in \"quotes\"");
        cursor += strcspn(cursor, "\n");
        cursor += *cursor == '\n';
    }
    return true;
}

[[nodiscard]] static bool load_document(yaml_document_t *document, const char *name,
                                        const struct text *text, struct error *error)
{
    CLEANUP(yaml_parser_delete) yaml_parser_t parser = {};
    init_parser(&parser, text);
    const char *string = text_get_string(text);
    return check_directives(name, string, error) && check_comments(name, string, error) &&
           check_structure(name, text, error) &&
           (yaml_parser_load(&parser, document) || fail_to_parse(&parser, name, string, error));
}

bool config_parse_as(struct config *config, const char *name, const char *bytes, size_t count,
                     const char *encoding, struct error *error)
{
    CLEANUP(text_release) struct text text = {};
    if (!text_add_decoded(&text, encoding, name, bytes, count, error))
        return false;
    long legacy_line = encoding_find_legacy_line(bytes, count);
    if (!load_document(&config->document, name, &text, error)) {
        if (legacy_line == 0)
            return false;
        CLEANUP(message_release) struct message parse_error = error_to_message(error);
        return fail_at(error, name, legacy_line, "config.read-as",
                       "this line is not valid UTF-8, so the file was read as %s: %p", encoding,
                       NESTED(&parse_error));
    }

    config->name = string_copy(name);
    if (check_nodes(config, encoding, legacy_line, error))
        return true;
    config_release(config);
    return false;
}

bool config_parse(struct config *config, const char *name, const char *bytes, size_t count,
                  struct error *error)
{
    return config_parse_as(config, name, bytes, count, encoding_get_default(), error);
}

bool config_load(struct config *config, const char *path, struct error *error)
{
    CLEANUP(text_release) struct text contents = {};
    return file_read(path, CONFIG_MAX_BYTES, &contents, error) &&
           config_parse(config, path, text_get_string(&contents), contents.length, error);
}

void config_release(struct config *config)
{
    yaml_document_delete(&config->document);
    free(config->name);
}

struct config_node config_get_root(struct config *config)
{
    return (struct config_node){config, yaml_document_get_root_node(&config->document), nullptr, 1};
}

bool config_is_present(struct config_node setting)
{
    return setting.node != nullptr;
}

bool config_is_null(struct config_node setting)
{
    const yaml_node_t *node = setting.node;
    if (!node || node->type != YAML_SCALAR_NODE ||
        node->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        return false;
    const char *value = get_scalar(node);
    return !*value || string_equals(value, "~") || strcasecmp(value, "null") == 0;
}

bool config_is_list(struct config_node setting)
{
    return setting.node && setting.node->type == YAML_SEQUENCE_NODE;
}

bool config_is_mapping(struct config_node setting)
{
    return setting.node && setting.node->type == YAML_MAPPING_NODE;
}

size_t config_count_items(struct config_node collection)
{
    const yaml_node_t *node = collection.node;
    if (config_is_list(collection))
        return (size_t)(node->data.sequence.items.top - node->data.sequence.items.start);
    if (config_is_mapping(collection))
        return (size_t)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
    return 0;
}

struct config_node config_get_item(struct config_node collection, size_t index)
{
    yaml_document_t *document = &collection.config->document;
    struct config_node item = collection;
    if (config_is_list(collection)) {
        item.node =
            yaml_document_get_node(document, collection.node->data.sequence.items.start[index]);
        item.line = get_line(item.node->start_mark);
    } else {
        yaml_node_pair_t pair = collection.node->data.mapping.pairs.start[index];
        const yaml_node_t *key = yaml_document_get_node(document, pair.key);
        item.node = yaml_document_get_node(document, pair.value);
        item.key = get_scalar(key);
        item.line = get_line(key->start_mark);
    }
    return item;
}

struct config_node config_get_member(struct config_node mapping, const char *key)
{
    for (size_t i = 0; config_is_mapping(mapping) && i < config_count_items(mapping); i++) {
        struct config_node entry = config_get_item(mapping, i);
        if (string_equals(entry.key, key))
            return entry;
    }
    return (struct config_node){mapping.config, nullptr, key, mapping.line};
}

struct error *config_add_position(struct config_node setting, struct error *error)
{
    if (setting.key)
        error_add_context(error, "%.60s", setting.key);
    return error_add_context(error, "%s:%ld", setting.config->name, setting.line);
}

bool config_expect_keys(struct config_node setting, const char *const keys[], struct error *error)
{
    if (!setting.node || config_is_null(setting))
        return true;
    if (!config_is_mapping(setting)) {
        CLEANUP(message_release) struct message advice = {};
        if (!config_is_list(setting))
            add_syntax_advice(&advice, get_scalar(setting.node));
        return fail_config(error, setting, "config.expected-mapping",
                           "expected lines of 'key: value', such as '%s: ...'%p", keys[0],
                           NESTED(&advice));
    }
    for (size_t i = 0; i < config_count_items(setting); i++) {
        struct config_node entry = config_get_item(setting, i);
        int index;
        if (!choice_parse(keys, entry.key, "key", &index, error)) {
            setting.line = entry.line;
            return fail_within_config(error, setting);
        }
    }
    return true;
}

bool config_expect_list(struct config_node setting, struct error *error)
{
    return !setting.node || config_is_null(setting) || config_is_list(setting) ||
           fail_config(error, setting, "config.expected-list",
                       "expected a list: start each item with '- ', or use [a, b]");
}

bool config_read_text(struct config_node setting, const char **text, struct error *error)
{
    if (!setting.node)
        return true;
    if (setting.node->type != YAML_SCALAR_NODE)
        return fail_config(error, setting, "config.expected-scalar",
                           "expected one value; text with { } or [ ] needs \"quotes\"");
    if (config_is_null(setting))
        return fail_config(error, setting, "config.missing-value", "the value is missing");
    *text = get_scalar(setting.node);
    return true;
}

bool config_read_flag(struct config_node setting, bool *flag, struct error *error)
{
    const char *text = *flag ? "true" : "false";
    if (!config_read_text(setting, &text, error))
        return false;
    *flag = strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0;
    return *flag || strcasecmp(text, "false") == 0 || strcasecmp(text, "no") == 0 ||
           fail_config(error, setting, "config.not-a-boolean", "'%.60s' is neither true nor false",
                       text);
}

bool config_read_number(struct config_node setting, long min, long max, long *number,
                        struct error *error)
{
    const char *text = nullptr;
    return config_read_text(setting, &text, error) &&
           (!text || parse_number(text, min, max, number, error) ||
            fail_within_config(error, setting));
}

bool config_read_range(struct config_node setting, long min, long max, struct range *range,
                       struct error *error)
{
    const char *text = nullptr;
    return config_read_text(setting, &text, error) &&
           (!text || parse_range(text, min, max, range, error) ||
            fail_within_config(error, setting));
}

bool config_read_duration(struct config_node setting, int64_t *milliseconds, struct error *error)
{
    const char *text = nullptr;
    return config_read_text(setting, &text, error) &&
           (!text || parse_duration(text, milliseconds, error) ||
            fail_within_config(error, setting));
}

bool config_read_size(struct config_node setting, int64_t *bytes, struct error *error)
{
    const char *text = nullptr;
    return config_read_text(setting, &text, error) &&
           (!text || parse_size(text, bytes, error) || fail_within_config(error, setting));
}

bool config_read_choice(struct config_node setting, const char *const names[], int *index,
                        struct error *error)
{
    const char *text = nullptr;
    return config_read_text(setting, &text, error) &&
           (!text || choice_parse(names, text, "value", index, error) ||
            fail_within_config(error, setting));
}
