/* One parser for each LMS layout. It extracts the student from the name of an entry in the
 * download. */
#pragma once

#include "class/roster/name_key.h"
#include "class/roster/roster.h"

struct entry_name {
    const char *name;
    bool is_directory;  /* false for an archive */
    const char *parent; /* the name of the directory that holds it */
    const struct roster *roster;
    bool layout_is_known; /* so a looser pattern is accepted */
};

/* The strings are owned, and all but `student` may be nullptr. */
struct origin {
    char *student;     /* a name or a user name */
    char *platform_id; /* the LMS's number for the student */
    char *attempt;     /* the submission time, as "2026-10-15 10:30:00" */
    char *file;        /* the original file name; nullptr for the student's directory */
    bool late;
    /* If set, `student` still starts with the assignment's name, followed by this character. */
    char prefix_separator;
};

/* Returns false, with `origin` unchanged, if the name does not match the layout. */
typedef bool layout_parser(const struct entry_name *entry, struct origin *origin);

layout_parser parse_canvas_name;
layout_parser parse_moodle_name;
layout_parser parse_blackboard_name;
layout_parser parse_brightspace_name;
layout_parser parse_github_name;

void origin_release(struct origin *origin);

/* For the parsers. */

/* Returns a copy of the bytes in [start, end). */
char *string_copy_range(const char *start, const char *end);
/* Returns the longest suffix of `text` that is a user name on the roster, or nullptr. The suffix
 * starts at offset 0 or after a `separator`, at an offset of at most `last_start`. */
const char *find_username(const struct roster *roster, const char *text, char separator,
                          size_t last_start);
