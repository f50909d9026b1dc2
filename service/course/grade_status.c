#include "service/course/grade_status.h"

#include <math.h>

#include "common/cleanup.h"
#include "judge/grade/score_changes.h"
#include "service/course/dates.h"

/* An extension only postpones an existing deadline. */
static int64_t extend_deadline(int64_t deadline, int64_t extension)
{
    return deadline && extension > deadline ? extension : deadline;
}

struct student_limits assignment_get_limits(const struct assignment *assignment,
                                            const struct student_assignment *student)
{
    return (struct student_limits){
        .due_at = extend_deadline(assignment->due_at, student->due_at),
        .closes_at = extend_deadline(assignment->closes_at, student->due_at),
        .attempts = assignment->attempts ? assignment->attempts + student->extra_attempts : 0,
    };
}

int64_t grade_status_count_days_late(const struct grade_status *status,
                                     const struct stored_submission *submission)
{
    int64_t due_at = status->limits.due_at, late_ms = submission->submitted_at - due_at;
    return !due_at || submission->staff || late_ms <= 0 ? 0 : (late_ms + DAY_MS - 1) / DAY_MS;
}

void grade_status_apply(const struct grade_status *status,
                        const struct stored_submission *submission,
                        struct submission_record *record)
{
    int64_t days = submission ? grade_status_count_days_late(status, submission) : 0;
    if (days > 0) {
        record->late = true;
        score_set_late_penalty(record,
                               fmin(100, (double)days * status->assignment->penalty_per_day));
    }
    const struct student_assignment *student = &status->student;
    bool has_result = submission && submission_has_result(submission);
    bool counts =
        status->counted ? has_result && status->counted->id == submission->id : !has_result;
    if (student->adjusted && counts)
        score_set_adjustment(record, &(struct adjustment){.replaces = student->replaces,
                                                          .points = student->points,
                                                          .reason = student->reason});
}

double grade_status_get_score(const struct grade_status *status,
                              const struct stored_submission *submission)
{
    CLEANUP(submission_record_release) struct submission_record record = {};
    record.verdict = submission ? submission->verdict : VERDICT_CE;
    record.score = submission ? submission->score : 0;
    record.max_score =
        submission ? submission->max_score : status->assignment->description.max_score;
    grade_status_apply(status, submission, &record);
    return record.score;
}

bool grade_status_init(struct grade_status *status, struct database *database,
                       const struct assignment *assignment, const char *student,
                       struct error *error)
{
    *status = (struct grade_status){.assignment = assignment};
    struct student_key key = {assignment->name, student};
    if (!student_assignment_load(database, key, &status->student, error))
        return false;
    status->limits = assignment_get_limits(assignment, &status->student);
    int64_t due_at = status->limits.due_at ? status->limits.due_at : INT64_MAX;
    struct submission_list *list = &status->candidates;
    if (!(assignment->counts == COUNTS_LAST
              ? submissions_get_last_graded(database, key, list, error)
              : submissions_list_best(database, key, due_at, list, error)))
        return false;
    /* `counted` is set last, so that these scores are compared without the adjustment. */
    const struct stored_submission *best = nullptr;
    for (size_t i = 0; i < list->count; i++)
        if (!best ||
            grade_status_get_score(status, &list->items[i]) > grade_status_get_score(status, best))
            best = &list->items[i];
    status->counted = best;
    return true;
}

void grade_status_release(struct grade_status *status)
{
    student_assignment_release(&status->student);
    submission_list_release(&status->candidates);
    *status = (struct grade_status){};
}
