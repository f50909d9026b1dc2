/* Blackboard's "Assignment File Download", which may hold every attempt:
 *
 *     ASSIGNMENT_USERNAME_attempt_2026-10-15-10-30-00_main.py
 *     ASSIGNMENT_USERNAME_attempt_2026-10-15-10-30-00.txt      the receipt */
#include <string.h>
#include <time.h>

#include "class/layout/parsers.h"

bool parse_blackboard_name(const struct entry_name *entry, struct origin *origin)
{
    static const char marker[] = "_attempt_";
    const char *name = entry->name;
    for (const char *end = strstr(name, marker); end; end = strstr(end + 1, marker)) {
        struct tm time = {};
        const char *suffix = strptime(end + strlen(marker), "%Y-%m-%d-%H-%M-%S", &time);
        if (end == name || !suffix || (*suffix && *suffix != '_' && *suffix != '.'))
            continue;
        char attempt[32];
        strftime(attempt, sizeof attempt, "%F %T", &time);
        *origin = (struct origin){.student = string_copy_range(name, end),
                                  .prefix_separator = '_',
                                  .attempt = string_copy(attempt),
                                  .file = *suffix == '_' && suffix[1] ? string_copy(suffix + 1)
                                                                      : nullptr};
        return true;
    }
    return false;
}
