/* The state of the service, for staff and for monitoring. */
#include <stdlib.h>
#include <string.h>

#include "common/os/clock.h"
#include "service/api/handlers.h"
#include "service/api/view.h"
#include "service/course/dates.h"
#include "service/store/queue.h"
#include "service/store/workers.h"

constexpr int LISTED_FAULTS = 50;

/* /healthz is unauthenticated and on PostgreSQL the check writes, so a success is cached for 1
 * s. */
[[nodiscard]] static bool check_free_space(struct api_call *call, struct error *error)
{
    constexpr int64_t MIN_FREE_BYTES = 1 << 20;
    long second = (long)clock_get_seconds();
    if (call->api->last_space_check != second &&
        !database_check_free_space(call->database, MIN_FREE_BYTES, error))
        return false;
    call->api->last_space_check = second;
    return true;
}

bool get_health(struct api_call *call, struct error *error)
{
    struct sql probe = PLAIN_SQL("SELECT max(version) FROM schema_version");
    return call_check_running(call, error) && database_run(call->database, probe, error) &&
           check_free_space(call, error) &&
           call_respond(call, 200, json_pack("{s:s}", "status", "ok"));
}

bool get_openapi(struct api_call *call, struct error *)
{
    respond_shared(call->response, 200, "application/json", &call->api->openapi);
    return true;
}

struct overview {
    struct rows queue;
    struct rows workers;
    struct submission_list faults;
    char *load_error;
};

[[nodiscard]] static bool overview_init(struct overview *overview, struct api_call *call,
                                        struct error *error)
{
    *overview = (struct overview){.load_error = live_course_copy_error(&call->api->course)};
    return queue_summarize(call->database, &overview->queue, error) &&
           workers_list(call->database, &overview->workers, error) &&
           submissions_list_faulted(call->database, LISTED_FAULTS, &overview->faults, error);
}

static void overview_release(struct overview *overview)
{
    rows_release(&overview->queue);
    rows_release(&overview->workers);
    submission_list_release(&overview->faults);
    free(overview->load_error);
}

static int64_t sum_column(const struct rows *rows, const char *column)
{
    int64_t sum = 0;
    for (size_t i = 0; i < rows->count; i++)
        sum += rows_get_integer(rows, i, column);
    return sum;
}

static json_t *workers_to_json(const struct rows *workers)
{
    json_t *list = rows_to_json(workers);
    for (size_t i = 0; i < workers->count; i++) {
        json_t *languages = json_array();
        for (const char *name = rows_get_text(workers, i, "languages") + 1; *name;) {
            size_t length = strcspn(name, ",");
            json_array_append_new(languages, json_stringn(name, length));
            name += length + 1;
        }
        json_object_set_new(json_array_get(list, i), "languages", languages);
    }
    return list;
}

static json_t *faults_to_json(const struct submission_list *faults)
{
    json_t *list = json_array();
    for (auto item = faults->items; item < faults->items + faults->count; item++)
        json_array_append_new(
            list, json_pack("{s:I, s:s, s:s, s:o, s:s}", "id", (json_int_t)item->id, "assignment",
                            item->key.assignment, "student", item->key.student, "at",
                            date_to_json(item->finished_at), "fault", item->fault));
    return list;
}

bool get_status(struct api_call *call, struct error *error)
{
    CLEANUP(overview_release) struct overview overview = {};
    if (!overview_init(&overview, call, error))
        return false;
    // clang-format off
    return call_respond(call, 200, json_pack("{s:I, s:I, s:I, s:o, s:o, s:o, s:o}",
        "waiting", (json_int_t)sum_column(&overview.queue, "waiting"),
        "regrades", (json_int_t)sum_column(&overview.queue, "regrades"),
        "running", (json_int_t)sum_column(&overview.queue, "running"),
        "queue", rows_to_json(&overview.queue),
        "workers", workers_to_json(&overview.workers),
        "faults", faults_to_json(&overview.faults),
        "course_error", json_from_string(overview.load_error)));
    // clang-format on
}

static void add_heading(struct text *text, const char *name, const char *help)
{
    text_printf(text, "# HELP tilejudge_%s %s\n# TYPE tilejudge_%s %s\n", name, help, name,
                string_ends_with(name, "_total") ? "counter" : "gauge");
}

static void add_metric(struct text *text, const char *name, const char *help, int64_t value)
{
    add_heading(text, name, help);
    text_printf(text, "tilejudge_%s %ld\n", name, (long)value);
}

static void add_metrics(struct text *text, const struct api *api, const struct overview *overview)
{
    add_metric(text, "jobs_waiting", "Submissions that wait for a worker.",
               sum_column(&overview->queue, "waiting"));
    add_metric(text, "regrades_waiting", "Regrades that wait for a worker.",
               sum_column(&overview->queue, "regrades"));
    add_metric(text, "jobs_running", "Jobs that a worker holds.",
               sum_column(&overview->queue, "running"));
    add_metric(text, "workers", "Workers that are alive.", (int64_t)overview->workers.count);
    add_metric(text, "worker_slots", "Jobs that those workers can run at once.",
               sum_column(&overview->workers, "slots"));
    add_metric(text, "faults", "Submissions whose last grading was given up, counted up to 50.",
               (int64_t)overview->faults.count);
    add_metric(text, "course_refused", "1 if the course on disk is broken and not in use.",
               overview->load_error != nullptr);
    add_metric(text, "submissions_total", "Submissions that this process accepted.",
               (int64_t)api->submissions);
    add_metric(text, "results_total", "Results that this process stored.", (int64_t)api->results);
    add_metric(text, "expired_leases_total", "Leases that this process found to have run out.",
               (int64_t)api->expired_leases);
    add_heading(text, "http_responses_total", "Responses of this process, by status.");
    for (int status = 100; status <= MAX_HTTP_STATUS; status++)
        if (api->responses[status])
            text_printf(text, "tilejudge_http_responses_total{status=\"%d\"} %lu\n", status,
                        (unsigned long)api->responses[status]);
}

bool get_metrics(struct api_call *call, struct error *error)
{
    CLEANUP(overview_release) struct overview overview = {};
    if (!overview_init(&overview, call, error))
        return false;
    respond_bytes(call->response, 200, "text/plain; version=0.0.4; charset=utf-8", nullptr, 0);
    add_metrics(&call->response->body, call->api, &overview);
    return true;
}
