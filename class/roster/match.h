/* Matches the name of an upload to a roster entry. */
#pragma once

#include "class/roster/roster.h"

/* From the weakest to the strongest. */
enum match_kind {
    MATCH_NONE,
    MATCH_NAME_AGAINST_ID, /* the name matches, but the roster has another id or user name */
    MATCH_ID_AGAINST_NAME, /* it has one student's id and another's name; the id decides */
    MATCH_PART_OF_NAME,
    MATCH_ID_WITHIN, /* as in "lab2_20260002" */
    MATCH_NAME,
    MATCH_ID,
    MATCH_PLATFORM_ID,
};

struct match {
    enum match_kind kind;
    size_t entry; /* with MATCH_NONE: ROSTER_NOT_FOUND or ROSTER_AMBIGUOUS */
};

/* For a name that a person chose, such as that of a file without its extension. */
struct match match_text(const struct roster *roster, const char *text);
/* For a user name that an LMS wrote. */
struct match match_username(const struct roster *roster, const char *username);
/* For a person's name that an LMS wrote, with that system's number or nullptr. */
struct match match_person(const struct roster *roster, const char *name, const char *platform_id);

/* Whether `name` matches the entry's name, possibly after a prefix such as a group's name. An entry
 * that has only an id matches every name. */
bool match_agrees_in_name(const struct roster *roster, size_t entry, const char *name);

/* For `matched_by`: "id", "name" or "part-of-name". nullptr for MATCH_NONE. */
const char *match_kind_to_string(enum match_kind kind);
