#include "judge/problem/call.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/text/units.h"

#define INPUT_PLACEHOLDER "{input}"

/* Linux allows 128 KiB for one argument, and sometimes no more for all of them. */
constexpr int MAX_ARGUMENTS = 64;
constexpr int MAX_ARGUMENT_BYTES = 100 << 10;

[[nodiscard]] static bool read_template(struct config_node node, const char **text,
                                        struct error *error)
{
    if (config_is_mapping(node))
        return fail_config(error, node, "call.unquoted-braces",
                           "put text with braces in quotes, as in \"%s\"", INPUT_PLACEHOLDER);
    if (!config_read_text(node, text, error))
        return false;
    for (const char *brace = *text; (brace = strchr(brace, '{')); brace++) {
        int name_length =
            (int)strspn(brace + 1, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_");
        if (name_length && brace[name_length + 1] == '}' &&
            !string_starts_with(brace, INPUT_PLACEHOLDER))
            return fail_config(error, node, "call.unknown-placeholder",
                               "unknown placeholder %.*s; the only one is %s", name_length + 2,
                               brace, INPUT_PLACEHOLDER);
    }
    return true;
}

[[nodiscard]] static bool read_arguments(struct strings *arguments, const struct strings *inherited,
                                         struct config_node list, struct error *error)
{
    for (size_t i = 0; !config_is_present(list) && i < inherited->count; i++)
        strings_add(arguments, inherited->items[i]);
    if (!config_expect_list(list, error))
        return false;
    if (config_count_items(list) > MAX_ARGUMENTS)
        return fail_config(error, list, "program.too-many-items", "there may be at most %d",
                           MAX_ARGUMENTS);
    for (size_t i = 0; i < config_count_items(list); i++) {
        const char *argument = "";
        if (!read_template(config_get_item(list, i), &argument, error))
            return false;
        strings_add(arguments, argument);
    }
    return true;
}

[[nodiscard]] static bool read_standard_input(char **input, const char *inherited,
                                              struct config_node node, struct error *error)
{
    const char *text = config_is_present(node) ? nullptr : inherited;
    if (config_is_present(node) && !config_is_null(node) && !read_template(node, &text, error))
        return false;
    *input = string_copy(text);
    return true;
}

[[nodiscard]] static bool read_file_name(char **name, const char *inherited,
                                         struct config_node node, struct error *error)
{
    const char *text = config_is_present(node) ? nullptr : inherited;
    if (!config_is_null(node) && !config_read_text(node, &text, error))
        return false;
    if (text &&
        (strpbrk(text, "/\\{}\n") || strspn(text, ".") == strlen(text) || strlen(text) > NAME_MAX))
        return fail_config(error, node, "call.bad-file-name",
                           "'%.60s' is not a plain file name, such as output.txt; the file lies "
                           "in the program's working directory",
                           text);
    *name = string_copy(text);
    return true;
}

static bool delivers_test(const struct call *call)
{
    bool passes = call->input_file || !call->standard_input ||
                  strstr(call->standard_input, INPUT_PLACEHOLDER);
    for (size_t i = 0; i < call->arguments.count; i++)
        passes = passes || strstr(call->arguments.items[i], INPUT_PLACEHOLDER);
    return passes;
}

bool call_init(struct call *call, const struct call *inherited, struct config_node section,
               struct error *error)
{
    *call = (struct call){};
    struct config_node input = config_get_member(section, "stdin");
    struct config_node output_file = config_get_member(section, "output_file");
    if (!read_arguments(&call->arguments, &inherited->arguments,
                        config_get_member(section, "arguments"), error) ||
        !read_standard_input(&call->standard_input, inherited->standard_input, input, error) ||
        !read_file_name(&call->input_file, inherited->input_file,
                        config_get_member(section, "input_file"), error) ||
        !read_file_name(&call->output_file, inherited->output_file, output_file, error))
        return false;
    if (call->input_file && call->output_file && string_equals(call->input_file, call->output_file))
        return fail_config(error, output_file, "call.same-file", "'%s' is also the input_file",
                           call->output_file);
    /* The problem's own `stdin` may rely on arguments that every group gives. */
    return string_equals(section.key, "program") || delivers_test(call) ||
           fail_config(error, input, "call.test-not-passed",
                       "the program would never see the test; put %s in `stdin` or `arguments`, or "
                       "name an `input_file`",
                       INPUT_PLACEHOLDER);
}

void call_release(struct call *call)
{
    strings_release(&call->arguments);
    free(call->standard_input);
    free(call->input_file);
    free(call->output_file);
    *call = (struct call){};
}

static bool nullable_equals(const char *a, const char *b)
{
    return a && b ? string_equals(a, b) : a == b;
}

bool call_input_equals(const struct call *a, const struct call *b)
{
    bool same = a->arguments.count == b->arguments.count &&
                nullable_equals(a->standard_input, b->standard_input);
    for (size_t i = 0; same && i < a->arguments.count; i++)
        same = string_equals(a->arguments.items[i], b->arguments.items[i]);
    return same;
}

bool call_equals(const struct call *a, const struct call *b)
{
    return call_input_equals(a, b) && nullable_equals(a->input_file, b->input_file) &&
           nullable_equals(a->output_file, b->output_file);
}

void call_hash(struct hash *hash, const struct call *call)
{
    hash_add_number(hash, (int64_t)call->arguments.count);
    for (size_t i = 0; i < call->arguments.count; i++)
        hash_add_string(hash, call->arguments.items[i]);
    hash_add_number(hash, call->standard_input != nullptr);
    hash_add_string(hash, call->standard_input ? call->standard_input : "");
    hash_add_string(hash, call->input_file ? call->input_file : "");
    hash_add_string(hash, call->output_file ? call->output_file : "");
}

static void expand_template(const char *template, const struct text *test, struct text *result)
{
    size_t length = test->length - (test->length && test->data[test->length - 1] == '\n');
    for (const char *found; (found = strstr(template, INPUT_PLACEHOLDER));
         template = found + strlen(INPUT_PLACEHOLDER)) {
        text_add_bytes(result, template, (size_t)(found - template));
        text_add_bytes(result, text_get_string(test), length);
    }
    text_add(result, template);
}

bool call_add_arguments(const struct call *call, const struct text *test, struct strings *arguments,
                        struct error *error)
{
    size_t total = 0;
    for (size_t i = 0; i < call->arguments.count; i++) {
        struct text argument = {};
        expand_template(call->arguments.items[i], test, &argument);
        total += argument.length + 1;
        strings_add_owned(arguments, text_take(&argument));
    }
    return total <= MAX_ARGUMENT_BYTES ||
           fail(error, ERROR_INPUT, "call.arguments-too-long",
                "the arguments come to %s, and the most is %s; use `input_file`",
                format_size((int64_t)total).text, format_size(MAX_ARGUMENT_BYTES).text);
}

void call_add_standard_input(const struct call *call, const struct text *test, struct text *input)
{
    if (call->standard_input)
        expand_template(call->standard_input, test, input);
    else
        text_add_bytes(input, text_get_string(test), test->length);
}
