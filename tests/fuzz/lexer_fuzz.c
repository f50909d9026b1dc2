/* A student's source, as each language reads it before it reaches the sandbox. */
#include <stdlib.h>
#include <string.h>

#include "judge/language/source/lexer.h"
#include "judge/language/source/selection.h"
#include "tests/fuzz/fuzz.h"

static void check_lexer(const struct language *language, const struct text *bytes)
{
    struct text source = {}, kept = {}, dropped = {};
    lexer_normalise(language, bytes, &source);
    lexer_strip(language->syntax, &source, KEEP_STRINGS, &kept);
    lexer_strip(language->syntax, &source, DROP_STRINGS, &dropped);
    REQUIRE(!memchr(text_get_string(&source), '\r', source.length));
    REQUIRE(kept.length <= source.length && dropped.length <= source.length + 1);
    struct class_names names = lexer_find_classes(&source);
    /* A class's name becomes the name of a file. */
    REQUIRE(!names.public_class || !strchr(names.public_class, '/'));
    class_names_release(&names);
    text_release(&source);
    text_release(&kept);
    text_release(&dropped);
}

/* With a second file, selection also searches each file for the other's name. */
static void check_selection(const struct languages *languages, const struct language *language,
                            const struct text *bytes)
{
    struct sources sources = {};
    for (const char *const *stem = (const char *[]){"board", "search", nullptr}; *stem; stem++) {
        struct error error;
        char *name = string_printf("%s%s", *stem, language->extensions.items[0]);
        REQUIRE(sources_add(&sources, name, bytes->data, bytes->length, &error));
        free(name);
    }
    struct selection selection = select_program(languages, nullptr, &sources);
    REQUIRE(selection.outcome != SELECTED_PROGRAM || selection.entry < sources.count);
    sources_release(&sources);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct languages languages;
    struct error error;
    REQUIRE(languages.count || languages_load(&languages, &error));
    size_t count = languages.count;
    if (count == 0)
        abort();
    struct text bytes = {};
    text_add_bytes(&bytes, data, size);
    for (size_t i = 0; i < count; i++)
        check_lexer(&languages.items[i], &bytes);
    check_selection(&languages, &languages.items[size % count], &bytes);
    text_release(&bytes);
    return 0;
}
