/* gradebook.csv: the roster with one column filled. An LMS imports only its own export format, so
 * all other bytes are preserved. */
#pragma once

#include "class/roster/roster.h"
#include "judge/grade/record.h"

#define GRADEBOOK_NAME "gradebook.csv"

struct gradebook_cell {
    struct short_string score; /* empty if there is no grade */
    bool is_absent;            /* the score is 0 only because nothing was submitted */
};

struct gradebook {
    const struct roster *roster;
    size_t column;
    char *new_heading; /* nullptr if the roster has the column already */
    double max_score;
    struct gradebook_cell *cells; /* for each entry of the roster */
    size_t cell_count;
};

/* Selects the column named `column` if that is not nullptr, else Moodle's "Grade", else a new one
 * named `problem_name`. Warns if its stated maximum differs from `max_score`. `roster` must come
 * from CSV and outlive the gradebook. Release even after failure. */
[[nodiscard]] bool gradebook_init(struct gradebook *gradebook, const struct roster *roster,
                                  const char *column, const char *problem_name, double max_score,
                                  struct error *error);
void gradebook_release(struct gradebook *gradebook);

const char *gradebook_get_heading(const struct gradebook *gradebook);

/* Ignores an `entry` that was added to the roster after gradebook_init. */
void gradebook_set(struct gradebook *gradebook, size_t entry,
                   const struct submission_record *record);
/* Appends the file's bytes. A student who submitted nothing keeps what the column already held,
 * such as "EX" for excused, with a warning. */
[[nodiscard]] bool gradebook_write(const struct gradebook *gradebook, struct text *bytes,
                                   struct error *error);
