/* Brightspace's download of an assignment's directory, with an entry for each upload:
 *
 *     USERID-ASSIGNMENTID - Full Name - Oct 15, 2026 1030 AM/
 *     USERID-ASSIGNMENTID - Full Name - Oct 15, 2026 1030 AM - main.py */
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

#include "class/layout/parsers.h"
#include "common/memory.h"

#define DASH " - "

/* Returns nullptr for another date format or language. The time has no colon: "930 AM" is 9:30. */
static char *parse_timestamp(const char *text)
{
    static const char *const date_formats[] = {"%b %d, %Y ", "%d %b, %Y ", "%d %b %Y "};
    struct tm time = {};
    const char *time_of_day = nullptr;
    for (size_t i = 0; !time_of_day && i < COUNT_OF(date_formats); i++)
        time_of_day = strptime(text, date_formats[i], &time);
    size_t digits = time_of_day ? strspn(time_of_day, DIGITS) : 0;
    if (digits != 3 && digits != 4)
        return nullptr;
    int number = (int)strtol(time_of_day, nullptr, 10), hour = number / 100;
    const char *meridiem =
        time_of_day + digits + strspn(time_of_day + digits, " \xe2\x80\xaf"); /* or U+202F */
    if (strncasecmp(meridiem, "AM", 2) == 0 || strncasecmp(meridiem, "PM", 2) == 0)
        hour = hour % 12 + (strncasecmp(meridiem, "PM", 2) == 0 ? 12 : 0);
    return string_printf("%04d-%02d-%02d %02d:%02d:00", time.tm_year + 1900, time.tm_mon + 1,
                         time.tm_mday, hour, number % 100);
}

bool parse_brightspace_name(const struct entry_name *entry, struct origin *origin)
{
    const char *name = entry->name, *id_end = name + strspn(name, DIGITS);
    size_t digits = id_end > name && *id_end == '-' ? strspn(id_end + 1, DIGITS) : 0;
    if (digits == 0 || !string_starts_with(id_end + 1 + digits, DASH))
        return false;
    const char *student = id_end + 1 + digits + strlen(DASH), *end = strstr(student, DASH);
    if (!end || end == student)
        return false;
    const char *file = entry->is_directory ? nullptr : strstr(end + 1, DASH);
    char *attempt = parse_timestamp(end + strlen(DASH));
    if (!attempt && !entry->layout_is_known)
        return false;
    *origin = (struct origin){
        .student = string_copy_range(student, end),
        .platform_id = string_copy_range(name, id_end),
        .attempt = attempt,
        .file = file && file[strlen(DASH)] ? string_copy(file + strlen(DASH)) : nullptr,
    };
    return true;
}
