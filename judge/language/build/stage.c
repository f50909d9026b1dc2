#include "judge/language/build/stage.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "judge/language/build/library.h"
#include "judge/language/build/precompiled.h"
#include "judge/language/build/source_edit.h"
#include "judge/language/source/source_names.h"

/* Java's files must be named after their classes, so the driver has a directory of its own. */
#define JAVA_DRIVER_DIRECTORY ".driver/"

/* Keeps the compiler's command line short. */
constexpr int MAX_INCLUDE_DIRECTORIES = 64;
constexpr int MAX_INCLUDE_BYTES = 16 << 10;

struct staging_context {
    struct staged_files *staged;
    struct program *program;
    const struct source_roles *roles;
    const struct build_spec *spec;
    const struct language *language;
    size_t entry;
    bool *in_program; /* see source_roles_mark_program_files */
    char *directory;  /* the entry file's: empty, or with a slash at the end */
    char *entry_name; /* once it is staged */
    struct error *error;
};

static char *copy_directory_prefix(const char *name)
{
    return string_printf("%.*s", (int)(basename(name) - name), name);
}

/* Returns the language's spelling of the extension of `name`, or else its first extension. */
static const char *choose_extension(const struct language *language, const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < language->extensions.count; i++)
        if (strcasecmp(extension, language->extensions.items[i]) == 0)
            return language->extensions.items[i];
    return language->extensions.items[0];
}

/* Whether `name` clashes with a staged file, or a student's file at index `first_unstaged` or
 * later. */
static bool is_taken(const struct staging_context *staging, size_t first_unstaged, const char *name)
{
    const struct source_roles *roles = staging->roles;
    for (size_t i = first_unstaged; i < roles->sources->count; i++)
        if (roles->files[i].role != ROLE_NONE && source_names_clash(roles->files[i].name, name))
            return true;
    return program_has_file(staging->program, name);
}

static char *choose_unused_name(const struct staging_context *staging, size_t first_unstaged,
                                const char *directory, const char *stem, const char *extension)
{
    /* Compilers pass the base name to subprocesses, which would read -FILE and @FILE as options. */
    const char *prefix = *stem == '@' || *stem == '-' ? "x" : "";
    char *name = string_printf("%s%s%s%s", directory, prefix, stem, extension);
    for (int copy = 2;; copy++) {
        /* An #include line could not name a file with these. */
        for (char *cursor = name + strlen(directory); (cursor = strpbrk(cursor, "\"\n\r"));
             cursor++)
            *cursor = '_';
        if (!is_taken(staging, first_unstaged, name))
            return name;
        free(name);
        name = staging->language->named_by_class
                   ? string_printf("copy%d/%s%s%s", copy, prefix, stem, extension)
                   : string_printf("%s%s%s_%d%s", directory, prefix, stem, copy, extension);
    }
}

/* A lone file is "main", so that its name cannot change a verdict: Python would take a queue.py for
 * the module of that name. But a driver may import it by the name that the assignment asks for. */
static char *choose_single_file_stem(const struct staging_context *staging,
                                     const struct source_role *file)
{
    const struct strings *lists[] = {&staging->spec->main, &staging->spec->files};
    const char *declared = nullptr;
    for (size_t list = 0; staging->spec->driver && list < 2; list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            const char *pattern = lists[list]->items[i];
            if (!strpbrk(pattern, "*?[\\") &&
                extension_is_among(pattern, &staging->language->extensions) &&
                (!declared || source_name_matches(file->name, pattern)))
                declared = pattern;
        }
    }
    return source_copy_stem(declared ? declared : file->used_by_driver ? file->name : "main");
}

/* A file keeps its name where another may refer to it. */
static char *choose_staged_name(const struct staging_context *staging, size_t index)
{
    const struct source_roles *roles = staging->roles;
    const struct source_role *file = &roles->files[index];
    bool is_used =
        source_roles_is_used(roles, index, nullptr) && !staging->language->named_by_class;
    if ((file->role != ROLE_SOURCE || is_used) && !program_has_file(staging->program, file->name))
        return string_copy(file->name);
    CLEANUP(pointer_free)
    char *stem = file->classes.public_class ? string_copy(file->classes.public_class)
                 : roles->count == 1        ? choose_single_file_stem(staging, file)
                                            : source_copy_stem(file->name);
    CLEANUP(pointer_free) char *directory = copy_directory_prefix(file->name);
    return choose_unused_name(staging, index + 1, directory, stem,
                              choose_extension(staging->language, file->name));
}

/* Python imports util/__init__.py in place of util.py, and course.py in place of course/. */
static bool hides_module(const struct language *language, const char *name, const char *library)
{
    if (language->syntax != SYNTAX_PYTHON || !string_ends_with(name, ".py") ||
        !string_ends_with(library, ".py"))
        return false;
    CLEANUP(pointer_free)
    char *own = string_printf("%.*s", (int)(strlen(name) - strlen(".py")), name);
    CLEANUP(pointer_free)
    char *given = string_printf("%.*s", (int)(strlen(library) - strlen(".py")), library);
    return source_names_clash(own, given);
}

/* Whether a library or the driver replaces the file at `index`. */
static bool is_replaced(const struct staging_context *staging, size_t index)
{
    const struct source_role *file = &staging->roles->files[index];
    if (index == staging->entry)
        return false;
    if (file->copies_driver && !staging->in_program[index])
        return true;
    for (size_t i = 0; i < staging->program->file_count; i++) {
        const struct program_file *staged = &staging->program->files[i];
        if (staged->owner == OWNER_PROBLEM &&
            (source_names_clash(staged->name, file->name) ||
             hides_module(staging->language, file->name, staged->name)))
            return true;
    }
    /* In other languages, a file in another directory is another module. */
    return file->copies_library &&
           (staging->language->one_unit || staging->language->named_by_class);
}

static void add_argument(struct staging_context *staging, enum placeholder list, const char *name)
{
    strings_add_owned(&staging->staged->lists.values[list], string_printf("./%s", name));
}

static void add_unit(struct staging_context *staging, const char *name, const struct text *start)
{
    add_argument(staging, PLACEHOLDER_UNITS, name);
    staging->staged->can_use_precompiled_header &=
        precompiled_header_applies(staging->language, start);
}

static bool uses_wrapper_unit(const struct staging_context *staging)
{
    return staging->language->one_unit && (staging->spec->driver || staging->spec->prelude);
}

[[nodiscard]] static bool stage_entry(struct staging_context *staging)
{
    const struct source_role *file = &staging->roles->files[staging->entry];
    const struct language *language = staging->language;
    struct program *program = staging->program;
    const char *name = staging->entry_name = choose_staged_name(staging, staging->entry);
    CLEANUP(text_release) struct text text = {};
    text_add_bytes(&text, text_get_string(&file->text), file->text.length);
    if (!uses_wrapper_unit(staging)) {
        if (staging->spec->driver && language->unused_main)
            source_rename_main(language, &text);
        if (staging->spec->prelude)
            source_insert_prelude(language, staging->spec->prelude, &text, &program->prelude);
        add_argument(staging, PLACEHOLDER_SOURCES, name);
        add_unit(staging, name, &text);
    }
    bool ok = program_add_file(program, name, staging->roles->sources->items[staging->entry].name,
                               OWNER_STUDENT, &text, staging->error);
    program->files[program->file_count - 1].has_prelude = program->prelude.name != nullptr;
    program->compiled_main = string_printf("./%s", name);
    program->run_main = string_copy(program->compiled_main);
    program->main_class = string_copy(file->classes.main_class);
    return ok;
}

[[nodiscard]] static bool stage_other_file(struct staging_context *staging, size_t index)
{
    const struct source_role *file = &staging->roles->files[index];
    CLEANUP(pointer_free) char *name = choose_staged_name(staging, index);
    if (file->role == ROLE_SOURCE && staging->in_program[index]) {
        add_argument(staging, PLACEHOLDER_SOURCES, name);
        if (!file->used_by_driver &&
            !source_roles_is_used(staging->roles, index, staging->in_program))
            add_unit(staging, name, &file->text);
    }
    return program_add_file(staging->program, name, staging->roles->sources->items[index].name,
                            OWNER_STUDENT, &file->text, staging->error);
}

[[nodiscard]] static bool stage_student_files(struct staging_context *staging)
{
    for (size_t i = 0; i < staging->roles->sources->count; i++)
        if (staging->roles->files[i].role == ROLE_NONE || is_replaced(staging, i))
            staging->in_program[i] = false;
    for (size_t i = 0; i < staging->roles->sources->count; i++) {
        if (staging->roles->files[i].role == ROLE_NONE || is_replaced(staging, i))
            continue;
        if (!(i == staging->entry ? stage_entry(staging) : stage_other_file(staging, i)))
            return false;
    }
    return true;
}

/* Writes the driver or the prelude beside the entry file. Returns its name there, or nullptr. */
[[nodiscard]] static const char *stage_problem_file(struct staging_context *staging,
                                                    const char *given_name, enum file_owner owner,
                                                    const struct text *text)
{
    struct program *program = staging->program;
    CLEANUP(pointer_free) char *stem = source_copy_stem(given_name);
    CLEANUP(pointer_free)
    char *name = choose_unused_name(staging, SIZE_MAX, staging->directory, stem,
                                    choose_extension(staging->language, given_name));
    bool ok = program_add_file(program, name, given_name, owner, text, staging->error);
    return ok ? program->files[program->file_count - 1].name : nullptr;
}

/* Includes keep each file's own name and line numbers in the compiler's messages. */
[[nodiscard]] static bool stage_unit(struct staging_context *staging)
{
    const struct build_spec *spec = staging->spec;
    const struct source_roles *roles = staging->roles;
    CLEANUP(text_release) struct text unit = {}, prelude = {};
    const char *name = staging->entry_name;
    if (spec->prelude) {
        lexer_normalise(staging->language, &spec->prelude->bytes, &prelude);
        if ((name = stage_problem_file(staging, spec->prelude->name, OWNER_PROBLEM, &prelude)))
            text_printf(&unit, "#include \"%s\"\n", basename(name));
    }
    if (spec->driver && staging->language->unused_main)
        text_printf(&unit, "#define main %s\n", staging->language->unused_main);
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the entry is among the staged files
    text_printf(&unit, "#include \"%s\"\n", basename(staging->entry_name));
    if (name && spec->driver &&
        (name = stage_problem_file(staging, spec->driver->name, OWNER_DRIVER, &roles->driver.text)))
        text_printf(&unit, "#undef main\n#include \"%s\"\n", basename(name));

    CLEANUP(pointer_free)
    char *path =
        string_printf("%s.unit%s", staging->directory, staging->language->extensions.items[0]);
    add_argument(staging, PLACEHOLDER_SOURCES, path);
    add_unit(staging, path, spec->prelude ? &prelude : &roles->files[staging->entry].text);
    return name &&
           program_add_file(staging->program, path, roles->sources->items[staging->entry].name,
                            OWNER_GRADER, &unit, staging->error);
}

[[nodiscard]] static bool stage_java_driver(struct staging_context *staging)
{
    struct program *program = staging->program;
    CLEANUP(text_release) struct text text = {};
    text_add(&text, text_get_string(&staging->roles->driver.text));
    source_adapt_java_driver(staging->roles, staging->in_program, staging->entry, &text);
    CLEANUP(class_names_release) struct class_names classes = lexer_find_classes(&text);
    CLEANUP(pointer_free)
    char *name = string_printf(JAVA_DRIVER_DIRECTORY "%s%s",
                               classes.public_class ? classes.public_class : "driver",
                               staging->language->extensions.items[0]);
    add_argument(staging, PLACEHOLDER_SOURCES, name);
    free(program->main_class);
    program->main_class = string_copy(classes.main_class);
    program->entry = source_roles_find_entry_class(staging->roles, staging->entry);
    return program_add_file(program, name, staging->spec->driver->name, OWNER_DRIVER, &text,
                            staging->error);
}

/* An interpreter's compile step only checks the syntax, so it stays with the student's file. */
[[nodiscard]] static bool stage_driver(struct staging_context *staging)
{
    struct program *program = staging->program;
    const char *name = stage_problem_file(staging, staging->spec->driver->name, OWNER_DRIVER,
                                          &staging->roles->driver.text);
    if (!name)
        return false;
    add_argument(staging, PLACEHOLDER_SOURCES, name);
    add_argument(staging, PLACEHOLDER_UNITS, name);
    char **main =
        language_is_interpreted(staging->language) ? &program->run_main : &program->compiled_main;
    free(*main);
    *main = string_printf("./%s", name);
    program->entry = string_printf("%s/%s", program->directory.path, staging->entry_name);
    return true;
}

static void add_directory_once(struct strings *directories, const char *name, size_t length)
{
    CLEANUP(pointer_free) char *directory = string_printf("./%.*s", (int)length, name);
    if (!strings_contain(directories, directory))
        strings_add(directories, directory);
}

/* The include path has every directory that holds a header, and its ancestors. The entry file's
 * directory comes first, since the problem's headers are there. */
static void list_include_options(struct staging_context *staging)
{
    const struct program *program = staging->program;
    CLEANUP(strings_release) struct strings directories = {};
    for (size_t i = 0; i < program->file_count; i++) {
        const char *name = program->files[i].name;
        if (!extension_is_among(name, &staging->language->companions))
            continue;
        add_directory_once(&directories, staging->directory, strlen(staging->directory));
        for (size_t length = strlen(name); length-- > 0;)
            if (length == 0 || name[length - 1] == '/')
                add_directory_once(&directories, name, length);
    }
    size_t bytes = 0;
    for (size_t i = 0;
         i < directories.count && i < MAX_INCLUDE_DIRECTORIES && bytes < MAX_INCLUDE_BYTES; i++) {
        bytes += strlen(directories.items[i]);
        CLEANUP(bindings_release) struct bindings bindings = {};
        bindings_add(&bindings, PLACEHOLDER_DIRECTORY, directories.items[i]);
        template_expand(&staging->language->include_options, &bindings,
                        &staging->staged->include_options);
    }
}

[[nodiscard]] static bool stage_libraries(struct staging_context *staging, struct sandbox *sandbox)
{
    struct bindings *lists = &staging->staged->lists;
    const char *directory =
        staging->language->named_by_class ? PROGRAM_LIBRARY "/" : staging->directory;
    bool compiled;
    bool ok = library_add_binaries(staging->program, staging->spec, sandbox, lists, &compiled,
                                   staging->error) &&
              library_add_sources(staging->program, staging->spec, directory, !compiled, lists,
                                  staging->error);
    staging->staged->can_use_precompiled_header = lists->values[PLACEHOLDER_UNITS].count == 0;
    return ok;
}

bool staged_files_init(struct staged_files *staged, struct program *program,
                       const struct source_roles *roles, size_t entry, struct sandbox *sandbox,
                       struct error *error)
{
    *staged = (struct staged_files){};
    struct staging_context staging = {
        .staged = staged,
        .program = program,
        .roles = roles,
        .spec = roles->spec,
        .language = program->language,
        .entry = entry,
        .in_program = source_roles_mark_program_files(roles, entry),
        .directory = copy_directory_prefix(roles->files[entry].name),
        .error = error,
    };
    text_add(&program->driver, text_get_string(&roles->driver.text));
    /* The libraries come first, so that no student's file can take their names. */
    bool ok = stage_libraries(&staging, sandbox) && stage_student_files(&staging);
    if (ok && uses_wrapper_unit(&staging))
        ok = stage_unit(&staging);
    else if (ok && staging.spec->driver)
        ok =
            staging.language->named_by_class ? stage_java_driver(&staging) : stage_driver(&staging);
    list_include_options(&staging);
    free(staging.in_program);
    free(staging.directory);
    free(staging.entry_name);
    return ok;
}

void staged_files_release(struct staged_files *staged)
{
    bindings_release(&staged->lists);
    strings_release(&staged->include_options);
}
