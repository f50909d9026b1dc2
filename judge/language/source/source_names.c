#include "judge/language/source/source_names.h"

#include <fnmatch.h>
#include <string.h>

#include "common/memory.h"
#include "common/text/text.h"

char *source_copy_stem(const char *name)
{
    const char *base = basename(name), *dot = strrchr(base, '.');
    return string_printf("%.*s", (int)(dot && dot > base ? (size_t)(dot - base) : strlen(base)),
                         base);
}

static bool matches_path_suffix(const char *name, const char *pattern, int flags)
{
    for (const char *suffix = name;; suffix++) {
        if (fnmatch(pattern, suffix, FNM_PATHNAME | FNM_EXTMATCH | flags) == 0)
            return true;
        if (!(suffix = strchr(suffix, '/')))
            return false;
    }
}

bool source_name_matches(const char *name, const char *pattern)
{
    return matches_path_suffix(name, pattern + (string_starts_with(pattern, "./") ? 2 : 0),
                               FNM_CASEFOLD);
}

bool source_name_matches_any(const char *name, const struct strings *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (source_name_matches(name, patterns->items[i]))
            return true;
    return false;
}

bool source_name_is_test(const char *name)
{
    /* "test" must start a word, so that shortest.py and contest.cpp are not tests. */
    static const char *const patterns[] = {"[Tt]est*",   "*[-_. ][Tt]est*", "*[a-z0-9]Test*",
                                           "*unittest*", "conftest.py",     "*.spec.*",
                                           "__tests__"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (matches_path_suffix(name, patterns[i], FNM_LEADING_DIR))
            return true;
    return false;
}

bool source_name_is_editor_file(const char *name)
{
    static const char *const patterns[] = {"tempCodeRunnerFile.*", "*-checkpoint.*", "~*",
                                           "flycheck_*", "*_flymake.*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (source_name_matches(basename(name), patterns[i]))
            return true;
    return false;
}
