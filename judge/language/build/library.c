#include "judge/language/build/library.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/cache_fields.h"
#include "common/fs/directory_walk.h"
#include "common/fs/files.h"
#include "common/text/encoding.h"
#include "judge/language/build/invoke.h"
#include "judge/language/source/lexer.h"

/* An entry is a name and the contents for each compiled file. An empty entry means that the sources
 * do not compile by themselves. */
#define CACHE_KIND "libraries"

static bool is_source(const struct language *language, const char *name)
{
    return extension_is_among(name, &language->extensions);
}

[[nodiscard]] static bool add_source(struct program *program, const struct source *library,
                                     const char *directory, bool as_unit, struct bindings *bindings,
                                     struct error *error)
{
    const struct language *language = program->language;
    bool source = is_source(language, library->name);
    CLEANUP(text_release) struct text text = {};
    if (source || extension_is_among(library->name, &language->companions))
        lexer_normalise(language, &library->bytes, &text);
    CLEANUP(pointer_free) char *argument = string_printf("./%s%s", directory, library->name);
    if (source && as_unit) {
        bindings_add(bindings, PLACEHOLDER_SOURCES, argument);
        bindings_add(bindings, PLACEHOLDER_UNITS, argument);
    }
    return program_add_file(program, argument + strlen("./"), library->name, OWNER_PROBLEM,
                            text.length ? &text : &library->bytes, error);
}

bool library_add_sources(struct program *program, const struct build_spec *spec,
                         const char *directory, bool as_units, struct bindings *bindings,
                         struct error *error)
{
    const struct language *language = program->language;
    for (size_t i = 0; i < spec->library_count; i++) {
        const struct source *library = &spec->libraries[i];
        /* javac would compile a source on the class path again. */
        bool is_skipped =
            language->named_by_class && !as_units && is_source(language, library->name);
        if (!is_skipped && !extension_is_among(library->name, &language->binaries) &&
            !add_source(program, library, directory, as_units, bindings, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool add_binary(struct program *program, const char *name,
                                     const struct text *bytes, struct bindings *bindings,
                                     struct error *error)
{
    char *argument = string_printf("./" PROGRAM_LIBRARY "/%s", name);
    strings_add_owned(&bindings->values[PLACEHOLDER_LIBRARIES], argument);
    return program_add_file(program, argument + strlen("./"), nullptr, OWNER_PROBLEM, bytes, error);
}

/* A jar comes before the student's classes, so that no copy of its sources replaces it. Copies of
 * library sources are never compiled, so their classes can come last. That lets a student keep a
 * helper class that happens to have the name of one. */
[[nodiscard]] static bool add_given_binaries(struct program *program, const struct build_spec *spec,
                                             struct bindings *bindings, struct error *error)
{
    const char *directory = program->directory.path;
    CLEANUP(text_release) struct text path = {};
    for (size_t i = 0; i < spec->library_count; i++) {
        const struct source *library = &spec->libraries[i];
        if (!extension_is_among(library->name, &program->language->binaries))
            continue;
        if (!add_binary(program, library->name, &library->bytes, bindings, error))
            return false;
        if (!string_ends_with(library->name, ".class"))
            text_printf(&path, "%s/" PROGRAM_LIBRARY "/%s:", directory, library->name);
    }
    text_printf(&path, "%s/" PROGRAM_PRODUCT, directory);
    if (spec->library_count)
        text_printf(&path, ":%s/" PROGRAM_LIBRARY, directory);
    program->class_path = text_take(&path);
    return true;
}

struct collector {
    const struct language *language;
    struct text *entry;
};

[[nodiscard]] static bool collect_binary(void *context, struct directory_entry *file,
                                         struct error *error)
{
    const struct collector *collector = context;
    const struct language *language = collector->language;
    file->skip = string_equals(file->name, PROGRAM_LIBRARY);
    if (!S_ISREG(file->status->st_mode) || !extension_is_among(file->name, &language->binaries))
        return true;
    const char *name = file->name;
    if (string_starts_with(name, PROGRAM_PRODUCT "/"))
        name += strlen(PROGRAM_PRODUCT "/");
    CLEANUP(text_release) struct text bytes = {};
    if (!file_read(file->path, (size_t)language->compile_limits.file_bytes, &bytes, error))
        return false;
    cache_field_add(collector->entry, name, strlen(name));
    cache_field_add(collector->entry, text_get_string(&bytes), bytes.length);
    return true;
}

/* Compiles in a directory that holds no student's file, and stores the entry. */
[[nodiscard]] static bool compile_libraries(const struct build_spec *spec, struct sandbox *sandbox,
                                            const struct digest *key, struct text *entry,
                                            struct error *error)
{
    const struct language *language = spec->language;
    CLEANUP(program_release) struct program program = {};
    CLEANUP(bindings_release) struct bindings lists = {};
    CLEANUP(program_run_release) struct program_run run = {};
    bindings_add_all(&lists, PLACEHOLDER_OPTIONS, &language->options);
    struct tool_command command = {&language->compile_library, &lists, nullptr};
    struct collector collector = {language, entry};
    if (!program_init(&program, language, error) ||
        !add_given_binaries(&program, spec, &lists, error) ||
        !library_add_sources(&program, spec, "", true, &lists, error) ||
        !invoke_compiler(&program, sandbox, command, &run, error))
        return false;
    if (run.result.verdict == SANDBOX_OK &&
        !directory_walk(program.directory.path, 0, collect_binary, &collector, error))
        return false;
    cache_store(CACHE_KIND, key, entry->data, entry->length);
    return true;
}

static struct digest get_cache_key(const struct program *program, const struct build_spec *spec)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "libraries, format 1");
    hash_add_string(&hash, program->toolchain->fingerprint.hex);
    for (size_t i = 0; i < spec->library_count; i++) {
        hash_add_string(&hash, spec->libraries[i].name);
        hash_add(&hash, text_get_string(&spec->libraries[i].bytes),
                 spec->libraries[i].bytes.length);
        hash_add_source_encoding(&hash, &spec->libraries[i].bytes);
    }
    return hash_finish(&hash);
}

[[nodiscard]] static bool add_compiled(struct program *program, const struct text *entry,
                                       struct bindings *bindings, struct error *error)
{
    for (size_t offset = 0; offset < entry->length;) {
        CLEANUP(text_release) struct text name = {}, bytes = {};
        if (!cache_field_take(entry, &offset, &name) || !cache_field_take(entry, &offset, &bytes))
            return fail(error, ERROR_INTERNAL, "build.damaged-library",
                        "a compiled library in the cache is damaged");
        if (!add_binary(program, text_get_string(&name), &bytes, bindings, error))
            return false;
    }
    return true;
}

bool library_add_binaries(struct program *program, const struct build_spec *spec,
                          struct sandbox *sandbox, struct bindings *bindings, bool *compiled,
                          struct error *error)
{
    bool has_sources = false;
    for (size_t i = 0; i < spec->library_count; i++)
        has_sources = has_sources || is_source(spec->language, spec->libraries[i].name);
    CLEANUP(text_release) struct text entry = {};
    if (has_sources && spec->language->compile_library.count) {
        struct digest key = get_cache_key(program, spec);
        if (!cache_load(CACHE_KIND, &key, &entry) &&
            !compile_libraries(spec, sandbox, &key, &entry, error))
            return false;
    }
    *compiled = entry.length > 0;
    /* A linker takes from an archive only what the files before it need. */
    return add_compiled(program, &entry, bindings, error) &&
           add_given_binaries(program, spec, bindings, error);
}
