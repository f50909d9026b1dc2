#include "judge/language/definition/command_template.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/choice.h"
#include "common/text/text.h"

static const char *const placeholder_names[] = {
    "{tool}",    "{home}",       "{folder}",   "{program}",   "{main}",
    "{class}",   "{class_path}", "{packages}", "{heap_mib}",  "{stack_kib}",
    "{options}", "{sources}",    "{units}",    "{libraries}", nullptr,
};

void bindings_add(struct bindings *bindings, enum placeholder placeholder, const char *value)
{
    if (value)
        strings_add(&bindings->values[placeholder], value);
}

void bindings_add_all(struct bindings *bindings, enum placeholder placeholder,
                      const struct strings *values)
{
    for (size_t i = 0; i < values->count; i++)
        bindings_add(bindings, placeholder, values->items[i]);
}

void bindings_release(struct bindings *bindings)
{
    for (int i = 0; i < PLACEHOLDER_COUNT; i++)
        strings_release(&bindings->values[i]);
}

/* Returns the length of the "{word}" at `cursor`, or 0: other braces are ordinary text. */
static size_t get_placeholder_length(const char *cursor)
{
    size_t letters = *cursor == '{' ? strspn(cursor + 1, "abcdefghijklmnopqrstuvwxyz_") : 0;
    return letters && cursor[letters + 1] == '}' ? letters + 2 : 0;
}

bool template_check(const char *argument, struct error *error)
{
    for (const char *cursor = argument; *cursor; cursor++) {
        size_t length = get_placeholder_length(cursor);
        if (!length)
            continue;
        CLEANUP(pointer_free) char *word = string_printf("%.*s", (int)length, cursor);
        int index = 0;
        if (!choice_parse(placeholder_names, word, "placeholder", &index, error))
            return false;
        if (index >= PLACEHOLDER_OPTIONS && !string_equals(word, argument))
            return fail(error, ERROR_INPUT, "languages.list-placeholder",
                        "%s is a list, so it must be an argument by itself", word);
    }
    return true;
}

static char *expand_argument(const char *argument, const struct bindings *bindings)
{
    struct text result = {};
    for (const char *cursor = argument; *cursor;) {
        int index = 0;
        while (index < PLACEHOLDER_OPTIONS && !string_starts_with(cursor, placeholder_names[index]))
            index++;
        if (index == PLACEHOLDER_OPTIONS) {
            text_add_char(&result, *cursor++);
            continue;
        }
        if (bindings->values[index].count)
            text_add(&result, bindings->values[index].items[0]);
        cursor += strlen(placeholder_names[index]);
    }
    return text_take(&result);
}

void template_expand(const struct strings *arguments, const struct bindings *bindings,
                     struct strings *result)
{
    for (size_t i = 0; i < arguments->count; i++) {
        int index = choice_find(placeholder_names, arguments->items[i]);
        if (index < PLACEHOLDER_OPTIONS) {
            strings_add_owned(result, expand_argument(arguments->items[i], bindings));
            continue;
        }
        for (size_t k = 0; k < bindings->values[index].count; k++)
            strings_add(result, bindings->values[index].items[k]);
    }
}
