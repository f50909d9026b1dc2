#include "judge/language/definition/pattern.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "common/cleanup.h"

constexpr int CHUNK_BYTES = 512;
constexpr int CHUNK_OVERLAP = 64;
constexpr int GROUP_COUNT = 10;

struct pattern_search {
    regex_t regex;
    bool is_compiled;
    const struct text *text;
    size_t offset;
    size_t chunk_start;
    bool has_mismatch; /* some chunk did not match */
    char chunk[CHUNK_BYTES + 1];
    regmatch_t groups[GROUP_COUNT];
};

bool pattern_check(const char *pattern, struct error *error)
{
    regex_t regex;
    int code = regcomp(&regex, pattern, REG_EXTENDED);
    if (code == 0) {
        regfree(&regex);
        return true;
    }
    char description[128];
    regerror(code, &regex, description, sizeof description);
    return fail(error, ERROR_INPUT, "languages.bad-pattern", "not a regular expression: %s",
                description);
}

/* The search finds nothing if `pattern` is nullptr or `text` is empty. */
static void search_init(struct pattern_search *search, const char *pattern, const struct text *text)
{
    search->text = text;
    search->is_compiled =
        pattern && text->length && regcomp(&search->regex, pattern, REG_EXTENDED) == 0;
}

static void search_release(struct pattern_search *search)
{
    if (search->is_compiled)
        regfree(&search->regex);
}

/* Advances to the next chunk that matches. */
static bool search_next(struct pattern_search *search)
{
    const struct text *text = search->text;
    while (search->is_compiled && search->offset < text->length) {
        const char *start = text->data + search->offset;
        size_t count = text->length - search->offset;
        count = count < CHUNK_BYTES ? count : CHUNK_BYTES;
        const char *end = memchr(start, '\n', count);
        count = end ? (size_t)(end - start) : count;
        int flags = search->offset && start[-1] != '\n' ? REG_NOTBOL : 0;
        search->chunk_start = search->offset;
        search->offset += count == CHUNK_BYTES ? count - CHUNK_OVERLAP : count + 1;
        memcpy(search->chunk, start, count);
        search->chunk[count] = '\0';
        if (regexec(&search->regex, search->chunk, GROUP_COUNT, search->groups, flags) == 0)
            return true;
        search->has_mismatch = true;
    }
    return false;
}

bool pattern_matches(const char *pattern, const struct text *text)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    return search_next(&search);
}

void pattern_filter(const char *pattern, const struct text *text, struct text *lines)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    while (search_next(&search))
        text_printf(lines, "%s\n", search.chunk);
}

bool pattern_has_unmatched_line(const char *pattern, const struct text *text)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    while (search_next(&search) && !search.has_mismatch)
        continue;
    return search.is_compiled ? search.has_mismatch : text->length > 0;
}

size_t pattern_find_last_end(const char *pattern, const struct text *text)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    size_t end = 0;
    while (search_next(&search))
        end = search.chunk_start + (size_t)search.groups[0].rm_eo;
    return end;
}

static char *copy_group(const struct pattern_search *search, int number)
{
    regmatch_t group = search->groups[number];
    return group.rm_so < 0 ? string_copy("")
                           : string_printf("%.*s", (int)(group.rm_eo - group.rm_so),
                                           search->chunk + group.rm_so);
}

static bool group_is_name(const struct pattern_search *search, int number)
{
    regmatch_t group = search->groups[number];
    for (regoff_t offset = group.rm_so; offset < group.rm_eo; offset++)
        if (!isalnum((unsigned char)search->chunk[offset]) && search->chunk[offset] != '_')
            return false;
    return group.rm_so < group.rm_eo;
}

void pattern_find_names(const char *pattern, const struct text *text, size_t max,
                        struct strings *names)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    while (names->count < max && search_next(&search)) {
        int number = GROUP_COUNT - 1;
        while (number > 0 && !group_is_name(&search, number))
            number--;
        if (number > 0)
            strings_add_owned(names, copy_group(&search, number));
    }
}

bool pattern_find_groups(const char *pattern, const struct text *text, struct strings *groups)
{
    CLEANUP(search_release) struct pattern_search search = {};
    search_init(&search, pattern, text);
    bool found = search_next(&search);
    for (int number = 1; found && number < GROUP_COUNT; number++)
        strings_add_owned(groups, copy_group(&search, number));
    return found;
}
