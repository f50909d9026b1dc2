/* Moodle's "Download all submissions":
 *
 *     Full Name_NUMBER_assignsubmission_file/            or _file_/, or _onlinetext/
 *     Full Name_NUMBER_assignsubmission_file_main.py     when it is not asked for directories */
#include <string.h>

#include "class/layout/parsers.h"

bool parse_moodle_name(const struct entry_name *entry, struct origin *origin)
{
    static const char marker[] = "_assignsubmission_";
    const char *name = entry->name, *end = strstr(name, marker), *number = end;
    while (number && number > name && strchr(DIGITS, number[-1]))
        number--;
    if (number == end || number < name + 2 || number[-1] != '_')
        return false;
    const char *file = strchr(end + strlen(marker), '_');
    *origin = (struct origin){.student = string_copy_range(name, number - 1),
                              .platform_id = string_copy_range(number, end),
                              .file = file && file[1] ? string_copy(file + 1) : nullptr};
    return true;
}
