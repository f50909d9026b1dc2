/* Canvas's "Download Submissions":
 *
 *     NAME_[LATE_]USERID_FILEID_main.py      NAME is in lower case, and may hold '_'
 *     NAME_[LATE_]USERID_text.html           or link.html, for what was typed in
 *     [LATE_]anon_CODE_FILEID_main.py        with anonymous grading */
#include <string.h>
#include <strings.h>

#include "class/intake/extensions.h"
#include "class/layout/parsers.h"

#define LATE "LATE_"

static bool is_uuid(const char *text)
{
    for (const char *pattern = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"; *pattern; pattern++, text++)
        if (*pattern == '-' ? *text != '-' : !*text || !strchr(DIGITS "abcdef", *text))
            return false;
    return true;
}

/* Canvas renames a file that is uploaded again to main-1.py, and from the eighth time on to
 * main-UUID.py. That would break an import or an #include. */
static char *strip_upload_suffix(const char *name)
{
    constexpr int UUID_LENGTH = 36;
    size_t end = name_get_stem_length(name), start = end;
    if (end > UUID_LENGTH && is_uuid(name + end - UUID_LENGTH))
        start = end - UUID_LENGTH;
    else
        while (start > 0 && strchr(DIGITS, name[start - 1]))
            start--;
    if (start == end || start < 2 || name[start - 1] != '-')
        return string_copy(name);
    return string_printf("%.*s%s", (int)start - 1, name, name + end);
}

/* `suffix` is the text after the student's id. Returns the student's file name, or nullptr. */
static const char *find_file_name(const char *suffix)
{
    if (string_equals(suffix, "_text.html") || string_equals(suffix, "_link.html"))
        return suffix + 1;
    size_t digits = *suffix == '_' ? strspn(suffix + 1, DIGITS) : 0;
    return digits && suffix[1 + digits] == '_' && suffix[2 + digits] ? suffix + 2 + digits
                                                                     : nullptr;
}

static bool parse_anonymous(const char *name, struct origin *origin)
{
    bool late = string_starts_with(name, LATE);
    const char *student = name + (late ? strlen(LATE) : 0);
    if (!string_starts_with(student, "anon_"))
        return false;
    const char *end = strchrnul(student + strlen("anon_"), '_'), *file = find_file_name(end);
    if (file)
        *origin = (struct origin){.student = string_copy_range(student, end),
                                  .file = strip_upload_suffix(file),
                                  .late = late};
    return file != nullptr;
}

/* Parses `name`, assuming that NAME ends at the '_' at `end`. */
static bool parse_with_name_end(const char *name, const char *end, struct origin *origin)
{
    bool late = strncasecmp(end + 1, LATE, strlen(LATE)) == 0;
    const char *id = end + 1 + (late ? strlen(LATE) : 0), *id_end = id + strspn(id, DIGITS);
    const char *file = id_end > id && *id != '0' ? find_file_name(id_end) : nullptr;
    if (file)
        *origin = (struct origin){.student = string_copy_range(name, end),
                                  .platform_id = string_copy_range(id, id_end),
                                  .file = strip_upload_suffix(file),
                                  .late = late};
    return file != nullptr;
}

/* "team_1_4103_9004_a.py" has two parses. The one whose id is on the roster is preferred, else the
 * one with the shortest NAME, since students' file names often start with a number. */
bool parse_canvas_name(const struct entry_name *entry, struct origin *origin)
{
    const char *name = entry->name;
    if (entry->is_directory || parse_anonymous(name, origin))
        return !entry->is_directory;
    bool found = false;
    size_t max_name_length = strcspn(name, " ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    for (size_t end = 1; end < max_name_length; end++) {
        struct origin candidate;
        if (name[end] != '_' || !parse_with_name_end(name, name + end, &candidate))
            continue;
        bool on_roster = roster_is_entry(
            roster_look_up_exact(entry->roster, KEY_PLATFORM_ID, candidate.platform_id));
        if (found)
            origin_release(on_roster ? origin : &candidate);
        if (!found || on_roster)
            *origin = candidate;
        found = true;
        if (on_roster)
            break;
    }
    return found;
}
