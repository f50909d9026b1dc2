#include "judge/problem/program_section.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

constexpr int MAX_LIST_ITEMS = 100;
constexpr int MAX_PATTERN_BYTES = 200;

/* A single value stands for a list of one. */
static size_t count_items(struct config_node list)
{
    if (config_is_list(list))
        return config_count_items(list);
    return config_is_present(list) && !config_is_null(list);
}

static struct config_node get_item(struct config_node list, size_t index)
{
    return config_is_list(list) ? config_get_item(list, index) : list;
}

[[nodiscard]] static bool read_strings(struct strings *strings, struct config_node list,
                                       struct error *error)
{
    if (config_is_list(list) && count_items(list) == 0)
        return fail_config(error, list, "program.empty-list",
                           "an empty list allows nothing; leave the key out");
    if (count_items(list) > MAX_LIST_ITEMS)
        return fail_config(error, list, "program.too-many-items", "there may be at most %d",
                           MAX_LIST_ITEMS);
    for (size_t i = 0; i < count_items(list); i++) {
        const char *string = "";
        if (!config_read_text(get_item(list, i), &string, error))
            return false;
        if (!*string || strlen(string) > MAX_PATTERN_BYTES)
            return fail_config(error, get_item(list, i), "program.bad-item-length",
                               "each needs 1 to %d characters", MAX_PATTERN_BYTES);
        strings_add(strings, string);
    }
    return true;
}

[[nodiscard]] static bool read_patterns(struct strings *patterns, struct config_node list,
                                        struct error *error)
{
    if (!read_strings(patterns, list, error))
        return false;
    for (size_t i = 0; i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        if (pattern[0] == '/' || string_starts_with(pattern, "../") || strstr(pattern, "/../"))
            return fail_config(error, get_item(list, i), "program.pattern-escapes",
                               "'%s' leaves the submission; give a name such as solver.py",
                               pattern);
    }
    return true;
}

[[nodiscard]] static bool read_libraries(struct problem_files *libraries, const char *directory,
                                         struct config_node list, struct error *error)
{
    for (size_t i = 0; i < count_items(list); i++)
        if (!problem_files_read_path(libraries, directory, get_item(list, i), nullptr, error))
            return false;
    return true;
}

static struct digest compute_digest(const struct program_section *program)
{
    struct hash hash;
    hash_init(&hash);
    const struct strings *lists[] = {&program->languages, &program->files, &program->main};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        hash_add_number(&hash, (int64_t)lists[i]->count);
        for (size_t k = 0; k < lists[i]->count; k++)
            hash_add_string(&hash, lists[i]->items[k]);
    }
    problem_files_hash(&hash, &program->drivers);
    problem_files_hash(&hash, &program->preludes);
    problem_files_hash(&hash, &program->libraries);
    call_hash(&hash, &program->call);
    for (size_t i = 0; i < program->group_count; i++)
        call_hash(&hash, &program->group_calls[i]);
    return hash_finish(&hash);
}

bool program_section_init(struct program_section *program, const char *directory,
                          struct config_node root, struct error *error)
{
    static const char *const keys[] = {"languages",  "files",       "main",      "driver",
                                       "prelude",    "libraries",   "arguments", "stdin",
                                       "input_file", "output_file", nullptr};
    struct config_node section = config_get_member(root, "program");
    struct config_node languages = config_get_member(section, "languages");
    *program = (struct program_section){.languages_line = languages.line};
    if (!config_expect_keys(section, keys, error) ||
        !read_strings(&program->languages, languages, error) ||
        !read_patterns(&program->files, config_get_member(section, "files"), error) ||
        !read_patterns(&program->main, config_get_member(section, "main"), error) ||
        !problem_files_read_by_language(&program->drivers, directory,
                                        config_get_member(section, "driver"), error) ||
        !problem_files_read_by_language(&program->preludes, directory,
                                        config_get_member(section, "prelude"), error) ||
        !read_libraries(&program->libraries, directory, config_get_member(section, "libraries"),
                        error) ||
        !call_init(&program->call, &(struct call){}, section, error))
        return false;
    struct config_node groups = config_get_member(root, "groups");
    program->group_count = config_count_items(groups);
    program->group_calls = ALLOCATE(struct call, program->group_count);
    for (size_t i = 0; i < program->group_count; i++)
        if (!call_init(&program->group_calls[i], &program->call, config_get_item(groups, i), error))
            return false;
    program->digest = compute_digest(program);
    return true;
}

void program_section_release(struct program_section *program)
{
    strings_release(&program->languages);
    strings_release(&program->files);
    strings_release(&program->main);
    problem_files_release(&program->drivers);
    problem_files_release(&program->preludes);
    problem_files_release(&program->libraries);
    call_release(&program->call);
    for (size_t i = 0; i < program->group_count; i++)
        call_release(&program->group_calls[i]);
    free(program->group_calls);
    *program = (struct program_section){};
}

const struct call *program_section_get_call(const struct program_section *program, size_t group)
{
    return group < program->group_count ? &program->group_calls[group] : &program->call;
}

const char *program_section_find_special_key(const struct program_section *program)
{
    if (program->drivers.count)
        return "driver";
    if (program->preludes.count)
        return "prelude";
    if (program->libraries.count)
        return "libraries";
    for (size_t group = 0; group <= program->group_count; group++) {
        const struct call *call = program_section_get_call(program, group);
        if (call->arguments.count)
            return "arguments";
        if (call->standard_input || call->input_file || call->output_file)
            return call->standard_input ? "stdin" : call->input_file ? "input_file" : "output_file";
    }
    return nullptr;
}
