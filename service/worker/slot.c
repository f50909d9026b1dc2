/* A slot's loop: claim a job, run it, and post its result or release it. */

#include "common/os/clock.h"
#include "judge/grade/job_json.h"
#include "judge/grade/record_json.h"
#include "service/process.h"
#include "service/worker/state.h"

constexpr int CLAIM_WAIT_SECONDS = 25;
constexpr int RETRY_MS = 500;
constexpr int TICK_MS = 100;
constexpr int JOB_MAX_SECONDS = 3600;

/* POSTs `body`, retrying every RETRY_MS until it is acknowledged or the worker
 * shuts down. Returns false only if the server rejects it. */
[[nodiscard]] static bool post_outcome(struct worker_slot *slot, const char *action, json_t *body,
                                       struct error *error)
{
    struct worker *worker = slot->worker;
    CLEANUP(pointer_free) char *path = string_printf("/jobs/%ld/%s", (long)slot->lease.job, action);
    json_object_set_new(body, "attempt", json_integer(slot->lease.attempt));
    for (double start = clock_get_seconds();;) {
        CLEANUP(reply_release) struct reply reply = {};
        struct client_request request = {.path = path};
        if (worker_post(worker, &slot->client, request, body, &reply, error) || reply.status == 409)
            return true;
        if (error->code != ERROR_RETRY)
            return false;
        if (wait_readable(worker->aborting, RETRY_MS) ||
            (wait_readable(worker->stopping, 0) &&
             (clock_get_seconds() - start) * 1000 > (double)worker->lease_ms))
            return true;
    }
}

/* As queue_release_job. The pause lets another worker be the next to try. */
static void release_job(struct worker_slot *slot, const char *fault, const char *language)
{
    struct error error;
    if (fault)
        log_warning("job-failed", "job %ld failed: %s", (long)slot->lease.job, fault);
    CLEANUP(json_decrefp)
    json_t *body = json_pack("{s:o*, s:s*}", "fault", fault ? json_from_string(fault) : nullptr,
                             "language", language);
    if (!post_outcome(slot, "give-back", body, &error))
        log_warning("job-failed", "%s", error.message);
    wait_readable(slot->worker->stopping, RETRY_MS);
}

static void deliver_result(struct worker_slot *slot, const struct problem_request *problem,
                           const struct submission_record *record)
{
    struct error error;
    if (record->verdict != VERDICT_JE) {
        CLEANUP(json_decrefp)
        json_t *body = json_pack("{s:s, s:s*, s:o}", "digest", problem->digest, "encoding",
                                 problem->encoding, "result", submission_record_to_json(record));
        if (!post_outcome(slot, "finish", body, &error))
            release_job(slot, error.message, nullptr);
    } else if (record->language && !language_check_repeat(slot->worker, record->language)) {
        release_job(slot, nullptr, record->language);
    } else {
        release_job(slot, message_get_text(&record->message), nullptr);
    }
}

static bool must_abort(const struct worker_slot *slot)
{
    return slot->is_lease_lost || wait_readable(slot->worker->aborting, 0);
}

/* The server supplies the job, and this worker adds its local options. The worker's cores are
 * divided among its running jobs. */
[[nodiscard]] static bool run_job(struct worker_slot *slot, struct job job, const char *directory,
                                  struct job_result *result, struct error *error)
{
    struct worker *worker = slot->worker;
    job.problem = directory;
    job.hidden = (const char *const *)worker->hidden.items;
    job.options = (struct grader_options){.jobs = worker->options->jobs / ++worker->running_jobs,
                                          .expose_files = worker->options->expose_files};
    CLEANUP(subprocess_release) struct subprocess process = {};
    double deadline = clock_get_seconds() + JOB_MAX_SECONDS;
    bool ok = job_process_init(&process, worker->tilejudge, &job, error);
    while (ok && !subprocess_read(&process, TICK_MS, -1, SIZE_MAX))
        if (must_abort(slot) || clock_get_seconds() > deadline)
            ok = fail(error, ERROR_INTERNAL, "worker.job-timeout", "the job timed out");
    ok = ok && job_process_finish(&process, result, error);
    worker->running_jobs--;
    return ok;
}

static void process_job(struct worker_slot *slot, json_t *claimed)
{
    struct worker *worker = slot->worker;
    struct error error;
    CLEANUP(parsed_job_release) struct parsed_job parsed = {};
    struct problem_request requested;
    CLEANUP(job_result_release) struct job_result result = {};
    CLEANUP(pointer_free) char *directory = nullptr;
    bool ok =
        parsed_job_init(&parsed, json_object_get(claimed, "job"), &error) &&
        (json_unpack(claimed, "{s:s, s:s, s:s}", "digest", &requested.digest, "snapshot",
                     &requested.snapshot, "tests_hash", &requested.tests_hash) == 0 ||
         fail(&error, ERROR_INTERNAL, "worker.bad-job", "the job does not identify a problem"));
    requested.name = parsed.job.problem;
    requested.encoding = parsed.job.encoding;
    ok = ok && problem_cache_get(&worker->problems, &slot->client, &requested, worker->aborting,
                                 &directory, &error);
    bool is_server_at_fault = !ok && error.code == ERROR_RETRY;
    if (ok && run_job(slot, parsed.job, directory, &result, &error))
        deliver_result(slot, &requested, &result.submission);
    else if (!slot->is_lease_lost)
        release_job(slot, is_server_at_fault || must_abort(slot) ? nullptr : error.message,
                    nullptr);
}

static void set_lease(struct worker_slot *slot, json_t *claimed)
{
    pthread_mutex_lock(&slot->worker->lock);
    slot->lease = (struct lease){json_integer_value(json_object_get(claimed, "id")),
                                 json_integer_value(json_object_get(claimed, "attempt"))};
    slot->is_lease_lost = false;
    pthread_mutex_unlock(&slot->worker->lock);
}

static void claim_once(struct worker_slot *slot)
{
    struct worker *worker = slot->worker;
    /* A long poll would keep advertising the languages that were ready when it started. */
    int seconds = worker->is_testing ? 0 : CLAIM_WAIT_SECONDS;
    CLEANUP(json_decrefp) json_t *body = worker_to_json(worker);
    if (json_array_size(json_object_get(body, "languages")) == 0) {
        wait_readable(worker->stopping, TICK_MS / 4);
        return;
    }
    CLEANUP(pointer_free) char *path = string_printf("/jobs/claim?wait=%d", seconds);
    struct client_request request = {
        .path = path, .timeout_ms = (seconds + 10) * 1000, .cancel = &worker->stopping};
    CLEANUP(reply_release) struct reply reply = {};
    struct error error;
    bool ok = worker_post(worker, &slot->client, request, body, &reply, &error);
    if (reply.status == 409)
        worker_set_rejected(worker, &error);
    if (reply.status == 200) {
        set_lease(slot, reply.json);
        process_job(slot, reply.json);
        set_lease(slot, nullptr);
        problem_cache_prune(&worker->problems);
    } else if (!ok || seconds == 0) {
        wait_readable(worker->stopping, ok ? TICK_MS / 2 : RETRY_MS);
    }
}

void *slot_run(void *argument)
{
    struct worker_slot *slot = argument;
    listener_set(slot->worker->listener);
    while (!wait_readable(slot->worker->stopping, 0))
        claim_once(slot);
    slot->worker->running_slots--;
    return nullptr;
}
