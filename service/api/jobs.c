/* The workers' routes. */
#include <limits.h>
#include <string.h>

#include "common/text/units.h"
#include "common/version.h"
#include "judge/grade/job_json.h"
#include "judge/grade/record_json.h"
#include "service/api/handlers.h"
#include "service/store/queue.h"
#include "service/store/workers.h"

/* The body of a heartbeat or a claim. */
struct worker_request {
    struct worker_report report;
    struct text languages;
    bool is_leaving;
};

[[nodiscard]] static bool worker_request_init(struct worker_request *request, struct api_call *call,
                                              struct error *error)
{
    json_t *body = call_parse_body(call, error), *languages, *language;
    if (!body)
        return false;
    struct worker_report *report = &request->report;
    int slots = 1, is_leaving = false;
    if (json_unpack(body, "{s:s, s:s, s:o, s?i, s?s, s?b}", "worker", &report->name, "version",
                    &report->version, "languages", &languages, "slots", &slots, "fault",
                    &report->fault, "leaving", &is_leaving) != 0 ||
        !json_is_array(languages) || !name_is_valid(report->name))
        return fail(error, ERROR_INPUT, "service.bad-worker",
                    "expected 'worker', 'version' and 'languages'");
    size_t index;
    text_add_char(&request->languages, ',');
    json_array_foreach (languages, index, language) {
        if (!json_is_string(language))
            return fail(error, ERROR_INPUT, "service.bad-languages", "languages: expected strings");
        text_printf(&request->languages, "%s,", json_string_value(language));
    }
    report->languages = request->languages.data;
    report->slots = slots;
    request->is_leaving = is_leaving;
    return true;
}

static void worker_request_release(struct worker_request *request)
{
    text_release(&request->languages);
}

/* Another release could build other tests, or give other verdicts. */
[[nodiscard]] static bool check_version(struct api_call *call, const char *version,
                                        struct error *error)
{
    return string_equals(version, TILEJUDGE_VERSION) ||
           call_fail(call, 409, error, "service.version-mismatch",
                     "version mismatch: server %s, worker %s", TILEJUDGE_VERSION, version);
}

static bool respond_with_lease(struct api_call *call, json_t *object)
{
    json_object_set_new(object, "lease_ms", json_integer(call->api->options.lease_ms));
    return call_respond(call, 200, object);
}

bool post_heartbeat(struct api_call *call, struct error *error)
{
    CLEANUP(worker_request_release) struct worker_request worker = {};
    if (!worker_request_init(&worker, call, error))
        return false;
    struct error mismatch;
    if (!check_version(call, worker.report.version, &mismatch))
        worker.report.fault = mismatch.message;
    call->status = 0; /* the worker is still registered, so that staff see the fault */
    int64_t alive_ms = worker.is_leaving ? 0 : call->api->options.lease_ms;
    return workers_register(call->database, &worker.report, alive_ms, error) &&
           respond_with_lease(call, json_object());
}

[[nodiscard]] static bool load_submission(struct api_call *call, const struct rows *claimed,
                                          struct submission *submission, struct error *error)
{
    CLEANUP(rows_release) struct rows files = {};
    int64_t id = rows_get_integer(claimed, 0, "submission");
    if (!submission_list_files(call->database, id, true, &files, error))
        return false;
    for (size_t i = 0; i < files.count; i++) {
        const struct value *content = rows_get_value(&files, i, "content");
        if (!sources_add(&submission->sources, rows_get_text(&files, i, "name"), content->data,
                         content->length, error))
            return false;
    }
    submission->name = string_copy(files.count == 1 ? rows_get_text(&files, 0, "name")
                                                    : rows_get_text(claimed, 0, "student"));
    return true;
}

[[nodiscard]] static bool respond_with_job(struct api_call *call, const struct rows *claimed,
                                           struct error *error)
{
    const struct assignment *assignment =
        course_find_assignment(call->course, rows_get_text(claimed, 0, "assignment"));
    const struct problem_record *problem = &assignment->description.problem;
    CLEANUP(submission_release) struct submission submission = {};
    if (!load_submission(call, claimed, &submission, error))
        return false;
    struct job job = {.problem = problem->name,
                      .seed =
                          assignment->own_boards ? rows_get_text(claimed, 0, "student") : nullptr,
                      .encoding = call->course->encoding,
                      .submission = &submission};
    // clang-format off
    return respond_with_lease(call, json_pack("{s:I, s:I, s:I, s:s, s:s, s:s, s:s, s:o}",
        "id", (json_int_t)rows_get_integer(claimed, 0, "id"),
        "attempt", (json_int_t)rows_get_integer(claimed, 0, "attempt"),
        "submission", (json_int_t)rows_get_integer(claimed, 0, "submission"),
        "version", TILEJUDGE_VERSION,
        "digest", assignment->snapshot.digest.hex,
        "snapshot", assignment->snapshot.checksum.hex,
        "tests_hash", problem->tests_hash.hex,
        "job", job_to_json(&job)));
    // clang-format on
}

/* An event wakes one worker for each distinct `languages` value, to avoid a thundering herd. A
 * worker that then claims a job wakes the next. */
static uint64_t compute_wake_group(const char *languages)
{
    uint64_t group;
    struct digest digest = hash_bytes(languages, strlen(languages));
    memcpy(&group, digest.bytes, sizeof group);
    return group | 1;
}

[[nodiscard]] static bool claim_job(struct api_call *call, const struct worker_report *worker,
                                    struct error *error)
{
    struct claim claim = {worker->name, worker->languages, call->course->assignment_list,
                          call->api->options.lease_ms};
    call_watch(call, TOPIC_QUEUE);
    struct wait *wait = &call->request->wait;
    wait->wake_group = compute_wake_group(worker->languages);
    /* An unresponsive worker's pending claims still receive jobs. Limiting the wait to one lease
     * keeps them from receiving the same job again after its lease expires. */
    long lease_seconds = claim.lease_ms < 1000 ? 1 : (long)(claim.lease_ms / 1000);
    if (wait->seconds > lease_seconds)
        wait->seconds = lease_seconds;
    CLEANUP(rows_release) struct rows claimed = {};
    if (!wait->expired && !queue_claim(call->database, &claim, &claimed, error))
        return false;
    if (claimed.count == 0)
        return call_can_wait(call) || call_respond_empty(call, 204);
    if (wait->resumed)
        events_raise(call->api->events, TOPIC_QUEUE);
    return respond_with_job(call, &claimed, error);
}

bool post_claim(struct api_call *call, struct error *error)
{
    CLEANUP(worker_request_release) struct worker_request worker = {};
    return worker_request_init(&worker, call, error) &&
           check_version(call, worker.report.version, error) && call_check_running(call, error) &&
           claim_job(call, &worker.report, error);
}

/* Also sets `call->body`. */
[[nodiscard]] static bool read_lease(struct api_call *call, struct lease *lease,
                                     struct error *error)
{
    long job;
    *lease = (struct lease){};
    if (!parse_number(call->argument, 1, LONG_MAX, &job, error))
        return call_fail_not_found(call, error);
    if (!call_parse_body(call, error))
        return false;
    *lease = (struct lease){job, json_integer_value(json_object_get(call->body, "attempt"))};
    return lease->attempt > 0 ||
           fail(error, ERROR_INPUT, "service.bad-attempt", "attempt: expected a positive integer");
}

[[nodiscard]] static bool check_lease_held(struct api_call *call, int64_t submission,
                                           struct error *error)
{
    return submission || call_fail(call, 409, error, "service.lease-lost",
                                   "this attempt no longer holds the lease");
}

static bool publish_job_end(struct api_call *call, int64_t submission)
{
    events_publish(call->api->events, topic_from_submission(submission));
    events_publish(call->api->events, TOPIC_GRADES);
    return call_respond_empty(call, 204);
}

bool post_renew(struct api_call *call, struct error *error)
{
    struct lease lease;
    int64_t submission;
    return read_lease(call, &lease, error) &&
           queue_renew(call->database, lease, call->api->options.lease_ms, &submission, error) &&
           check_lease_held(call, submission, error) && respond_with_lease(call, json_object());
}

bool post_finish(struct api_call *call, struct error *error)
{
    struct lease lease;
    if (!read_lease(call, &lease, error))
        return false;
    const char *digest, *encoding = nullptr;
    json_t *result;
    CLEANUP(submission_record_release) struct submission_record record = {};
    if (json_unpack(call->body, "{s:s, s?s, s:o}", "digest", &digest, "encoding", &encoding,
                    "result", &result) != 0 ||
        !submission_record_from_json(&record, result))
        return fail(error, ERROR_INPUT, "service.bad-result", "expected 'digest' and 'result'");
    if (record.verdict == VERDICT_JE)
        return fail(error, ERROR_INPUT, "service.result-is-je",
                    "result: JE is not a result; use give-back");
    CLEANUP(pointer_free) char *text = json_dumps(result, JSON_COMPACT);
    CLEANUP(pointer_free) char *revision = problem_get_revision(digest, encoding);
    struct job_outcome outcome = {verdict_get_name(record.verdict), record.score, record.max_score,
                                  revision, text};
    int64_t submission;
    if (!queue_finish(call->database, lease, &outcome, &submission, error) ||
        !check_lease_held(call, submission, error))
        return false;
    call->api->results++;
    return publish_job_end(call, submission);
}

bool post_give_back(struct api_call *call, struct error *error)
{
    struct lease lease;
    if (!read_lease(call, &lease, error))
        return false;
    const char *fault = json_string_value(json_object_get(call->body, "fault"));
    const char *language = json_string_value(json_object_get(call->body, "language"));
    int64_t submission;
    if (!queue_release_job(call->database, lease, fault, language, &submission, error) ||
        !check_lease_held(call, submission, error))
        return false;
    events_publish(call->api->events, TOPIC_QUEUE);
    return publish_job_end(call, submission);
}

bool get_problem(struct api_call *call, struct error *error)
{
    for (size_t i = 0; i < call->course->assignment_count; i++) {
        const struct snapshot *snapshot = &call->course->assignments[i].snapshot;
        if (string_equals(snapshot->checksum.hex, call->argument)) {
            respond_bytes(call->response, 200, "application/octet-stream", snapshot->bytes.data,
                          snapshot->bytes.length);
            return true;
        }
    }
    return call_fail_not_found(call, error);
}
