/* A submission's names and sources, as they are read outside the sandbox: picking the entry file,
 * fitting a prelude and a driver to it, and rewriting a compiler's messages about it. The input is
 * a name and the contents for each file, separated by form feeds. The first file is also the
 * driver.
 */
#include <stdlib.h>
#include <string.h>

#include "judge/language/build/driver_advice.h"
#include "judge/language/build/driver_errors.h"
#include "judge/language/build/source_edit.h"
#include "judge/language/source/selection.h"
#include "tests/fuzz/fuzz.h"

static void read_sources(struct sources *sources, const char *cursor, const char *end)
{
    for (const char *separator;
         cursor < end && (separator = memchr(cursor, '\f', (size_t)(end - cursor)));) {
        const char *next = memchr(separator + 1, '\f', (size_t)(end - separator - 1));
        char *name = string_printf("%.*s", (int)(separator - cursor), cursor);
        struct error ignored;
        (void)sources_add(sources, name, separator + 1,
                          (size_t)((next ? next : end) - separator - 1), &ignored);
        free(name);
        cursor = next ? next + 1 : end;
    }
}

static void edit_and_restore(const struct build_spec *spec, const struct sources *sources,
                             size_t entry)
{
    struct source_roles roles;
    source_roles_init(&roles, spec, sources);
    REQUIRE(roles.files[entry].role != ROLE_NONE);
    bool *used = source_roles_mark_program_files(&roles, entry);
    REQUIRE(used[entry]);

    struct program_file file = {"main", sources->items[entry].name, OWNER_STUDENT, true};
    struct program program = {.language = spec->language, .files = &file, .file_count = 1};
    program.directory.path = "/directory";
    struct text *text = &roles.files[entry].text;
    if (spec->language->unused_main)
        source_rename_main(spec->language, text);
    size_t length = text->length;
    source_insert_prelude(spec->language, spec->prelude, text, &program.prelude);
    REQUIRE(text->length > length);
    text_add(&program.driver, text_get_string(&roles.driver.text));
    if (spec->language->named_by_class)
        source_adapt_java_driver(&roles, used, entry, &program.driver);

    struct blamed_files blamed = tool_output_restore(&program, text, &program.errors);
    driver_advice_add(&program.message, &program, &program.errors, blamed);
    errors_may_need_student(&program);
    message_release(&program.message);
    text_release(&program.errors);
    text_release(&program.driver);
    free(program.prelude.name);
    free(used);
    source_roles_release(&roles);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct languages languages;
    struct error error;
    REQUIRE(languages.count || languages_load(&languages, &error));
    struct sources sources = {};
    read_sources(&sources, (const char *)data, (const char *)data + size);

    struct selection plain = select_program(&languages, nullptr, &sources);
    REQUIRE(plain.outcome == SELECTED_PROGRAM ? plain.entry < sources.count : *plain.error.message);
    if (plain.outcome == SELECTED_PROGRAM) {
        struct build_spec spec = {
            .language = plain.language, .driver = sources.items, .prelude = sources.items};
        struct selection driven = select_entry(&languages, &spec, 1, false, &sources);
        if (driven.outcome == SELECTED_PROGRAM)
            edit_and_restore(&spec, &sources, driven.entry);
    }
    sources_release(&sources);
    return 0;
}
