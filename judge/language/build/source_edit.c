#include "judge/language/build/source_edit.h"

#include <string.h>

#include "common/cleanup.h"
#include "judge/language/definition/pattern.h"

static long count_line_breaks(const char *bytes, size_t count)
{
    long breaks = 0;
    for (size_t i = 0; i < count; i++)
        breaks += bytes[i] == '\n';
    return breaks;
}

/* Returns the offset after the last import line, or after the block that this line opens. */
static size_t find_imports_end(const struct text *prelude)
{
    size_t end = pattern_find_last_end("^ *import\\b.*", prelude);
    if (end && prelude->data[end - 1] == '(')
        end += strcspn(prelude->data + end, ")");
    return end ? end + strcspn(prelude->data + end, "\n") + 1 : 0;
}

void source_insert_prelude(const struct language *language, const struct source *prelude,
                           struct text *source, struct prelude_position *position)
{
    CLEANUP(text_release) struct text text = {};
    struct text result = {};
    lexer_normalise(language, &prelude->bytes, &text);
    text_add_char(&text, '\n');
    /* Where imports must come first, the prelude's declarations follow the student's code. */
    size_t head_length = language->imports_first ? find_imports_end(&text) : text.length;
    head_length = head_length < text.length ? head_length : text.length;
    size_t offset = pattern_find_last_end(language->prelude_after, source);

    text_add_bytes(&result, text_get_string(source), offset);
    text_add(&result, offset ? "\n" : "");
    text_add_bytes(&result, text.data, head_length);
    *position = (struct prelude_position){
        .name = string_copy(prelude->name),
        .lines_before = offset ? count_line_breaks(source->data, offset) + 1 : 0,
        .lines_added = count_line_breaks(result.data + offset, result.length - offset),
    };
    text_add_bytes(&result, text_get_string(source) + offset, source->length - offset);
    if (head_length < text.length)
        text_printf(&result, "\n%s", text.data + head_length);
    text_release(source);
    *source = result;
}

void source_rename_main(const struct language *language, struct text *source)
{
    size_t end = pattern_find_last_end(language->main, source), start = end;
    while (start > 0 && source->data[start - 1] != '\n')
        start--;
    CLEANUP(text_release) struct text heading = {};
    struct text result = {};
    text_add_bytes(&heading, text_get_string(source) + start, end - start);
    lexer_rename(&heading, "main", language->unused_main);
    text_add_bytes(&result, text_get_string(source), start);
    text_add(&result, text_get_string(&heading));
    text_add_bytes(&result, text_get_string(source) + end, source->length - end);
    text_release(source);
    *source = result;
}

static bool student_has_class(const struct source_roles *roles, const bool compiled[],
                              const char *name)
{
    for (size_t i = 0; i < roles->sources->count; i++)
        if (compiled[i] && strings_contain(&roles->files[i].classes.top_level, name))
            return true;
    return false;
}

static bool uses_student_class(const struct source_roles *roles, const bool compiled[],
                               const struct text *driver)
{
    CLEANUP(text_release) struct text code = {};
    CLEANUP(strings_release) struct strings words = {};
    lexer_strip(SYNTAX_C, driver, DROP_STRINGS, &code);
    lexer_list_words(&code, &words);
    for (size_t i = 0; i < words.count; i++)
        if (student_has_class(roles, compiled, words.items[i]))
            return true;
    return false;
}

void source_adapt_java_driver(const struct source_roles *roles, const bool compiled[], size_t entry,
                              struct text *driver)
{
    const struct class_names *driver_classes = &roles->driver.classes;
    for (size_t i = 0; i < driver_classes->top_level.count; i++) {
        if (!student_has_class(roles, compiled, driver_classes->top_level.items[i]))
            continue;
        CLEANUP(pointer_free)
        char *name = string_printf("%s_of_driver", driver_classes->top_level.items[i]);
        lexer_rename(driver, driver_classes->top_level.items[i], name);
    }
    const char *package = roles->files[entry].classes.package;
    if (*driver_classes->package || !*package || !uses_student_class(roles, compiled, driver))
        return;
    struct text moved = {};
    text_printf(&moved, "package %.*s; ", (int)strlen(package) - 1, package);
    text_add_bytes(&moved, driver->data, driver->length);
    text_release(driver);
    *driver = moved;
}
