#include "service/api/accept.h"

#include "common/text/units.h"
#include "service/course/grade_status.h"
#include "service/store/queue.h"

/* Infers the language from the file names, since the server parses no student's source. Returns ""
 * (any worker) if it is ambiguous or not allowed; a worker that lacks the language releases the
 * job. */
static const char *get_required_language(const struct languages *languages,
                                         const struct accept_request *request)
{
    const struct language *found = nullptr;
    for (size_t i = 0; i < request->sources->count; i++) {
        const struct language *language =
            languages_find_default(languages, request->sources->items[i].name);
        if (language && found && language != found)
            return "";
        found = language ? language : found;
    }
    return found && description_allows(&request->assignment->description, found->name) ? found->name
                                                                                       : "";
}

[[nodiscard]] static bool check_limits(struct api_call *call, const struct assignment *assignment,
                                       const struct student_assignment *student,
                                       int64_t pending_count, size_t bytes, struct error *error)
{
    struct student_limits limits = assignment_get_limits(assignment, student);
    if (limits.closes_at && call->request->arrived_at > limits.closes_at)
        return call_fail(call, 409, error, "service.closed", "%s is closed", assignment->name);
    if (limits.attempts && student->attempts_used >= limits.attempts)
        return call_fail(call, 409, error, "service.no-attempts",
                         "you have no attempts left, out of %ld", (long)limits.attempts);
    if (pending_count >= MAX_WAITING_JOBS)
        return call_fail(call, 429, error, "service.too-many-waiting",
                         "%ld of your submissions are waiting; let them finish first",
                         (long)pending_count);
    return student->bytes_used < STUDENT_QUOTA_BYTES || bytes <= SMALL_SUBMISSION_BYTES ||
           call_fail(call, 413, error, "service.quota",
                     "you have sent %s for this assignment; further submissions may have "
                     "at most %s each",
                     format_size(STUDENT_QUOTA_BYTES).text,
                     format_size(SMALL_SUBMISSION_BYTES).text);
}

[[nodiscard]] static bool store_submission(struct api_call *call,
                                           const struct assignment *assignment,
                                           const struct student_assignment *student,
                                           const struct new_submission *submission, int64_t *id,
                                           struct error *error)
{
    struct database *database = call->database;
    bool by_student = call->caller.role == ROLE_STUDENT;
    size_t bytes = submission->sources->total_bytes;
    int64_t pending_count;
    return queue_count_pending(database, submission->key.student, &pending_count, error) &&
           (!by_student || (check_limits(call, assignment, student, pending_count, bytes, error) &&
                            student_use_attempt(database, submission->key, bytes, error))) &&
           submissions_add(database, submission, id, error) &&
           /* All users of a Jobe key share its name, so they get no rank penalty. */
           queue_add(database, *id, call->caller.role == ROLE_JOBE ? 0 : pending_count, error);
}

bool accept_submission(struct api_call *call, const struct accept_request *request, int64_t *id,
                       struct error *error)
{
    struct new_submission submission = {
        .key = {request->assignment->name, request->student},
        .submitted_at = call->request->arrived_at,
        .staff = call->caller.role == ROLE_STUDENT ? nullptr : call->caller.name,
        .idempotency_key = request->idempotency_key,
        .language = get_required_language(&call->api->languages, request),
        .sources = request->sources,
    };
    if (!database_begin(call->database, error))
        return false;
    CLEANUP(student_assignment_release) struct student_assignment student = {};
    bool ok = student_assignment_lock(call->database, submission.key, &student, error) &&
              submissions_find_key(call->database, &submission, id, error);
    bool is_new = ok && *id == 0;
    if (is_new)
        ok = store_submission(call, request->assignment, &student, &submission, id, error);
    if (!database_end(call->database, ok, error))
        return false;
    if (is_new) {
        call->api->submissions++;
        events_publish(call->api->events, TOPIC_QUEUE);
        events_publish(call->api->events, TOPIC_GRADES);
    }
    return true;
}
