#include "judge/problem/problem.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/config.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/install_paths.h"
#include "common/text/choice.h"
#include "common/text/encoding.h"
#include "common/text/units.h"
#include "puzzle/config/rules_config.h"

static constexpr char file_name[] = "puzzle.yaml";

[[nodiscard]] static bool read_format(struct config_node root, struct error *error)
{
    struct config_node node = config_get_member(root, "format");
    long format = 0;
    if (!config_is_present(node))
        return fail_config(error, node, "problem.no-format",
                           "missing; start the file with 'format: %d'", PROBLEM_FORMAT);
    if (!config_read_number(node, 1, 1000000, &format, error))
        return false;
    return format <= PROBLEM_FORMAT ||
           fail_config(error, node, "problem.newer-format",
                       "this tilejudge reads format %d, not %ld; upgrade it", PROBLEM_FORMAT,
                       format);
}

[[nodiscard]] static bool read_overrides(struct problem_limits *limits,
                                         struct config_node languages, struct error *error)
{
    static const char *const keys[] = {"time", "memory", nullptr};
    if (config_is_present(languages) && !config_is_mapping(languages))
        return fail_config(error, languages, "problem.bad-language-limits",
                           "expected limits by language, as in java: {time: 2s}");
    limits->overrides = ALLOCATE(struct language_override, config_count_items(languages));
    for (size_t i = 0; i < config_count_items(languages); i++) {
        struct config_node entry = config_get_item(languages, i);
        struct language_override *override = &limits->overrides[limits->override_count++];
        override->language = string_copy(entry.key);
        override->line = entry.line;
        if (!config_expect_keys(entry, keys, error) ||
            !config_read_duration(config_get_member(entry, "time"), &override->time_ms, error) ||
            !config_read_size(config_get_member(entry, "memory"), &override->memory_bytes, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool read_limits(struct problem_limits *limits, struct config_node section,
                                      struct error *error)
{
    static const char *const keys[] = {"time", "memory", "output", "languages", nullptr};
    *limits = (struct problem_limits){
        .time_ms = 1000, .memory_bytes = 64 * MIB, .output_bytes = 64 * MIB};
    return config_expect_keys(section, keys, error) &&
           config_read_duration(config_get_member(section, "time"), &limits->time_ms, error) &&
           config_read_size(config_get_member(section, "memory"), &limits->memory_bytes, error) &&
           config_read_size(config_get_member(section, "output"), &limits->output_bytes, error) &&
           read_overrides(limits, config_get_member(section, "languages"), error);
}

[[nodiscard]] static bool read_sections(struct problem *problem, struct config_node root,
                                        struct error *error)
{
    static const char *const keys[] = {"format",  "generator", "title",  "board",
                                       "input",   "answer",    "limits", "compile",
                                       "program", "seed",      "groups", nullptr};
    static const char *const compile_keys[] = {"lenient", nullptr};
    struct config_node compile = config_get_member(root, "compile");
    const char *title = problem->name;
    /* A newer format may have unknown keys, so `format` is checked before them if it is present. */
    bool has_format = config_is_present(config_get_member(root, "format"));
    if ((has_format && !read_format(root, error)) || !config_expect_keys(root, keys, error) ||
        !read_format(root, error) ||
        !config_read_text(config_get_member(root, "title"), &title, error))
        return false;
    problem->title = string_copy(title);
    return rules_configure(&problem->rules, root, error) &&
           read_limits(&problem->limits, config_get_member(root, "limits"), error) &&
           config_expect_keys(compile, compile_keys, error) &&
           config_read_flag(config_get_member(compile, "lenient"), &problem->lenient, error) &&
           plan_configure(&problem->plan, &problem->rules, root, error) &&
           program_section_init(&problem->program, problem->directory, root, error);
}

/* Uses the real path, so that "." has a name too. */
static char *get_directory_name(const char *directory)
{
    CLEANUP(pointer_free) char *real = realpath(directory, nullptr);
    return path_copy_basename(real ? real : directory);
}

static struct digest hash_decoded(const char *bytes, size_t count)
{
    CLEANUP(text_release) struct text text = {};
    text_add_source(&text, encoding_get_default(), bytes, count);
    return hash_bytes(text_get_string(&text), text.length);
}

bool problem_parse(struct problem *problem, const char *directory, const char *bytes, size_t count,
                   struct error *error)
{
    *problem = (struct problem){
        .name = get_directory_name(directory),
        .directory = string_copy(directory),
        .path = path_join(directory, file_name),
        .source = hash_decoded(bytes, count),
    };
    rules_init(&problem->rules);
    struct config config;
    bool ok = config_parse(&config, problem->path, bytes, count, error);
    if (ok) {
        ok = read_sections(problem, config_get_root(&config), error);
        config_release(&config);
    }
    if (!ok)
        problem_release(problem);
    return ok;
}

[[nodiscard]] static bool load_directory(struct problem *problem, const char *directory,
                                         struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, file_name);
    CLEANUP(text_release) struct text contents = {};
    return file_read(path, CONFIG_MAX_BYTES, &contents, error) &&
           problem_parse(problem, directory, text_get_string(&contents), contents.length, error);
}

static bool is_problem_directory(const char *directory)
{
    CLEANUP(pointer_free) char *path = path_join(directory, file_name);
    return path_is_file(path);
}

[[nodiscard]] static char *find_bundle_directory(void)
{
    CLEANUP(pointer_free) char *base = get_executable_directory();
    char *found = nullptr;
    for (size_t i = 0; base && !found && bundled_problem_directories[i]; i++) {
        CLEANUP(pointer_free) char *path = path_join(base, bundled_problem_directories[i]);
        found = realpath(path, nullptr);
    }
    return found;
}

char *problem_find_bundled_directory(const char *name)
{
    CLEANUP(pointer_free) char *bundle = strchr(name, '/') ? nullptr : find_bundle_directory();
    CLEANUP(pointer_free) char *directory = bundle ? path_join(bundle, name) : nullptr;
    return directory && is_problem_directory(directory) ? TAKE_POINTER(directory) : nullptr;
}

bool problem_list_bundled(struct strings *names, struct error *error)
{
    CLEANUP(pointer_free) char *bundle = find_bundle_directory();
    if (!bundle)
        return fail(error, ERROR_INTERNAL, "problem.bundle-missing",
                    "the bundled problems are missing: expected %s, relative to the executable",
                    bundled_problem_directories[0]);
    CLEANUP(strings_release) struct strings entries = {};
    bool ok = directory_list(bundle, &entries, error);
    for (size_t i = 0; i < entries.count; i++) {
        CLEANUP(pointer_free) char *directory = path_join(bundle, entries.items[i]);
        if (is_problem_directory(directory))
            strings_add(names, entries.items[i]);
    }
    return ok;
}

[[nodiscard]] static bool fail_not_found(const char *name, struct error *error)
{
    CLEANUP(strings_release) struct strings names = {};
    const char *closest = nullptr;
    if (problem_list_bundled(&names, error) && names.count)
        closest = choice_find_closest((const char *const *)names.items, name);
    if (closest)
        return fail(error, ERROR_INPUT, "problem.misspelt", "no problem '%s'; did you mean '%s'?",
                    name, closest);
    return fail(
        error, ERROR_INPUT, "problem.not-found",
        "no problem '%s': give a directory that holds %s, or a name from 'tilejudge problems'",
        name, file_name);
}

[[nodiscard]] static char *find_directory(const char *name)
{
    if (*name && is_problem_directory(name))
        return string_copy(name);
    CLEANUP(pointer_free) char *base_name = path_copy_basename(name);
    if (string_equals(base_name, file_name) && path_is_file(name))
        return path_copy_dirname(name);
    char *bundled = problem_find_bundled_directory(name);
    /* A directory without puzzle.yaml is returned too, so that the error names the missing file. */
    return !bundled && path_is_directory(name) ? string_copy(name) : bundled;
}

bool problem_init(struct problem *problem, const char *name, struct error *error)
{
    *problem = (struct problem){};
    CLEANUP(pointer_free) char *directory = find_directory(name);
    return directory ? load_directory(problem, directory, error) : fail_not_found(name, error);
}

void problem_release(struct problem *problem)
{
    free(problem->name);
    free(problem->title);
    free(problem->directory);
    free(problem->path);
    rules_release(&problem->rules);
    for (size_t i = 0; i < problem->limits.override_count; i++)
        free(problem->limits.overrides[i].language);
    free(problem->limits.overrides);
    program_section_release(&problem->program);
    plan_release(&problem->plan);
    *problem = (struct problem){};
}

bool problem_find_group(const struct problem *problem, const char *name, size_t *group,
                        struct error *error)
{
    *group = NO_GROUP;
    return !name || plan_find_group(&problem->plan, name, group, error);
}

const struct rules *problem_find_group_rules(const struct problem *problem, const char *group_name,
                                             struct error *error)
{
    size_t group;
    return problem_find_group(problem, group_name, &group, error)
               ? problem_get_group_rules(problem, group)
               : nullptr;
}

bool problem_seed_is_public(const struct problem *problem)
{
    CLEANUP(strings_release) struct strings names = {};
    struct error ignored;
    (void)problem_list_bundled(&names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        CLEANUP(problem_release) struct problem bundled = {};
        CLEANUP(pointer_free) char *directory = problem_find_bundled_directory(names.items[i]);
        if (directory && load_directory(&bundled, directory, &ignored) &&
            string_equals(bundled.plan.seed, problem->plan.seed))
            return true;
    }
    return false;
}
