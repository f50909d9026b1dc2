#include "judge/problem/manifest.h"

#include <fnmatch.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/memory.h"
#include "common/string_map.h"

constexpr int MAX_DEPTH = 16; /* of directories */

/* The roles that a file named `name`, or the files beneath a directory of that name, can have. */
static unsigned get_roles(const char *name)
{
    if (string_equals(name, "submissions"))
        return MANIFEST_ACCEPTED | MANIFEST_REJECTED;
    if (fnmatch("submissions/accepted", name, FNM_LEADING_DIR) == 0)
        return MANIFEST_ACCEPTED;
    if (string_starts_with(name, "submissions/"))
        return MANIFEST_REJECTED;
    if (fnmatch("data", name, FNM_LEADING_DIR) == 0)
        return MANIFEST_DATA;
    if (string_starts_with(name, "statement.") && string_ends_with(name, ".md") &&
        !strchr(name, '/'))
        return MANIFEST_STATEMENT;
    return MANIFEST_DEFINITION;
}

struct listing {
    unsigned roles;
    struct strings *names;
};

[[nodiscard]] static bool add_entry(void *context, struct directory_entry *entry,
                                    struct error *error)
{
    const struct listing *listing = context;
    entry->skip = entry->name[0] == '.' || strstr(entry->name, "/.") ||
                  !(get_roles(entry->name) & listing->roles);
    if (entry->skip)
        return true;
    if (!entry->status)
        return false;
    if (S_ISREG(entry->status->st_mode))
        strings_add(listing->names, entry->name);
    return !S_ISDIR(entry->status->st_mode) || entry->depth <= MAX_DEPTH ||
           fail_at(error, entry->path, 0, "problem.too-deep", "directories nest more than %d deep",
                   MAX_DEPTH);
}

bool manifest_list(const char *directory, unsigned roles, struct strings *names,
                   struct error *error)
{
    return directory_walk(directory, WALK_FOLLOW_LINKS | WALK_VISIT_UNREADABLE, add_entry,
                          &(struct listing){roles, names}, error);
}

bool manifest_list_for_grading(const struct problem *problem, struct strings *names,
                               struct error *error)
{
    const struct program_section *program = &problem->program;
    const struct problem_files *lists[] = {&program->drivers, &program->preludes,
                                           &program->libraries};
    CLEANUP(strings_release) struct strings required = {};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            strings_add(&required, lists[list]->items[i].path);
    if (required.count > 0 &&
        !manifest_list(problem->directory, MANIFEST_ACCEPTED, &required, error))
        return false;
    strings_add(&required, "puzzle.yaml");
    for (size_t group = 0; group < problem->plan.group_count; group++)
        for (size_t i = 0; i < problem->plan.groups[group].file_count; i++)
            strings_add(&required, problem->plan.groups[group].files[i].name);

    CLEANUP(string_map_release) struct string_map listed = {};
    for (size_t i = 0; i < names->count; i++)
        string_map_add(&listed, names->items[i]);
    for (size_t i = 0; i < required.count; i++)
        if (string_map_add(&listed, required.items[i]))
            strings_add(names, required.items[i]);
    strings_sort(names);
    return true;
}
