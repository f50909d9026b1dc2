/* The teacher's list of students, and looking them up by id or name. */
#pragma once

#include <stdint.h>

#include "class/roster/columns.h"
#include "common/string_map.h"

struct roster_entry {
    char *name;
    char *id;                    /* may be nullptr */
    bool late;                   /* according to a Moodle worksheet */
    bool has_participant_number; /* Moodle's */
    bool has_username;           /* other than an email address */
};

/* All zero is the empty roster. */
struct roster {
    struct roster_entry *entries;
    size_t count;
    size_t capacity;
    struct string_map index; /* from each key to its entry, or to ROSTER_AMBIGUOUS */

    /* The remaining fields are set only for a roster from CSV. */
    struct csv csv;
    struct roster_columns columns;
    size_t *entry_of_row; /* ROSTER_NOT_FOUND for a row that is no student */
    bool has_late_status;
};

/* A lookup returns an entry's index, or one of these values. */
constexpr size_t ROSTER_AMBIGUOUS = SIZE_MAX - 1;
constexpr size_t ROSTER_NOT_FOUND = SIZE_MAX;

static inline bool roster_is_entry(size_t found)
{
    return found < ROSTER_AMBIGUOUS;
}

/* `columns` is as --roster-columns takes it, or nullptr. Release even after failure. */
[[nodiscard]] bool roster_load(struct roster *roster, const char *path, const char *columns,
                               struct error *error);
/* The same from memory; `name` and `encoding` are as for csv_parse. */
[[nodiscard]] bool roster_parse(struct roster *roster, const char *name, const char *bytes,
                                size_t count, const char *encoding, const char *columns,
                                struct error *error);
void roster_release(struct roster *roster);

/* Canvas's row "Points Possible", or nullptr. */
const struct csv_row *roster_find_points_row(const struct roster *roster);

enum roster_key {
    KEY_PLATFORM_ID, /* the number that Canvas or Moodle puts in file names */
    KEY_USERNAME,
    KEY_ID, /* every id and user name */
    KEY_NAME,
    KEY_REORDERED_NAME,
};

/* Adds a student, and returns the new entry. `id` may be nullptr. */
size_t roster_add(struct roster *roster, const char *name, const char *id);
/* Indexes `entry` under `text` too. */
void roster_add_key(struct roster *roster, size_t entry, enum roster_key kind, const char *text);

/* By name_to_exact_key alone. */
size_t roster_look_up_exact(const struct roster *roster, enum roster_key kind, const char *text);
/* For a key that name_to_folded_key gave. */
size_t roster_look_up_folded(const struct roster *roster, enum roster_key kind, const char *key);
/* Tries the exact key, then the folded key. */
size_t roster_look_up(const struct roster *roster, enum roster_key kind, const char *text);
/* By the full name: in the given word order, else in any order. */
size_t roster_find_name(const struct roster *roster, const char *name);
/* By an id or a user name, else by the full name. */
size_t roster_find(const struct roster *roster, const char *text);

/* Combines the results of two look-ups: two different entries make ROSTER_AMBIGUOUS. */
size_t roster_combine_matches(size_t a, size_t b);
