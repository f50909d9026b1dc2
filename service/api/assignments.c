/* What a student reads: assignments, their history, and single submissions. */
#include <limits.h>

#include "common/text/encoding.h"
#include "common/text/units.h"
#include "judge/grade/record_json.h"
#include "judge/report/submission_page.h"
#include "service/api/handlers.h"
#include "service/api/view.h"
#include "service/course/dates.h"
#include "service/store/queue.h"
#include "service/store/workers.h"

constexpr int HISTORY_PAGE = 20;
constexpr int HISTORY_MAX_PAGE = 1000;

static const char *get_assignment_state(int64_t now, const struct grade_status *status)
{
    const struct student_limits *limits = &status->limits;
    if (now < status->assignment->opens_at)
        return "upcoming";
    if (limits->closes_at && now > limits->closes_at)
        return "closed";
    return limits->due_at && now > limits->due_at ? "late" : "open";
}

[[nodiscard]] static json_t *assignment_to_json(struct api_call *call,
                                                const struct assignment *assignment,
                                                const char *student, struct error *error)
{
    const struct description *description = &assignment->description;
    CLEANUP(grade_status_release) struct grade_status status = {};
    if (!grade_status_init(&status, call->database, assignment, student, error))
        return nullptr;
    // clang-format off
    return json_pack("{s:s, s:o, s:s, s:o, s:o, s:o, s:o, s:s, s:o, s:b, s:o, s:o}",
        "name", assignment->name,
        "title", json_from_string(assignment->title ? assignment->title : description->problem.title),
        "state", get_assignment_state(call->request->arrived_at, &status),
        "opens", date_to_json(assignment->opens_at),
        "due", date_to_json(assignment->due_at),
        "closes", date_to_json(assignment->closes_at),
        "penalty_per_day", json_from_number(assignment->penalty_per_day),
        "counts", counting_names[assignment->counts],
        "attempts", json_from_optional_integer(assignment->attempts > 0, assignment->attempts),
        "own_boards", assignment->own_boards,
        "max_score", json_from_number(description->max_score),
        "standing", view_render_status(call, &status));
    // clang-format on
}

bool get_assignments(struct api_call *call, struct error *error)
{
    struct identity subject;
    if (!call_get_subject(call, &subject, error))
        return false;
    CLEANUP(json_decrefp) json_t *list = json_array();
    for (size_t i = 0; i < call->course->assignment_count; i++) {
        const struct assignment *assignment = &call->course->assignments[i];
        if (call_can_see(call, assignment) &&
            json_array_append_new(list, assignment_to_json(call, assignment, subject.name, error)))
            return false;
    }
    return call_respond(call, 200, json_pack("{s:O}", "assignments", list));
}

bool get_assignment(struct api_call *call, struct error *error)
{
    struct identity subject;
    bool has_worker;
    if (!call_get_subject(call, &subject, error) ||
        !workers_can_run(call->database, "", &has_worker, error))
        return false;
    json_t *object = assignment_to_json(call, call->assignment, subject.name, error);
    if (!object)
        return false;
    json_object_set_new(object, "problem", view_render_problem(call, call->assignment));
    json_object_update(object, call->assignment->description.details);
    json_object_set_new(object, "no_worker", json_boolean(!has_worker));
    return call_respond(call, 200, object);
}

bool get_history(struct api_call *call, struct error *error)
{
    struct identity subject;
    struct student_key key = {call->assignment->name, subject.name};
    CLEANUP(grade_status_release) struct grade_status status = {};
    CLEANUP(submission_list_release) struct submission_list page = {};
    long before = 0, limit = HISTORY_PAGE;
    if (!call_get_subject(call, &subject, error) ||
        !call_read_number(call, "before", LONG_MAX, &before, error) ||
        !call_read_number(call, "limit", HISTORY_MAX_PAGE, &limit, error) ||
        !submissions_list_page(call->database, key, before, limit + 1, &page, error) ||
        !grade_status_init(&status, call->database, call->assignment, subject.name, error))
        return false;
    json_t *list = json_array();
    for (size_t i = 0; i < page.count && i < (size_t)limit; i++)
        json_array_append_new(list, view_render_summary(call, &status, &page.items[i]));
    return call_respond(call, 200,
                        json_pack("{s:o, s:b, s:o}", "submissions", list, "more",
                                  page.count > (size_t)limit, "standing",
                                  view_render_status(call, &status)));
}

[[nodiscard]] static bool add_queue_position(struct api_call *call, json_t *object,
                                             struct error *error)
{
    const struct stored_submission *submission = call->submission;
    bool is_queued = submission->state == SUBMISSION_QUEUED, has_worker = true;
    int64_t position = 0;
    if (is_queued &&
        (!queue_get_position(call->database, submission->job, submission->rank, &position, error) ||
         !workers_can_run(call->database, submission->language, &has_worker, error)))
        return false;
    json_object_set_new(object, "position", json_from_optional_integer(is_queued, position));
    json_object_set_new(object, "no_worker", json_boolean(!has_worker));
    return true;
}

[[nodiscard]] static bool add_files(struct api_call *call, json_t *object, struct error *error)
{
    CLEANUP(rows_release) struct rows files = {};
    if (!submission_list_files(call->database, call->submission->id, false, &files, error))
        return false;
    json_object_set_new(object, "files", rows_to_json(&files));
    return true;
}

[[nodiscard]] static bool add_result(struct api_call *call, const struct grade_status *status,
                                     json_t *object, struct error *error)
{
    CLEANUP(result_view_release) struct result_view view = {};
    bool is_judged = call->submission->verdict != VERDICT_NOT_JUDGED;
    if (is_judged && !result_view_init(&view, call, status, call->submission, error))
        return false;
    json_object_set_new(object, "result",
                        is_judged ? submission_record_to_json(&view.shown) : json_null());
    json_object_set_new(object, "notes", submission_notes_to_json(&view.shown));
    json_object_set_new(object, "problem", view_render_problem(call, call->assignment));
    return true;
}

bool get_submission(struct api_call *call, struct error *error)
{
    const struct stored_submission *submission = call->submission;
    if (submission->state != SUBMISSION_DONE && call_can_wait(call))
        return true;
    CLEANUP(grade_status_release) struct grade_status status = {};
    if (!grade_status_init(&status, call->database, call->assignment, submission->key.student,
                           error))
        return false;
    CLEANUP(json_decrefp) json_t *object = view_render_summary(call, &status, submission);
    return add_queue_position(call, object, error) && add_files(call, object, error) &&
           add_result(call, &status, object, error) && call_respond(call, 200, json_incref(object));
}

bool get_source(struct api_call *call, struct error *error)
{
    long number;
    if (!parse_number(call->argument, 1, SOURCES_MAX_FILES, &number, error))
        return call_fail_not_found(call, error);
    CLEANUP(rows_release) struct rows files = {};
    if (!submission_get_file(call->database, call->submission->id, number, &files, error))
        return false;
    if (files.count == 0)
        return call_fail_not_found(call, error);
    const struct value *content = rows_get_value(&files, 0, "content");
    struct response *response = call->response;
    if (request_get_query(call->request, "raw")) {
        respond_bytes(response, 200, "application/octet-stream", content->data, content->length);
    } else {
        respond_bytes(response, 200, "text/plain; charset=utf-8", nullptr, 0);
        text_add_source(&response->body, call->course->encoding, content->data, content->length);
    }
    return true;
}
