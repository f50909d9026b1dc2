/* The repositories of a GitHub Classroom assignment, as `gh classroom clone` lays them out:
 *
 *     SLUG-submissions/SLUG-USERNAME/ */
#include <string.h>

#include "class/layout/parsers.h"

#define PARENT_SUFFIX "-submissions"

bool parse_github_name(const struct entry_name *entry, struct origin *origin)
{
    const char *name = entry->name;
    if (!entry->is_directory || string_ends_with(name, PARENT_SUFFIX))
        return false;
    if (string_ends_with(entry->parent, PARENT_SUFFIX)) {
        size_t prefix = strlen(entry->parent) - strlen(PARENT_SUFFIX) + 1; /* "SLUG-" */
        if (strlen(name) > prefix && memcmp(name, entry->parent, prefix) == 0) {
            *origin = (struct origin){.student = string_copy(name + prefix)};
            return true;
        }
    }
    bool on_roster = entry->roster->columns.system == ROSTER_GITHUB &&
                     find_username(entry->roster, name, '-', strlen(name));
    if (!on_roster && !entry->layout_is_known)
        return false;
    *origin = (struct origin){.student = string_copy(name), .prefix_separator = '-'};
    return true;
}
