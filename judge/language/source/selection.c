/* Every source starts as a candidate for the entry file. Then each rule in turn narrows the
 * candidates to those that it prefers, unless it prefers none. */
#include "judge/language/source/selection.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "judge/language/source/source_names.h"
#include "judge/language/source/source_roles.h"

struct candidates {
    const struct sources *sources;
    const struct strings *patterns;    /* program.main */
    const struct source_roles **roles; /* for each source: its language's roles, or nullptr */
    bool *is_candidate;                /* for each source: whether it is still a candidate */
    bool *users;                       /* the files whose includes and imports count */
    const char *pattern;               /* for matches_pattern */
};

typedef bool preference(const struct candidates *candidates, size_t index);

static const struct source_role *get_file(const struct candidates *candidates, size_t index)
{
    return &candidates->roles[index]->files[index];
}

/* The first candidate from `start` on, or the number of sources. */
static size_t find_next_candidate(const struct candidates *candidates, size_t start)
{
    while (start < candidates->sources->count && !candidates->is_candidate[start])
        start++;
    return start;
}

static size_t count_candidates(const struct candidates *candidates, preference *prefers)
{
    size_t count = 0;
    for (size_t i = 0; i < candidates->sources->count; i++)
        count += candidates->is_candidate[i] && (!prefers || prefers(candidates, i));
    return count;
}

/* Returns whether any candidate was preferred. */
static bool narrow_candidates(struct candidates *candidates, preference *prefers)
{
    if (count_candidates(candidates, prefers) == 0)
        return false;
    for (size_t i = 0; i < candidates->sources->count; i++)
        candidates->is_candidate[i] = candidates->is_candidate[i] && prefers(candidates, i);
    return true;
}

static bool matches_pattern(const struct candidates *candidates, size_t index)
{
    return source_name_matches(candidates->sources->items[index].name, candidates->pattern);
}

static bool is_student_file(const struct candidates *candidates, size_t index)
{
    const struct source_role *file = get_file(candidates, index);
    return !file->is_editor_file && !file->copies_library;
}

static bool has_driver(const struct candidates *candidates, size_t index)
{
    return candidates->roles[index]->spec->driver != nullptr;
}

static bool is_not_test(const struct candidates *candidates, size_t index)
{
    return !get_file(candidates, index)->is_test;
}

/* With a driver, the entry file defines what the driver calls; otherwise it has a main function. */
static bool can_start(const struct candidates *candidates, size_t index)
{
    return has_driver(candidates, index)
               ? source_roles_serves_driver(candidates->roles[index], index)
               : get_file(candidates, index)->has_main;
}

static bool can_start_and_is_not_test(const struct candidates *candidates, size_t index)
{
    return can_start(candidates, index) && is_not_test(candidates, index);
}

static bool is_not_copy_of_driver(const struct candidates *candidates, size_t index)
{
    return !get_file(candidates, index)->copies_driver;
}

static bool is_source(const struct candidates *candidates, size_t index)
{
    return get_file(candidates, index)->role == ROLE_SOURCE;
}

static bool has_no_main(const struct candidates *candidates, size_t index)
{
    return !get_file(candidates, index)->has_main;
}

static bool is_running_main(const struct candidates *candidates, size_t index)
{
    const struct source_role *file = get_file(candidates, index);
    CLEANUP(pointer_free) char *stem = source_copy_stem(file->name);
    return !has_driver(candidates, index) && file->runs && strcasecmp(stem, "main") == 0;
}

static bool is_unused(const struct candidates *candidates, size_t index)
{
    return !source_roles_is_used(candidates->roles[index], index, candidates->users);
}

/* Whether the driver needs the same name from both files. */
static bool define_same_needed_name(const struct source_roles *roles, size_t first, size_t second)
{
    const struct strings *names = &roles->files[first].defines;
    for (size_t i = 0; i < names->count; i++)
        if (source_roles_driver_needs(roles, names->items[i]) &&
            lexer_words_contain(&roles->files[second].defines, names->items[i]))
            return true;
    return false;
}

/* Whether it matters which of two remaining candidates is taken. */
static bool is_ambiguous_pair(const struct candidates *candidates, size_t first, size_t second)
{
    const struct source_roles *roles = candidates->roles[first];
    if (!can_start(candidates, first))
        return has_driver(candidates, first) && !language_links_all_sources(roles->spec->language);
    if (roles != candidates->roles[second] || !has_driver(candidates, first))
        return true;
    return !language_links_all_sources(roles->spec->language) ||
           define_same_needed_name(roles, first, second);
}

static void apply_rules(struct candidates *candidates, bool by_name)
{
    size_t count = candidates->sources->count;
    narrow_candidates(candidates, is_student_file);
    for (size_t i = 0; i < count; i++)
        candidates->users[i] =
            !candidates->roles[i] || (is_student_file(candidates, i) && is_not_test(candidates, i));
    if (!narrow_candidates(candidates, can_start_and_is_not_test) &&
        !narrow_candidates(candidates, can_start)) {
        narrow_candidates(candidates, is_not_test);
        narrow_candidates(candidates, is_source);
        narrow_candidates(candidates, has_no_main);
    }
    narrow_candidates(candidates, is_not_copy_of_driver);
    narrow_candidates(candidates, is_source);
    if (by_name)
        narrow_candidates(candidates, is_running_main);
    /* The student's own client uses the same file as the driver does, so it does not count. */
    if (has_driver(candidates, find_next_candidate(candidates, 0)))
        memcpy(candidates->users, candidates->is_candidate,
               count * sizeof *candidates->is_candidate);
    narrow_candidates(candidates, is_unused);
}

/* Returns how many candidates are ambiguous with the first, and sets `competitor` to one of
 * them. */
static size_t count_competitors(const struct candidates *candidates, size_t *competitor)
{
    size_t first = find_next_candidate(candidates, 0), count = 0;
    for (size_t i = first + 1; i < candidates->sources->count; i++)
        if (candidates->is_candidate[i] && is_ambiguous_pair(candidates, first, i) && count++ == 0)
            *competitor = i;
    return count;
}

static void reset_candidates(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->sources->count; i++)
        candidates->is_candidate[i] = candidates->roles[i] != nullptr;
}

static char *join_with_commas(const struct strings *items)
{
    struct text text = {};
    for (size_t i = 0; i < items->count; i++)
        text_printf(&text, "%s%s", i ? ", " : "", items->items[i]);
    return text_take(&text);
}

/* A lone source needs no particular name, since course sites and teachers rename such files. */
[[nodiscard]] static bool apply_patterns(struct candidates *candidates, struct error *error)
{
    const struct strings *patterns = candidates->patterns;
    if (patterns->count == 0 || count_candidates(candidates, nullptr) == 1)
        return true;
    for (size_t i = 0; i < patterns->count; i++) {
        candidates->pattern = patterns->items[i];
        if (narrow_candidates(candidates, matches_pattern))
            return true;
    }
    CLEANUP(pointer_free) char *pattern_list = join_with_commas(patterns);
    return fail(error, ERROR_STUDENT, "entry.no-main-file",
                "No file has the name that the assignment asks for: %.300s", pattern_list);
}

static struct selection choose_entry(struct candidates *candidates)
{
    struct selection selection = {};
    size_t competitor = 0;
    reset_candidates(candidates);
    apply_rules(candidates, false);
    selection.competitor_count = count_competitors(candidates, &competitor);

    reset_candidates(candidates);
    if (!apply_patterns(candidates, &selection.error))
        return selection;
    apply_rules(candidates, true);
    size_t first = find_next_candidate(candidates, 0);
    if (count_competitors(candidates, &competitor) == 0) {
        selection.outcome = SELECTED_PROGRAM;
        selection.language = candidates->roles[first]->spec->language;
        selection.entry = first;
        return selection;
    }
    selection.outcome = SELECTED_SEVERAL_PROGRAMS;
    const struct source *files = candidates->sources->items;
    if (candidates->roles[first] == candidates->roles[competitor])
        fail(&selection.error, ERROR_STUDENT, "entry.two-programs",
             "%.200s and %.200s are separate programs. Hand in one of them, or ask for one "
             "to be chosen with --main.",
             files[first].name, files[competitor].name);
    else
        fail(&selection.error, ERROR_STUDENT, "entry.two-languages",
             "%.200s and %.200s are programs in different languages. Hand in one of them, "
             "or ask for one to be chosen with --main.",
             files[first].name, files[competitor].name);
    return selection;
}

struct allowed_languages {
    const struct languages *all;
    const struct build_spec *specs;
    size_t count;
    bool is_explicit;
};

/* Returns the spec of the allowed language of `name`, or nullptr. A driver that includes the
 * student's file can also include a header. */
static const struct build_spec *find_spec(const struct allowed_languages *allowed, const char *name)
{
    if (allowed->is_explicit)
        return allowed->specs;
    const struct language *default_language = languages_find_default(allowed->all, name);
    const struct build_spec *found = nullptr;
    for (const struct build_spec *spec = allowed->specs; spec < allowed->specs + allowed->count;
         spec++) {
        const struct language *language = spec->language;
        bool fits =
            extension_is_among(name, &language->extensions) ||
            (spec->driver && language->one_unit && extension_is_among(name, &language->companions));
        if (fits && (!found || language == default_language))
            found = spec;
    }
    return found;
}

static void explain_extensions(const struct allowed_languages *allowed,
                               const struct sources *sources, struct error *error)
{
    CLEANUP(strings_release) struct strings extensions = {};
    for (size_t i = 0; i < allowed->count; i++) {
        const char *extension = allowed->specs[i].language->extensions.items[0];
        if (!strings_contain(&extensions, extension))
            strings_add(&extensions, extension);
    }
    const struct source *foreign = nullptr;
    for (size_t i = 0; !foreign && i < sources->count; i++)
        if (languages_find_default(allowed->all, sources->items[i].name))
            foreign = &sources->items[i];
    CLEANUP(pointer_free) char *known = join_with_commas(&extensions);
    if (foreign)
        fail(error, ERROR_STUDENT, "entry.language-not-allowed",
             "%.200s is in %.60s, which the assignment does not allow. It asks for files "
             "that end in: %.200s",
             foreign->name, languages_find_default(allowed->all, foreign->name)->title, known);
    else if (sources->count == 1)
        fail(error, ERROR_STUDENT, "entry.not-a-source",
             "%.200s is not a source file: its name should end in one of %.200s",
             sources->items[0].name, known);
    else
        fail(error, ERROR_STUDENT, "entry.no-source",
             "There is no source file: no name ends in one of %.200s", known);
}

static void explain_no_candidate(const struct allowed_languages *allowed,
                                 const struct sources *sources, struct error *error)
{
    const struct strings *patterns = &allowed->specs->files;
    const struct build_spec *spec = allowed->is_explicit ? allowed->specs : nullptr;
    bool has_match = patterns->count == 0;
    for (size_t i = 0; i < sources->count; i++) {
        const char *name = sources->items[i].name;
        if (patterns->count && !source_name_matches_any(name, patterns))
            continue;
        has_match = true;
        spec = spec ? spec : find_spec(allowed, name);
    }
    CLEANUP(pointer_free) char *pattern_list = join_with_commas(patterns);
    if (!has_match)
        fail(error, ERROR_STUDENT, "entry.no-wanted-file",
             "None of the files that the assignment asks for is there: %.300s", pattern_list);
    else if (spec)
        fail(error, ERROR_STUDENT, "entry.empty",
             "There is no %.60s source file with anything in it.", spec->language->title);
    else
        explain_extensions(allowed, sources, error);
}

struct selection select_entry(const struct languages *languages, const struct build_spec specs[],
                              size_t count, bool named, const struct sources *sources)
{
    struct allowed_languages allowed = {languages, specs, count, named};
    struct source_roles *roles = ALLOCATE(struct source_roles, count);
    struct candidates candidates = {
        .sources = sources,
        .patterns = &specs->main,
        .roles = ALLOCATE(const struct source_roles *, sources->count),
        .is_candidate = ALLOCATE(bool, sources->count),
        .users = ALLOCATE(bool, sources->count),
    };
    bool has_candidate = false;
    for (size_t i = 0; i < sources->count; i++) {
        const struct build_spec *spec = find_spec(&allowed, sources->items[i].name);
        struct source_roles *spec_roles = spec ? &roles[spec - specs] : nullptr;
        if (spec_roles && !spec_roles->files)
            source_roles_init(spec_roles, spec, sources);
        enum file_role role =
            spec_roles && !spec_roles->files[i].is_blank ? spec_roles->files[i].role : ROLE_NONE;
        if (role == ROLE_SOURCE ||
            (role == ROLE_COMPANION && spec->driver && spec->language->one_unit)) {
            candidates.roles[i] = spec_roles;
            has_candidate = true;
        }
    }
    struct selection selection = {};
    if (has_candidate)
        selection = choose_entry(&candidates);
    else
        explain_no_candidate(&allowed, sources, &selection.error);
    for (size_t i = 0; i < count; i++)
        source_roles_release(&roles[i]);
    free(roles);
    free(candidates.roles);
    free(candidates.is_candidate);
    free(candidates.users);
    return selection;
}

struct selection select_program(const struct languages *languages, const struct language *named,
                                const struct sources *sources)
{
    size_t count = named ? 1 : languages->count;
    CLEANUP(pointer_free) struct build_spec *specs = ALLOCATE(struct build_spec, count);
    for (size_t i = 0; i < count; i++)
        specs[i].language = named ? named : &languages->items[i];
    struct selection selection = select_entry(languages, specs, count, named != nullptr, sources);
    return selection;
}
