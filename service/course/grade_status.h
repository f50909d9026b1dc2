/* One student's grade in one assignment. Scores are stored without penalties, which are computed on
 * each read, so a changed deadline applies to previous submissions too. */
#pragma once

#include "service/course/course.h"
#include "service/store/submissions.h"

/* The assignment's limits with the student's extension. 0 is no limit. */
struct student_limits {
    int64_t due_at;
    int64_t closes_at;
    int64_t attempts;
};

struct student_limits assignment_get_limits(const struct assignment *assignment,
                                            const struct student_assignment *student);

struct grade_status {
    const struct assignment *assignment;
    struct student_assignment student;
    struct student_limits limits;
    const struct stored_submission *counted; /* nullptr while none has a result */
    struct submission_list candidates;
};

[[nodiscard]] bool grade_status_init(struct grade_status *status, struct database *database,
                                     const struct assignment *assignment, const char *student,
                                     struct error *error);
void grade_status_release(struct grade_status *status);

/* Rounds up to whole days. A submission by staff is never late. */
int64_t grade_status_count_days_late(const struct grade_status *status,
                                     const struct stored_submission *submission);
/* Applies the late penalty to `record`, and the adjustment if `submission` is the counted one or
 * none has a result. `submission` is nullptr if the student has submitted nothing. */
void grade_status_apply(const struct grade_status *status,
                        const struct stored_submission *submission,
                        struct submission_record *record);
/* The score that grade_status_apply would leave. */
double grade_status_get_score(const struct grade_status *status,
                              const struct stored_submission *submission);
