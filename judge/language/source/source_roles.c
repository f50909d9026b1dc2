#include "judge/language/source/source_roles.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "judge/language/definition/pattern.h"
#include "judge/language/source/source_names.h"

/* Bounds the time that comparing the files of a hostile submission can take. */
constexpr int MAX_DEFINED_NAMES = 500;

/* Matches the rest of a C variable's type, and captures its name. */
#define UP_TO_VARIABLE "[^(;={[]*\\b(\\w+) *[[;={]"

static enum file_role classify_file(const struct source_roles *roles, const char *name)
{
    const struct build_spec *spec = roles->spec;
    if (spec->files.count && !source_name_matches_any(name, &spec->files))
        return ROLE_NONE;
    if (roles->sources->count == 1)
        return ROLE_SOURCE;
    if (source_name_is_hidden(name))
        return ROLE_NONE;
    if (extension_is_among(name, &spec->language->extensions))
        return ROLE_SOURCE;
    return extension_is_among(name, &spec->language->companions) ? ROLE_COMPANION : ROLE_NONE;
}

/* In #include "board.h", the word board is followed by .h, and so does not refer to board.c. */
static bool is_companion_extension(const struct language *language, const char *cursor)
{
    for (size_t i = 0; i < language->companions.count; i++) {
        const char *extension = language->companions.items[i];
        if (string_starts_with(cursor, extension) && !is_identifier_char(cursor[strlen(extension)]))
            return true;
    }
    return false;
}

static bool mentions_file(const struct language *language, const char *lines, const char *file)
{
    CLEANUP(pointer_free) char *stem = source_copy_stem(file);
    size_t length = strlen(stem);
    const char *cursor = lines;
    while ((cursor = language->syntax == SYNTAX_PASCAL ? strcasestr(cursor, stem)
                                                       : strstr(cursor, stem))) {
        if ((cursor == lines || !is_identifier_char(cursor[-1])) &&
            !is_identifier_char(cursor[length]) &&
            !is_companion_extension(language, cursor + length))
            break;
        for (cursor++; is_identifier_char(cursor[-1]) && is_identifier_char(*cursor);)
            cursor++;
    }
    return cursor != nullptr;
}

static void find_uses(const struct source_roles *roles, struct source_role *user)
{
    const struct language *language = roles->spec->language;
    CLEANUP(text_release) struct text code = {}, lines = {};
    lexer_strip(language->syntax, &user->text,
                language->named_by_class ? DROP_STRINGS : KEEP_STRINGS, &code);
    pattern_filter(language->uses, &code, &lines);
    user->uses = ALLOCATE(bool, roles->sources->count);
    for (size_t i = 0; i < roles->sources->count; i++) {
        const struct source_role *file = &roles->files[i];
        if (file != user && file->role == ROLE_SOURCE)
            user->uses[i] = mentions_file(language, text_get_string(&lines), file->name);
    }
}

static bool has_top_level_code(const struct language *language, const struct text *code)
{
    CLEANUP(text_release) struct text lines = {};
    pattern_filter(language->runs, code, &lines);
    return pattern_has_unmatched_line(language->set_up, &lines);
}

static void find_names(const struct language *language, const struct text *code,
                       struct source_role *file)
{
    for (size_t i = 0; i < file->classes.top_level.count && i < MAX_DEFINED_NAMES; i++)
        strings_add(&file->defines, file->classes.top_level.items[i]);
    pattern_find_names(language->defines, code, MAX_DEFINED_NAMES, &file->defines);
    strings_sort(&file->defines);
    if (language->one_unit) {
        pattern_find_names("^[A-Za-z_]" UP_TO_VARIABLE, code, MAX_DEFINED_NAMES, &file->globals);
        pattern_find_names("^extern " UP_TO_VARIABLE, code, MAX_DEFINED_NAMES, &file->externs);
        strings_sort(&file->globals);
        strings_sort(&file->externs);
    }
}

static void read_file(const struct language *language, const struct source *source, bool in_depth,
                      struct source_role *file)
{
    lexer_normalise(language, &source->bytes, &file->text);
    file->is_blank = strspn(text_get_string(&file->text), " \t\n") == file->text.length;
    if (language->named_by_class)
        file->classes = lexer_find_classes(&file->text);
    CLEANUP(text_release) struct text code = {};
    lexer_strip(language->syntax, &file->text, DROP_STRINGS, &code);
    file->has_main = file->role == ROLE_SOURCE && !file->is_blank &&
                     (!language->main || pattern_matches(language->main, &code));
    if (in_depth) {
        file->runs = file->has_main && (!language->runs || has_top_level_code(language, &code));
        find_names(language, &code, file);
        lexer_list_words(&code, &file->words);
    }
}

static void read_driver(struct source_roles *roles)
{
    const struct language *language = roles->spec->language;
    struct source_role *driver = &roles->driver;
    *driver = (struct source_role){.role = ROLE_SOURCE, .name = roles->spec->driver->name};
    read_file(language, roles->spec->driver, true, driver);
    /* A driver may look a function or a class up by a name in a string. */
    CLEANUP(text_release) struct text code = {};
    lexer_strip(language->syntax, &driver->text, KEEP_STRINGS, &code);
    lexer_list_words(&code, &driver->words);
    find_uses(roles, driver);
    for (size_t i = 0; i < roles->sources->count; i++) {
        struct source_role *file = &roles->files[i];
        if (file->role == ROLE_NONE)
            continue;
        file->copies_driver = string_equals(basename(file->name), driver->name);
        file->used_by_driver = driver->uses[i] && !file->copies_driver;
    }
}

/* In Java, a class of the same name in another package is the student's own. */
static bool is_library_copy(const struct language *language, const struct source_role *file,
                            const struct source *library)
{
    if (!language->named_by_class) {
        CLEANUP(pointer_free) char *tail = string_printf("/%s", library->name);
        return string_equals(file->name, library->name) || string_ends_with(file->name, tail);
    }
    if (!string_equals(basename(file->name), basename(library->name)))
        return false;
    CLEANUP(class_names_release) struct class_names classes = lexer_find_classes(&library->bytes);
    return string_equals(classes.package, file->classes.package);
}

/* Returns the length of the directory prefix common to all files with a role. */
static size_t get_common_prefix_length(const struct source_roles *roles)
{
    CLEANUP(pointer_free) struct source *items = ALLOCATE(struct source, roles->sources->count);
    struct sources used = {.items = items};
    for (size_t i = 0; i < roles->sources->count; i++)
        if (roles->files[i].role != ROLE_NONE)
            used.items[used.count++] = roles->sources->items[i];
    return sources_get_prefix_length(&used);
}

void source_roles_init(struct source_roles *roles, const struct build_spec *spec,
                       const struct sources *sources)
{
    *roles = (struct source_roles){
        .spec = spec, .sources = sources, .files = ALLOCATE(struct source_role, sources->count)};
    for (size_t i = 0; i < sources->count; i++) {
        roles->files[i].role = classify_file(roles, sources->items[i].name);
        roles->count += roles->files[i].role != ROLE_NONE;
    }
    size_t enclosing = get_common_prefix_length(roles), shared = sources_get_prefix_length(sources);
    for (size_t i = 0; i < sources->count; i++) {
        struct source_role *file = &roles->files[i];
        if (file->role == ROLE_NONE)
            continue;
        file->name = sources->items[i].name + enclosing;
        file->is_test = source_name_is_test(sources->items[i].name + shared);
        file->is_editor_file = source_name_is_editor_file(file->name);
        read_file(spec->language, &sources->items[i], sources->count > 1, file);
        for (size_t k = 0; k < spec->library_count && !file->copies_library; k++)
            file->copies_library = is_library_copy(spec->language, file, &spec->libraries[k]);
    }
    for (size_t i = 0; roles->count > 1 && i < sources->count; i++)
        if (roles->files[i].role != ROLE_NONE)
            find_uses(roles, &roles->files[i]);
    if (spec->driver)
        read_driver(roles);
}

static void release_role(struct source_role *file)
{
    text_release(&file->text);
    class_names_release(&file->classes);
    free(file->uses);
    strings_release(&file->defines);
    strings_release(&file->globals);
    strings_release(&file->externs);
    strings_release(&file->words);
}

void source_roles_release(struct source_roles *roles)
{
    for (size_t i = 0; roles->files && i < roles->sources->count; i++)
        release_role(&roles->files[i]);
    release_role(&roles->driver);
    free(roles->files);
    *roles = (struct source_roles){};
}

static bool needs_name(const struct source_role *user, const char *name)
{
    return !string_equals(name, "main") && lexer_words_contain(&user->words, name) &&
           !lexer_words_contain(&user->defines, name);
}

/* Whether `file` defines a name that `user` uses, and that neither `user` nor `other` defines. */
static bool supplies_name(const struct source_role *file, const struct source_role *user,
                          const struct source_role *other)
{
    for (size_t i = 0; i < file->defines.count; i++)
        if (needs_name(user, file->defines.items[i]) &&
            !lexer_words_contain(&other->defines, file->defines.items[i]))
            return true;
    return false;
}

/* A variable counts only if `user` declares it extern, since any function may have a local one of
 * the same name. */
static bool supplies_variable(const struct source_role *file, const struct source_role *user)
{
    for (size_t i = 0; i < user->externs.count; i++)
        if (lexer_words_contain(&file->globals, user->externs.items[i]) &&
            !lexer_words_contain(&file->externs, user->externs.items[i]))
            return true;
    return false;
}

bool source_roles_driver_needs(const struct source_roles *roles, const char *name)
{
    return needs_name(&roles->driver, name);
}

bool source_roles_serves_driver(const struct source_roles *roles, size_t index)
{
    const struct source_role *file = &roles->files[index];
    return file->used_by_driver || supplies_name(file, &roles->driver, &roles->driver);
}

/* How many of a class's methods the driver uses, counting its name as one. */
static size_t count_needed(const struct source_roles *roles, const struct class_names *classes,
                           const char *name)
{
    size_t count = source_roles_driver_needs(roles, name), length = strlen(name);
    for (size_t i = 0; i < classes->methods.count; i++) {
        const char *method = classes->methods.items[i];
        count += string_starts_with(method, name) && method[length] == '.' &&
                 source_roles_driver_needs(roles, method + length + 1);
    }
    return count;
}

/* Prefers the class that the file is named after, unless the driver uses only other classes. */
char *source_roles_find_entry_class(const struct source_roles *roles, size_t entry)
{
    const struct class_names *classes = &roles->files[entry].classes;
    const struct strings *all = &classes->top_level;
    CLEANUP(pointer_free) char *stem = source_copy_stem(roles->files[entry].name);
    const char *name = classes->public_class ? classes->public_class : stem;
    bool is_declared = strings_contain(all, name);
    if (!is_declared || count_needed(roles, classes, name) == 0) {
        name = is_declared || all->count == 0 ? name : all->items[0];
        size_t max_count = 0;
        for (size_t i = 0; i < all->count && i < MAX_DEFINED_NAMES; i++) {
            size_t count = count_needed(roles, classes, all->items[i]);
            name = count > max_count ? all->items[i] : name;
            max_count = count > max_count ? count : max_count;
        }
    }
    return string_printf("%s%s", classes->package, name);
}

bool source_roles_is_used(const struct source_roles *roles, size_t index, const bool among[])
{
    for (size_t i = 0; i < roles->sources->count; i++)
        if ((!among || among[i]) && roles->files[i].uses && roles->files[i].uses[index])
            return true;
    return false;
}

/* Whether a file is probably not part of the program that starts in another. */
static bool is_separate_program(const struct language *language, const struct source_role *file)
{
    return file->role == ROLE_SOURCE &&
           (file->is_test || file->is_editor_file || (language->main && file->has_main));
}

static void mark_needed(const struct source_roles *roles, const struct source_role *user,
                        const struct source_role *entry, bool marked[])
{
    for (size_t i = 0; i < roles->sources->count; i++) {
        const struct source_role *file = &roles->files[i];
        if (marked[i] || file->role == ROLE_NONE || file->is_editor_file)
            continue;
        /* Only Java allows a second main function in one program. */
        bool can_link = !file->has_main || roles->spec->language->named_by_class;
        bool named = user == &roles->driver ? file->used_by_driver : user->uses && user->uses[i];
        marked[i] = named || (can_link &&
                              (supplies_name(file, user, entry) || supplies_variable(file, user)));
        if (marked[i])
            mark_needed(roles, file, entry, marked);
    }
}

bool *source_roles_mark_program_files(const struct source_roles *roles, size_t entry)
{
    size_t count = roles->sources->count;
    bool *marked = ALLOCATE(bool, count);
    for (size_t i = 0; i < count; i++)
        marked[i] = i == entry || (roles->files[i].role != ROLE_NONE &&
                                   !is_separate_program(roles->spec->language, &roles->files[i]));
    for (size_t i = 0; i < count; i++)
        if (marked[i])
            mark_needed(roles, &roles->files[i], &roles->files[entry], marked);
    mark_needed(roles, &roles->driver, &roles->files[entry], marked);
    return marked;
}
