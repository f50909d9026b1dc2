/* What staff change: regrades, extensions and adjusted scores. */
#include <math.h>
#include <string.h>

#include "service/api/handlers.h"
#include "service/api/view.h"
#include "service/course/dates.h"
#include "service/store/queue.h"

constexpr int MAX_EXTRA_ATTEMPTS = 1000000;
constexpr int MAX_POINTS = 1000000000;
constexpr int MAX_REASON_BYTES = 1000;

bool post_regrade(struct api_call *call, struct error *error)
{
    const char *student = request_get_query(call->request, "student");
    int64_t count;
    if ((student && !call_check_student(call, student, error)) ||
        !queue_regrade(call->database, call->assignment->name, student, &count, error))
        return false;
    events_publish(call->api->events, TOPIC_QUEUE);
    events_publish(call->api->events, TOPIC_GRADES);
    return call_respond(call, 202, json_pack("{s:I}", "queued", (json_int_t)count));
}

typedef bool store_function(struct database *, struct student_key,
                            const struct student_assignment *, struct error *);

/* Calls `store`, and responds with the student's new grade status. */
[[nodiscard]] static bool store_change(struct api_call *call, store_function *store,
                                       const struct student_assignment *changes,
                                       struct error *error)
{
    struct student_key key = {call->assignment->name, call->student};
    if (!store(call->database, key, changes, error))
        return false;
    events_publish(call->api->events, TOPIC_GRADES);
    CLEANUP(grade_status_release) struct grade_status status = {};
    return grade_status_init(&status, call->database, call->assignment, call->student, error) &&
           call_respond(call, 200, view_render_status(call, &status));
}

[[nodiscard]] static bool read_extension(const struct api_call *call, json_t *body,
                                         struct student_assignment *changes, struct error *error)
{
    json_t *due = json_null();
    json_int_t attempts = 0;
    json_error_t parse_error;
    if (json_unpack_ex(body, &parse_error, JSON_STRICT, "{s?o, s?I}", "due", &due, "attempts",
                       &attempts))
        return fail(error, ERROR_INPUT, "service.bad-extension",
                    "expected 'due', 'attempts' or both: %s", parse_error.text);
    if (attempts < 0 || attempts > MAX_EXTRA_ATTEMPTS)
        return fail(error, ERROR_INPUT, "service.bad-attempts", "attempts: expected 0 to %d",
                    MAX_EXTRA_ATTEMPTS);
    changes->extra_attempts = attempts;
    if (json_is_null(due))
        return true;
    if (!date_parse(json_is_string(due) ? json_string_value(due) : "", call->course->time_zone,
                    true, &changes->due_at, error))
        return fail_within(error, "due");
    return changes->due_at >= call->assignment->due_at ||
           fail(error, ERROR_INPUT, "service.early-extension",
                "an extension cannot end before the assignment is due");
}

bool put_extension(struct api_call *call, struct error *error)
{
    struct student_assignment changes = {};
    json_t *body = call_parse_body(call, error);
    return body && read_extension(call, body, &changes, error) &&
           store_change(call, student_store_extension, &changes, error);
}

bool delete_extension(struct api_call *call, struct error *error)
{
    return store_change(call, student_store_extension, &(struct student_assignment){}, error);
}

[[nodiscard]] static bool read_adjustment(json_t *body, struct student_assignment *changes,
                                          struct error *error)
{
    double score = NAN, change = NAN;
    const char *reason;
    if (json_unpack(body, "{s?F, s?F, s:s !}", "score", &score, "change", &change, "reason",
                    &reason) != 0 ||
        !isnan(score) == !isnan(change))
        return fail(error, ERROR_INPUT, "service.bad-adjustment",
                    "expected a 'reason', and either a 'score' or a 'change'");
    if (!*reason || strlen(reason) > MAX_REASON_BYTES)
        return fail(error, ERROR_INPUT, "service.bad-reason", "reason: expected 1 to %d bytes",
                    MAX_REASON_BYTES);
    *changes = (struct student_assignment){.adjusted = true,
                                           .replaces = !isnan(score),
                                           .points = isnan(score) ? change : score,
                                           .reason = string_copy(reason)};
    return (!(score < 0) && fabs(changes->points) <= MAX_POINTS) ||
           fail(error, ERROR_INPUT, "service.bad-points", "%g points are out of range",
                changes->points);
}

bool put_adjustment(struct api_call *call, struct error *error)
{
    CLEANUP(student_assignment_release) struct student_assignment changes = {};
    json_t *body = call_parse_body(call, error);
    return body && read_adjustment(body, &changes, error) &&
           store_change(call, student_store_adjustment, &changes, error);
}

bool delete_adjustment(struct api_call *call, struct error *error)
{
    return store_change(call, student_store_adjustment, &(struct student_assignment){}, error);
}
