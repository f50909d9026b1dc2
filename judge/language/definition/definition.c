#include "judge/language/definition/definition.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/text.h"
#include "common/text/units.h"
#include "judge/language/definition/command_template.h"
#include "judge/language/definition/pattern.h"
#include "judge/language/definition/toolchain_cache.h"

constexpr int MAX_LAYERS = 16;
constexpr int MAX_TIME_FACTOR = 100;

// clang-format off
static const char *const language_keys[] = {
    "like", "title", "default", "extensions", "companions", "syntax", "main", "uses",
    "own_encoding", "named_by_class", "find", "locate", "version", "shim", "watch", "reads",
    "install", "options", "compile", "run", "environment", "precompiled_header", "precompile",
    "trial", "out_of_memory", "time_factor", "extra_time", "extra_memory", "compile_time",
    "compile_memory", "compile_file_size", "lenient", "advice", "runs", "set_up", "defines",
    "one_unit", "imports_first", "unused_main", "prelude_after", "missing_name", "wrong_call",
    "syntax_error", "include_options", "binaries", "compile_library", "packages",
    "missing_module", "starter", "linker", "archive_source", nullptr,
};
// clang-format on
static const char *const syntax_names[] = {"c", "python", "pascal", nullptr};

/* The mappings that describe one language. The first that has a key gives its value. */
struct reader {
    struct config_node layers[MAX_LAYERS];
    size_t count;
    size_t own_count; /* those that come before any `like` */
    struct config *built_in;
    struct error *error;
};

typedef bool text_check(const char *text, struct error *error);

static struct config_node lookup_key_in(const struct config_node layers[], size_t count,
                                        const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (config_is_present(config_get_member(layers[i], key)))
            return config_get_member(layers[i], key);
    return config_get_member(layers[0], key);
}

static struct config_node lookup_key(const struct reader *reader, const char *key)
{
    return lookup_key_in(reader->layers, reader->count, key);
}

[[nodiscard]] static bool add_layers(struct reader *reader, const char *name,
                                     struct language_files files)
{
    struct config_node both[] = {config_get_member(files.user, name),
                                 config_get_member(files.built_in, name)};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        if (!config_expect_keys(both[i], language_keys, reader->error))
            return false;
        if (config_is_present(both[i]))
            reader->layers[reader->count++] = both[i];
    }
    return true;
}

[[nodiscard]] static bool gather_layers(struct reader *reader, struct language *language,
                                        struct language_files files)
{
    const char *name = language->name;
    if (!add_layers(reader, name, files))
        return false;
    reader->own_count = reader->count;
    for (size_t first = 0;;) {
        struct config_node like =
            lookup_key_in(reader->layers + first, reader->count - first, "like");
        if (!config_is_present(like))
            return true;
        if (reader->count + 2 > MAX_LAYERS)
            return fail_config(reader->error, like, "languages.like-cycle", "forms a cycle");
        first = reader->count;
        if (!config_read_text(like, &name, reader->error) || !add_layers(reader, name, files))
            return false;
        if (reader->count == first)
            return fail_config(reader->error, like, "languages.unknown-like",
                               "there is no language '%s'", name);
        strings_add(&language->like, name);
    }
}

[[nodiscard]] static bool check_extension(const char *text, struct error *error)
{
    return (text[0] == '.' && text[1] && !strpbrk(text + 1, "./")) ||
           fail(error, ERROR_INPUT, "languages.bad-extension",
                "'%s' is not an extension, such as .cpp", text);
}

[[nodiscard]] static bool check_starter(const char *text, struct error *error)
{
    return string_equals(text, "python") ||
           fail(error, ERROR_INPUT, "languages.bad-starter", "the only starter is 'python'");
}

[[nodiscard]] static bool check_variable(const char *text, struct error *error)
{
    if (text[0] == '=' || !strchr(text, '='))
        return fail(error, ERROR_INPUT, "languages.bad-variable",
                    "'%s' is not of the form NAME=value", text);
    return template_check(text, error);
}

/* Only the user's file is checked here, because compiling every built-in pattern would slow each
 * start. A test checks the built-in file. */
[[nodiscard]] static bool read_text(struct reader *reader, struct config_node node,
                                    text_check *check, char **text)
{
    const char *value = nullptr;
    if (!config_is_present(node) || config_is_null(node))
        return true;
    if (!config_read_text(node, &value, reader->error))
        return false;
    if (check && node.config != reader->built_in && !check(value, reader->error))
        return fail_within_config(reader->error, node);
    *text = string_copy(value);
    return true;
}

[[nodiscard]] static bool read_list(struct reader *reader, struct config_node node,
                                    text_check *check, struct strings *list)
{
    if (!config_expect_list(node, reader->error))
        return false;
    for (size_t i = 0; i < config_count_items(node); i++) {
        char *item = nullptr;
        if (!read_text(reader, config_get_item(node, i), check, &item))
            return false;
        if (!item)
            return fail_config(reader->error, config_get_item(node, i), "languages.empty-item",
                               "an item is empty");
        strings_add_owned(list, item);
    }
    return true;
}

[[nodiscard]] static bool require_key(struct reader *reader, struct config_node node, bool is_given)
{
    return is_given || fail_config(reader->error, node, "languages.required", "must be given");
}

/* A key whose value is stored at `offset` in struct language. */
struct key_field {
    const char *key;
    text_check *check;
    size_t offset;
    bool is_required;
};

#define FIELD(member) .offset = offsetof(struct language, member)

static const struct key_field text_fields[] = {
    {"title", nullptr, FIELD(title)},
    {"main", pattern_check, FIELD(main)},
    {"uses", pattern_check, FIELD(uses)},
    {"runs", pattern_check, FIELD(runs)},
    {"set_up", pattern_check, FIELD(set_up)},
    {"defines", pattern_check, FIELD(defines)},
    {"prelude_after", pattern_check, FIELD(prelude_after)},
    {"missing_name", pattern_check, FIELD(missing_name)},
    {"wrong_call", pattern_check, FIELD(wrong_call)},
    {"syntax_error", pattern_check, FIELD(syntax_error)},
    {"unused_main", nullptr, FIELD(unused_main)},
    {"own_encoding", pattern_check, FIELD(own_encoding)},
    {"out_of_memory", pattern_check, FIELD(out_of_memory)},
    {"missing_module", pattern_check, FIELD(missing_module)},
    {"starter", check_starter, FIELD(starter)},
    {"linker", nullptr, FIELD(linker)},
    {"archive_source", nullptr, FIELD(archive_source)},
    {"shim", pattern_check, FIELD(search.shim)},
    {"install", nullptr, FIELD(search.install)},
    {"precompiled_header", nullptr, FIELD(precompiled_header)},
    {"trial", nullptr, FIELD(self_test)},
};

static const struct key_field list_fields[] = {
    {"extensions", check_extension, FIELD(extensions), .is_required = true},
    {"companions", check_extension, FIELD(companions)},
    {"find", nullptr, FIELD(search.commands), .is_required = true},
    {"locate", nullptr, FIELD(search.locate)},
    {"version", nullptr, FIELD(search.version)},
    {"packages", nullptr, FIELD(search.packages)},
    {"watch", nullptr, FIELD(search.watch)},
    {"reads", template_check, FIELD(search.reads)},
    {"options", nullptr, FIELD(options)},
    {"compile", template_check, FIELD(compile)},
    {"run", template_check, FIELD(run), .is_required = true},
    {"environment", check_variable, FIELD(environment)},
    {"precompile", template_check, FIELD(precompile)},
    {"include_options", template_check, FIELD(include_options)},
    {"binaries", check_extension, FIELD(binaries)},
    {"compile_library", template_check, FIELD(compile_library)},
};

static void *get_field(struct language *language, const struct key_field *field)
{
    return (char *)language + field->offset;
}

[[nodiscard]] static bool read_texts(struct reader *reader, struct language *language)
{
    for (const struct key_field *field = text_fields; field < text_fields + COUNT_OF(text_fields);
         field++)
        if (!read_text(reader, lookup_key(reader, field->key), field->check,
                       get_field(language, field)))
            return false;
    if (!language->title)
        language->title = string_copy(language->name);
    return true;
}

[[nodiscard]] static bool read_lists(struct reader *reader, struct language *language)
{
    for (size_t i = 0; i < COUNT_OF(list_fields); i++) {
        struct config_node node = lookup_key(reader, list_fields[i].key);
        struct strings *list = get_field(language, &list_fields[i]);
        if (!read_list(reader, node, list_fields[i].check, list) ||
            !require_key(reader, node, list->count || !list_fields[i].is_required))
            return false;
    }
    if (!config_is_present(lookup_key(reader, "version")))
        strings_add(&language->search.version, "--version");
    return true;
}

[[nodiscard]] static bool read_values(struct reader *reader, struct language *language)
{
    struct error *error = reader->error;
    struct allowance *allowance = &language->allowance;
    struct compile_limits *limits = &language->compile_limits;
    *allowance = (struct allowance){.time_factor = 1};
    *limits = (struct compile_limits){20 * 1000, 2 * GIB, 256 * MIB};
    int syntax = SYNTAX_C;
    bool ok =
        config_read_flag(lookup_key_in(reader->layers, reader->own_count, "default"),
                         &language->is_default, error) &&
        config_read_flag(lookup_key(reader, "named_by_class"), &language->named_by_class, error) &&
        config_read_flag(lookup_key(reader, "one_unit"), &language->one_unit, error) &&
        config_read_flag(lookup_key(reader, "imports_first"), &language->imports_first, error) &&
        config_read_choice(lookup_key(reader, "syntax"), syntax_names, &syntax, error) &&
        config_read_number(lookup_key(reader, "time_factor"), 1, MAX_TIME_FACTOR,
                           &allowance->time_factor, error) &&
        config_read_duration(lookup_key(reader, "extra_time"), &allowance->extra_time_ms, error) &&
        config_read_size(lookup_key(reader, "extra_memory"), &allowance->extra_memory_bytes,
                         error) &&
        config_read_duration(lookup_key(reader, "compile_time"), &limits->time_ms, error) &&
        config_read_size(lookup_key(reader, "compile_memory"), &limits->memory_bytes, error) &&
        config_read_size(lookup_key(reader, "compile_file_size"), &limits->file_bytes, error);
    language->syntax = (enum syntax)syntax;
    return ok;
}

[[nodiscard]] static bool read_required(struct reader *reader, struct config_node item,
                                        const char *key, text_check *check, char **text)
{
    struct config_node node = config_get_member(item, key);
    return read_text(reader, node, check, text) && require_key(reader, node, *text);
}

[[nodiscard]] static bool read_retries(struct reader *reader, struct language *language)
{
    static const char *const keys[] = {"id", "note", "options", nullptr};
    struct config_node list = lookup_key(reader, "lenient");
    bool ok = config_expect_list(list, reader->error);
    language->retries = ALLOCATE(struct lenient_retry, config_count_items(list));
    while (ok && language->retry_count < config_count_items(list)) {
        struct config_node item = config_get_item(list, language->retry_count);
        struct lenient_retry *retry = &language->retries[language->retry_count++];
        ok = config_expect_keys(item, keys, reader->error) &&
             read_text(reader, config_get_member(item, "id"), nullptr, &retry->id) &&
             read_required(reader, item, "note", nullptr, &retry->note) &&
             read_list(reader, config_get_member(item, "options"), nullptr, &retry->options);
    }
    return ok;
}

[[nodiscard]] static bool read_advice(struct reader *reader, struct language *language)
{
    static const char *const keys[] = {"match", "id", "fix", nullptr};
    struct config_node list = lookup_key(reader, "advice");
    bool ok = config_expect_list(list, reader->error);
    language->advice = ALLOCATE(struct advice, config_count_items(list));
    while (ok && language->advice_count < config_count_items(list)) {
        struct config_node item = config_get_item(list, language->advice_count);
        struct advice *advice = &language->advice[language->advice_count++];
        ok = config_expect_keys(item, keys, reader->error) &&
             read_required(reader, item, "match", pattern_check, &advice->pattern) &&
             read_text(reader, config_get_member(item, "id"), nullptr, &advice->id) &&
             read_required(reader, item, "fix", nullptr, &advice->fix);
    }
    return ok;
}

static void hash_add_node(struct hash *hash, struct config_node node)
{
    struct error ignored;
    const char *text = "";
    size_t count = config_count_items(node);
    if (!config_is_list(node) && !config_is_mapping(node))
        (void)config_read_text(node, &text, &ignored);
    hash_add_string(hash, node.key);
    hash_add_string(hash, text);
    hash_add_number(hash, (int64_t)count);
    for (size_t i = 0; i < count; i++)
        hash_add_node(hash, config_get_item(node, i));
}

static struct digest hash_definition(const struct reader *reader)
{
    struct hash hash;
    hash_init(&hash);
    for (const char *const *key = language_keys; *key; key++)
        if (config_is_present(lookup_key(reader, *key)))
            hash_add_node(&hash, lookup_key(reader, *key));
    return hash_finish(&hash);
}

bool definition_read(struct language *language, const char *name, struct language_files files,
                     struct error *error)
{
    struct reader reader = {.built_in = files.built_in.config, .error = error};
    language->name = string_copy(name);
    language->toolchain_cache = toolchain_cache_create();
    if (!gather_layers(&reader, language, files))
        return false;
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return fail_config(error, reader.layers[0], "languages.bad-name",
                           "a name is made of a-z, 0-9 and _");
    language->definition = hash_definition(&reader);
    return read_texts(&reader, language) && read_lists(&reader, language) &&
           read_values(&reader, language) && read_retries(&reader, language) &&
           read_advice(&reader, language);
}

void definition_release(struct language *language)
{
    free(language->name);
    strings_release(&language->like);
    strings_release(&language->hidden);
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        pointer_free(get_field(language, &text_fields[i]));
    for (size_t i = 0; i < COUNT_OF(list_fields); i++)
        strings_release(get_field(language, &list_fields[i]));
    for (size_t i = 0; i < language->retry_count; i++) {
        free(language->retries[i].id);
        free(language->retries[i].note);
        strings_release(&language->retries[i].options);
    }
    for (size_t i = 0; i < language->advice_count; i++) {
        free(language->advice[i].pattern);
        free(language->advice[i].id);
        free(language->advice[i].fix);
    }
    free(language->retries);
    free(language->advice);
    toolchain_cache_destroy(language->toolchain_cache);
}
