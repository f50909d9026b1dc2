/* The file that --adjust names: a CSV of `student`, `reason`, and `score` or `change`. */
#pragma once

#include "class/roster/roster.h"
#include "judge/grade/record.h"

struct adjustment_row {
    char *student; /* an id or a full name */
    long line;
    struct adjustment adjustment;
};

/* All zero is no adjustments. */
struct adjustments {
    char *path;
    struct adjustment_row *rows;
    size_t count;
    const struct adjustment_row **row_of_entry; /* set by adjustments_match */
};

/* Release even after failure. */
[[nodiscard]] bool adjustments_load(struct adjustments *adjustments, const char *path,
                                    struct error *error);
/* The same from memory; `name` is for messages. */
[[nodiscard]] bool adjustments_parse(struct adjustments *adjustments, const char *name,
                                     const char *bytes, size_t count, struct error *error);
void adjustments_release(struct adjustments *adjustments);

/* Fails if a row matches no student or several, or if two rows match the same student. */
[[nodiscard]] bool adjustments_match(struct adjustments *adjustments, const struct roster *roster,
                                     struct error *error);
/* Returns the adjustment of roster entry `entry`, or nullptr. */
const struct adjustment *adjustments_find(const struct adjustments *adjustments, size_t entry);

/* Reads "12.5", "+5" or "-2,5", whatever the locale. A comma before three digits is refused, since
 * it may separate thousands. */
bool parse_points(const char *text, double *points);
