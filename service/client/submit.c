#include "service/client/submit.h"

#include <unistd.h>

#include "common/listener.h"
#include "common/os/clock.h"
#include "judge/grade/job_json.h"
#include "service/store/tokens.h"

constexpr int RETRY_SECONDS = 60;
constexpr int FIRST_WAIT_SECONDS = 10;
constexpr int WAIT_SECONDS = 25;

bool client_call_with_retry(struct client *client, const struct client_request *request,
                            struct reply *reply, struct error *error)
{
    double deadline = clock_get_seconds() + RETRY_SECONDS;
    for (;;) {
        bool ok = client_call(client, request, reply, error);
        client->has_connected |= reply->status != 0;
        /* A server that has never answered is most likely a wrong address. */
        if (ok || error->code != ERROR_RETRY || !client->has_connected ||
            clock_get_seconds() > deadline)
            return ok;
        reply_release(reply);
        sleep(1);
    }
}

bool submit_send(struct client *client, const struct submission_request *upload, int64_t *id,
                 struct error *error)
{
    struct secret random = token_generate();
    char *name = curl_easy_escape(nullptr, upload->assignment, 0);
    CLEANUP(pointer_free) char *path = string_printf("/assignments/%s/submissions", name);
    curl_free(name);
    struct client_request request = {
        .path = path,
        .files = upload->sources,
        .student = upload->student,
        .idempotency_key = upload->idempotency_key ? upload->idempotency_key : random.text,
    };
    CLEANUP(reply_release) struct reply reply = {};
    bool ok = client_call_with_retry(client, &request, &reply, error);
    if (reply.status == 404 && !upload->student)
        fail(error, ERROR_INPUT, "service.no-such-assignment", "%s has no open assignment '%s'",
             client->server, upload->assignment);
    *id = json_integer_value(json_object_get(reply.json, "id"));
    return ok && (*id > 0 || fail(error, ERROR_INTERNAL, "service.not-ours",
                                  "%s is not a tilejudge service", client->server));
}

[[nodiscard]] static bool read_result(json_t *submission, struct job_result *result,
                                      struct error *error)
{
    json_t *problem = json_object_get(submission, "problem");
    json_object_update_missing_new(problem, json_pack("{s:s}", "tests_hash", ""));
    CLEANUP(json_decrefp)
    json_t *reply =
        json_pack("{s:O, s:O, s:O, s:O}", "problem", problem, "blank",
                  json_object_get(problem, "blank"), "letters", json_object_get(problem, "letters"),
                  "submission", json_object_get(submission, "result"));
    return job_reply_from_json(result, reply, error);
}

bool submit_wait(struct client *client, int64_t id, struct job_result *result, struct error *error)
{
    *result = (struct job_result){};
    bool has_warned = false;
    for (int seconds = FIRST_WAIT_SECONDS;; seconds = WAIT_SECONDS) {
        CLEANUP(pointer_free)
        char *path = string_printf("/submissions/%ld?wait=%d", (long)id, seconds);
        struct client_request request = {.path = path, .timeout_ms = 2000 * seconds};
        CLEANUP(reply_release) struct reply reply = {};
        if (!client_call_with_retry(client, &request, &reply, error))
            return false;
        const char *state = json_string_value(json_object_get(reply.json, "state"));
        if (!state || string_equals(state, "done"))
            return read_result(reply.json, result, error);
        if (!has_warned && json_is_true(json_object_get(reply.json, "no_worker"))) {
            report_warning("no-worker", "service.no-worker",
                           "submission %ld is stored, but no worker can run it now", (long)id);
            has_warned = true;
        }
    }
}
