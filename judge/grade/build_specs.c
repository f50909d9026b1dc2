#include "judge/grade/build_specs.h"

#include <stdlib.h>

#include "common/memory.h"

/* Returns the file for `language`, else for the first of `language->like` that has one, else
 * nullptr. */
static const struct problem_file *find_language_file(const struct problem_files *files,
                                                     const struct language *language)
{
    for (size_t step = 0; step <= language->like.count; step++) {
        const char *name = step ? language->like.items[step - 1] : language->name;
        for (size_t i = 0; i < files->count; i++)
            if (string_equals(files->items[i].language, name))
                return &files->items[i];
    }
    return nullptr;
}

static bool is_allowed(const struct program_section *program, const struct language *language)
{
    if (program->languages.count)
        return strings_contain(&program->languages, language->name);
    return program->drivers.count == 0 || find_language_file(&program->drivers, language);
}

static bool is_used(const struct problem *problem, const struct languages *languages,
                    const struct problem_files *files, const struct problem_file *file)
{
    for (size_t i = 0; i < languages->count; i++)
        if (is_allowed(&problem->program, &languages->items[i]) &&
            find_language_file(files, &languages->items[i]) == file)
            return true;
    return false;
}

[[nodiscard]] static bool check_files(const struct problem *problem,
                                      const struct languages *languages,
                                      const struct problem_files *files, const char *key,
                                      struct error *error)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct problem_file *file = &files->items[i];
        const struct language *language;
        if (!languages_find(languages, file->language, &language, error))
            return fail_within(error, "%s:%ld: %s", problem->path, file->line, key);
        const struct language *implied = languages_find_default(languages, file->name);
        if (implied && !extension_is_among(file->name, &language->extensions) &&
            !(language->one_unit && implied->one_unit))
            return fail_at(error, problem->path, file->line, "program.wrong-language",
                           "%s: %s is in %s, not %s", key, file->path, implied->title,
                           language->title);
        if (is_used(problem, languages, files, file))
            continue;
        if (problem->program.languages.count)
            return fail_at(error, problem->path, file->line, "program.language-not-listed",
                           "%s: no program would use it, since %s is not in `languages`", key,
                           file->language);
        return fail_at(error, problem->path, file->line, "program.language-without-driver",
                       "%s: no program would use it, since %s has no driver", key, file->language);
    }
    return true;
}

static bool belongs_to(const struct language *language, const char *name)
{
    return extension_is_among(name, &language->extensions) ||
           extension_is_among(name, &language->companions) ||
           extension_is_among(name, &language->binaries);
}

/* A library whose extension belongs to no language, such as a data table, applies to all. */
static bool is_library_for(const struct languages *languages, const struct language *language,
                           const char *name)
{
    bool has_language = false;
    for (size_t i = 0; !has_language && i < languages->count; i++)
        has_language = belongs_to(&languages->items[i], name);
    return !has_language || belongs_to(language, name);
}

/* Stores `file` at `*next` without copying its contents, and advances `*next`. */
static const struct source *append_borrowed(struct source **next, const struct problem_file *file)
{
    if (!file)
        return nullptr;
    **next = (struct source){file->name, file->bytes};
    return (*next)++;
}

bool build_specs_init(struct build_specs *specs, const struct problem *problem,
                      const struct languages *languages, const char *main, bool lenient,
                      struct error *error)
{
    const struct program_section *program = &problem->program;
    *specs = (struct build_specs){
        .languages = languages,
        .items = ALLOCATE(struct build_spec, languages->count),
        .files = ALLOCATE(struct source, languages->count * (2 + program->libraries.count)),
    };
    if (main)
        strings_add(&specs->main, main);
    struct source *next = specs->files;
    for (size_t i = 0; i < languages->count; i++) {
        const struct language *language = &languages->items[i];
        if (!is_allowed(program, language))
            continue;
        struct build_spec *spec = &specs->items[specs->count++];
        *spec = (struct build_spec){.language = language,
                                    .files = program->files,
                                    .main = main ? specs->main : program->main,
                                    .lenient = lenient};
        spec->driver = append_borrowed(&next, find_language_file(&program->drivers, language));
        spec->prelude = append_borrowed(&next, find_language_file(&program->preludes, language));
        spec->libraries = next;
        for (size_t k = 0; k < program->libraries.count; k++)
            if (is_library_for(languages, language, program->libraries.items[k].name))
                append_borrowed(&next, &program->libraries.items[k]);
        spec->library_count = (size_t)(next - spec->libraries);
    }
    const struct language *listed;
    for (size_t i = 0; i < program->languages.count; i++)
        if (!languages_find(languages, program->languages.items[i], &listed, error))
            return fail_within(error, "%s:%ld: languages", problem->path, program->languages_line);
    return check_files(problem, languages, &program->drivers, "driver", error) &&
           check_files(problem, languages, &program->preludes, "prelude", error);
}

void build_specs_release(struct build_specs *specs)
{
    free(specs->items);
    free(specs->files);
    strings_release(&specs->main);
    *specs = (struct build_specs){};
}

const struct build_spec *build_specs_find(const struct build_specs *specs,
                                          const struct language *language)
{
    for (size_t i = 0; i < specs->count; i++)
        if (specs->items[i].language == language)
            return &specs->items[i];
    return nullptr;
}

struct selection build_specs_select(const struct build_specs *specs,
                                    const struct language *requested, const struct sources *sources)
{
    if (requested)
        return select_entry(specs->languages, build_specs_find(specs, requested), 1, true, sources);
    return select_entry(specs->languages, specs->items, specs->count, false, sources);
}
