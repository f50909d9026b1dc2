#include "service/worker/state.h"

#include <sys/eventfd.h>

#include "common/version.h"
#include "service/process.h"

json_t *worker_to_json(struct worker *worker)
{
    json_t *languages = json_array();
    pthread_mutex_lock(&worker->lock);
    for (size_t i = 0; i < worker->languages.count; i++)
        json_array_append_new(languages, json_from_string(worker->languages.items[i]));
    json_t *fault = worker->fault ? json_from_string(worker->fault) : nullptr;
    pthread_mutex_unlock(&worker->lock);
    return json_pack("{s:o, s:s, s:o, s:i, s:o*}", "worker", json_from_string(worker->name),
                     "version", TILEJUDGE_VERSION, "languages", languages, "slots",
                     worker->options->jobs, "fault", fault);
}

void worker_set_rejected(struct worker *worker, const struct error *error)
{
    pthread_mutex_lock(&worker->lock);
    worker->was_rejected = true;
    worker->rejection = *error;
    pthread_mutex_unlock(&worker->lock);
    eventfd_write(worker->stopping, 1);
}

bool worker_post(struct worker *worker, struct client *client, struct client_request request,
                 json_t *body, struct reply *reply, struct error *error)
{
    request.json = body;
    bool ok = client_call(client, &request, reply, error);
    json_int_t lease_ms = json_integer_value(json_object_get(reply->json, "lease_ms"));
    if (lease_ms > 0)
        worker->lease_ms = lease_ms;
    if (reply->status == 401 || reply->status == 403) {
        fail(error, ERROR_INPUT, "worker.bad-token", "%s rejected %s: not a valid worker token",
             client->server, TOKEN_VARIABLE);
        worker_set_rejected(worker, error);
    }
    bool is_disconnected = !ok && error->code == ERROR_RETRY;
    if (!atomic_exchange(&worker->is_disconnected, is_disconnected) && is_disconnected &&
        !wait_readable(worker->stopping, 0))
        log_warning("server-unavailable", "%s; trying again", error->message);
    return ok;
}
