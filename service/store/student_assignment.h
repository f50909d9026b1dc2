/* One student in one assignment: the attempts used, and any extension or adjusted score. */
#pragma once

#include "common/database/database.h"

struct student_key {
    const char *assignment;
    const char *student;
};

/* The SQL parameters $1 and $2. */
#define SQL_KEY(key) sql_text((key).assignment), sql_text((key).student)

/* All zero means no attempts, no extension and no adjustment. */
struct student_assignment {
    int64_t attempts_used; /* neither a judge error nor what staff submit costs one */
    int64_t bytes_used;    /* of all the files that the student has submitted */
    int64_t due_at;        /* 0 for the assignment's */
    int64_t extra_attempts;
    bool adjusted;
    bool replaces; /* `points` are the score; otherwise they are added to it */
    double points;
    char *reason;
};

[[nodiscard]] bool student_assignment_load(struct database *database, struct student_key key,
                                           struct student_assignment *student, struct error *error);
/* The same, and locks the row until the transaction ends. */
[[nodiscard]] bool student_assignment_lock(struct database *database, struct student_key key,
                                           struct student_assignment *student, struct error *error);
void student_assignment_release(struct student_assignment *student);

/* One `student` column: everyone with a submission, an extension or an adjustment. */
[[nodiscard]] bool assignment_list_students(struct database *database, const char *assignment,
                                            struct rows *rows, struct error *error);

[[nodiscard]] bool student_use_attempt(struct database *database, struct student_key key,
                                       size_t bytes, struct error *error);
/* Each stores only the corresponding fields of `student`. */
[[nodiscard]] bool student_store_extension(struct database *database, struct student_key key,
                                           const struct student_assignment *student,
                                           struct error *error);
[[nodiscard]] bool student_store_adjustment(struct database *database, struct student_key key,
                                            const struct student_assignment *student,
                                            struct error *error);
