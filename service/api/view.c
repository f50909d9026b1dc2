#include "service/api/view.h"

#include "judge/report/student_view.h"
#include "judge/report/submission_page.h"
#include "service/course/dates.h"

static bool is_staff(const struct api_call *call)
{
    return call->caller.role == ROLE_STAFF;
}

static void set_judge_error(struct submission_record *record, const struct api_call *call,
                            const struct stored_submission *submission)
{
    record->verdict = VERDICT_JE;
    record->kind = SUBMISSION_PROGRAM;
    for (size_t i = 0; i < record->group_count; i++)
        record->groups[i].verdict = VERDICT_JE;
    message_release(&record->message);
    if (submission->verdict == VERDICT_NOT_JUDGED)
        message_add(&record->message, "service.not-graded", "It has not been graded yet.");
    else if (is_staff(call))
        message_add_text(&record->message, submission->fault ? submission->fault : "");
    else /* `fault` may quote a hidden test */
        message_add(&record->message, "service.judge-error",
                    "The judge failed. This says nothing about the program, and costs no attempt.");
}

/* Hides the groups that the problem has made hidden since `record` was graded. The diagnosis may be
 * based on their boards, so it is dropped. */
static void apply_hidden_groups(struct submission_record *record,
                                const struct assignment *assignment)
{
    size_t index;
    json_t *group;
    json_array_foreach (json_object_get(assignment->description.empty_record, "groups"), index,
                        group) {
        const char *name = json_string_value(json_object_get(group, "name"));
        bool hidden = json_is_true(json_object_get(group, "hidden"));
        for (size_t i = 0; hidden && i < record->group_count; i++) {
            if (!record->groups[i].hidden && string_equals(record->groups[i].name, name)) {
                record->groups[i].hidden = true;
                diagnosis_release(&record->diagnosis);
            }
        }
    }
}

bool result_view_init(struct result_view *view, const struct api_call *call,
                      const struct grade_status *status, const struct stored_submission *submission,
                      struct error *error)
{
    *view = (struct result_view){};
    struct submission_record *record = &view->full;
    const struct assignment *assignment = status->assignment;
    if (submission && submission_has_result(submission)) {
        if (!submission_get_result(call->database, submission->id, record, error))
            return false;
    } else if (!description_copy_empty_record(&assignment->description, record, error)) {
        return false;
    } else if (submission) {
        set_judge_error(record, call, submission);
    }
    grade_status_apply(status, submission, record);
    apply_hidden_groups(record, assignment);
    view->is_redacted = !is_staff(call);
    if (view->is_redacted)
        student_view_init(&view->shown, record);
    else
        view->shown = *record;
    return true;
}

void result_view_release(struct result_view *view)
{
    if (view->is_redacted)
        student_view_release(&view->shown);
    submission_record_release(&view->full);
    *view = (struct result_view){};
}

json_t *rows_to_json(const struct rows *rows)
{
    json_t *list = json_array();
    for (size_t row = 0; row < rows->count; row++) {
        json_t *object = json_object();
        for (size_t column = 0; column < rows->column_count; column++) {
            const struct value *cell = rows_get_value(rows, row, rows->names[column]);
            json_object_set_new(object, rows->names[column],
                                cell->is_null || cell->data ? json_from_string(cell->data)
                                                            : json_integer(cell->integer));
        }
        json_array_append_new(list, object);
    }
    return list;
}

json_t *view_render_problem(const struct api_call *call, const struct assignment *assignment)
{
    const struct problem_record *problem = &assignment->description.problem;
    json_t *data = page_problem_to_json(problem);
    json_object_set_new(data, "blank", json_from_string(problem->blank));
    /* With the hash of the tests, a student could check guesses at the seed. */
    if (!is_staff(call))
        json_object_del(data, "tests_hash");
    return data;
}

json_t *view_render_summary(const struct api_call *call, const struct grade_status *status,
                            const struct stored_submission *submission)
{
    bool scored = submission_has_result(submission),
         judged = submission->verdict != VERDICT_NOT_JUDGED;
    // clang-format off
    json_t *summary = json_pack("{s:I, s:s, s:s, s:o, s:s, s:s?, s:o, s:o, s:I, s:b, s:b}",
        "id", (json_int_t)submission->id,
        "assignment", submission->key.assignment,
        "student", submission->key.student,
        "submitted_at", date_to_json(submission->submitted_at),
        "state", submission_state_names[submission->state],
        "verdict", judged ? verdict_get_name(submission->verdict) : nullptr,
        "score", scored ? json_from_number(grade_status_get_score(status, submission)) : json_null(),
        "max_score", scored ? json_from_number(submission->max_score) : json_null(),
        "days_late", (json_int_t)grade_status_count_days_late(status, submission),
        "by_staff", submission->staff != nullptr,
        "counts", status->counted && status->counted->id == submission->id);
    // clang-format on
    if (is_staff(call)) {
        CLEANUP(pointer_free)
        char *current =
            problem_get_revision(status->assignment->snapshot.digest.hex, call->course->encoding);
        json_object_update_new(summary,
                               json_pack("{s:b, s:s?}", "outdated",
                                         scored && !string_equals(submission->problem, current),
                                         "fault", submission->fault));
    }
    return summary;
}

json_t *view_render_status(const struct api_call *call, const struct grade_status *status)
{
    const struct student_assignment *student = &status->student;
    const struct student_limits *limits = &status->limits;
    int64_t remaining = limits->attempts - student->attempts_used;
    bool has_score = status->counted || student->adjusted;
    json_t *extension = nullptr, *adjustment = nullptr;
    if (student->due_at || student->extra_attempts)
        extension = json_pack("{s:o, s:I}", "due", date_to_json(student->due_at), "attempts",
                              (json_int_t)student->extra_attempts);
    if (student->adjusted)
        adjustment = json_pack("{s:o, s:s?}", student->replaces ? "score" : "change",
                               json_from_number(student->points), "reason", student->reason);
    // clang-format off
    return json_pack("{s:o, s:o, s:I, s:o, s:o, s:o?, s:o?, s:o?}",
        "due", date_to_json(limits->due_at),
        "closes", date_to_json(limits->closes_at),
        "attempts_used", (json_int_t)student->attempts_used,
        "attempts_left", json_from_optional_integer(limits->attempts > 0, remaining > 0 ? remaining : 0),
        "score", has_score ? json_from_number(grade_status_get_score(status, status->counted)) : json_null(),
        "counted", status->counted ? view_render_summary(call, status, status->counted) : nullptr,
        "extension", extension,
        "adjustment", adjustment);
    // clang-format on
}
