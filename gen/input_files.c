#include "gen/input_files.h"

#include <fnmatch.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/files.h"
#include "common/fs/within_directory.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/units.h"

constexpr size_t MAX_FILE_BYTES = 256 * MIB;

static int compare_test_names(const void *a, const void *b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

void sort_test_names(struct strings *names)
{
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_test_names);
}

size_t get_stem_length(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
}

bool is_answer_to(const char *name, const char *input)
{
    size_t stem = get_stem_length(input);
    return strncmp(name, input, stem) == 0 &&
           (strcasecmp(name + stem, ".ans") == 0 || strcasecmp(name + stem, ".out") == 0);
}

/* `files` is one pattern or a list of them. */
static size_t count_patterns(struct config_node patterns)
{
    return config_is_list(patterns) ? config_count_items(patterns) : config_is_present(patterns);
}

[[nodiscard]] static bool read_pattern(struct config_node patterns, size_t index,
                                       const char **pattern, struct error *error)
{
    *pattern = "";
    if (!config_read_text(config_is_list(patterns) ? config_get_item(patterns, index) : patterns,
                          pattern, error))
        return false;
    while (string_starts_with(*pattern, "./"))
        *pattern += 2;
    return true;
}

static bool matches_pattern(const char *pattern, const char *name)
{
    return fnmatch(pattern, name, FNM_PATHNAME | FNM_PERIOD) == 0;
}

struct file_search {
    const char *pattern;
    int depth; /* of the files that the pattern can match */
    struct strings *found;
};

[[nodiscard]] static bool collect_match(void *context, struct directory_entry *entry,
                                        struct error *)
{
    struct file_search *search = context;
    entry->skip = entry->depth >= search->depth;
    if (entry->status && !S_ISDIR(entry->status->st_mode) &&
        matches_pattern(search->pattern, entry->name))
        strings_add(search->found, entry->name);
    return true;
}

/* A pattern that ends in a star also matches the answers that lie beside the inputs. */
static bool is_answer_to_one_of(const char *name, const struct strings *found)
{
    CLEANUP(pointer_free) char *input = string_printf("%.*s.in", (int)get_stem_length(name), name);
    return is_answer_to(name, input) && strings_contain(found, input);
}

[[nodiscard]] static bool add_matches(const char *directory, const char *pattern,
                                      struct strings *names, struct error *error)
{
    CLEANUP(strings_release) struct strings found = {}, inputs = {};
    struct file_search search = {.pattern = pattern, .depth = 1, .found = &found};
    for (const char *cursor = pattern; *cursor; cursor++)
        search.depth += *cursor == '/';
    if (!directory_walk(directory, 0, collect_match, &search, error))
        return false;
    for (size_t i = 0; i < found.count; i++)
        if (!is_answer_to_one_of(found.items[i], &found))
            strings_add(&inputs, found.items[i]);
    if (inputs.count == 0)
        return fail(error, ERROR_INPUT, "group.no-matching-file",
                    "no file in the problem's directory matches '%.100s'", pattern);
    if (inputs.count > MAX_GROUP_TESTS)
        return fail(error, ERROR_INPUT, "group.pattern-too-many-files",
                    "'%.100s' matches %zu files; a group has at most %d", pattern, inputs.count,
                    MAX_GROUP_TESTS);
    sort_test_names(&inputs);
    for (size_t i = 0; i < inputs.count; i++)
        if (!strings_contain(names, inputs.items[i]))
            strings_add(names, inputs.items[i]);
    return true;
}

[[nodiscard]] static bool add_file(struct group *group, const struct rules *rules,
                                   const char *directory, const char *name, struct error *error)
{
    struct input_file *file = &group->files[group->file_count++];
    *file = (struct input_file){.name = string_copy(name), .path = path_join(directory, name)};
    CLEANUP(text_release) struct text bytes = {}, text = {};
    CLEANUP(case_list_release) struct case_list cases = {};
    if (!file_read_within(directory, name, MAX_FILE_BYTES, &bytes, error) ||
        !text_add_decoded(&text, encoding_get_default(), file->path, text_get_string(&bytes),
                          bytes.length, error) ||
        !cases_read(rules, READ_LENIENT, file->path, text_get_string(&text), text.length, &cases,
                    error))
        return false;
    for (size_t i = 0; i < cases.count; i++)
        case_list_add(&group->boards, &cases.items[i].start, &cases.items[i].goal,
                      cases.items[i].line);
    file->case_count = cases.count;
    file->digest = hash_bytes(text_get_string(&text), text.length);
    group->tests = (long)group->file_count;
    group->cases = MAX(group->cases, (long)cases.count);
    return true;
}

bool input_files_read(struct group *group, const struct rules *rules, struct config_node patterns,
                      struct error *error)
{
    CLEANUP(pointer_free) char *directory = path_copy_dirname(patterns.config->name);
    CLEANUP(strings_release) struct strings names = {};
    if (count_patterns(patterns) == 0)
        return fail_config(error, patterns, "group.empty-list", "the list is empty");
    for (size_t i = 0; i < count_patterns(patterns); i++) {
        const char *pattern;
        if (!read_pattern(patterns, i, &pattern, error))
            return false;
        if (!add_matches(directory, pattern, &names, error))
            return fail_within_config(error, patterns);
    }
    if (names.count > MAX_GROUP_TESTS)
        return fail_config(error, patterns, "group.too-many-files",
                           "these are %zu files; a group has at most %d", names.count,
                           MAX_GROUP_TESTS);
    group->files = ALLOCATE(struct input_file, names.count);
    for (size_t i = 0; i < names.count; i++)
        if (!add_file(group, rules, directory, names.items[i], error))
            return false;
    return true;
}

bool input_files_check_patterns(const struct plan *plan, struct config_node patterns,
                                struct error *error)
{
    for (size_t i = 0; i < count_patterns(patterns); i++) {
        const char *pattern;
        if (!read_pattern(patterns, i, &pattern, error))
            return false;
        for (size_t group = 0; group < plan->group_count; group++) {
            const char *name = plan->groups[group].name;
            CLEANUP(pointer_free) char *built = string_printf("data/%s/001.in", name);
            if (matches_pattern(pattern, built))
                return fail_config(error, patterns, "group.pattern-matches-build",
                                   "'%.100s' would match %s, which 'tilejudge build' writes; move "
                                   "the files, or rename the group '%s'",
                                   pattern, built, name);
        }
    }
    return true;
}
