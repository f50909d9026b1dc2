/* Which row of a roster is its header, and what each column holds. */
#pragma once

#include "common/csv.h"
#include "common/i18n/message.h"

enum column_role {
    COLUMN_NAME,
    COLUMN_FIRST,
    COLUMN_LAST,
    COLUMN_ID,
    COLUMN_USERNAME, /* or an email address */
    COLUMN_UNUSED,
};

/* As --roster-columns spells them, terminated by nullptr. */
extern const char *const column_role_names[];

/* The system that exported the roster, as detected from its header. */
enum roster_system {
    ROSTER_PLAIN,
    ROSTER_CANVAS,
    ROSTER_MOODLE,
    ROSTER_BRIGHTSPACE,
    ROSTER_GITHUB
};

constexpr int MAX_ROSTER_COLUMNS = 64; /* later columns are kept, but are never a name or an id */

struct roster_columns {
    enum column_role roles[MAX_ROSTER_COLUMNS];
    const struct csv_row *header; /* nullptr if there is none */
    size_t first_row;             /* the first one below the header */
    enum roster_system system;
};

/* `declared` is as --roster-columns takes it, or nullptr. The table must have a row. Warns of a row
 * that may be either a header or a student. `name` is for messages. */
[[nodiscard]] bool roster_columns_find(struct roster_columns *columns, const struct csv *csv,
                                       const char *declared, const char *name, struct error *error);

/* Appends the columns that are used, as --roster-columns would name them. */
void roster_columns_describe(const struct roster_columns *columns, struct text *text);

/* Returns the first column that equals `heading`, ignoring case, or -1. `header` may be nullptr. */
int column_find(const struct csv_row *header, const char *heading);
