#include "service/worker/worker.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/os/install_paths.h"
#include "service/process.h"
#include "service/worker/state.h"

/* Used until a response supplies `lease_ms`. */
constexpr int INITIAL_LEASE_MS = 3000;
constexpr int TICK_MS = 100;

static void renew_lease(struct worker *worker, struct client *client, struct worker_slot *slot)
{
    pthread_mutex_lock(&worker->lock);
    struct lease lease = slot->lease;
    pthread_mutex_unlock(&worker->lock);
    if (!lease.job)
        return;
    CLEANUP(pointer_free) char *path = string_printf("/jobs/%ld/renew", (long)lease.job);
    struct client_request request = {
        .path = path, .timeout_ms = worker->lease_ms / 3, .cancel = &worker->finished};
    CLEANUP(reply_release) struct reply reply = {};
    struct error error;
    CLEANUP(json_decrefp) json_t *body = json_pack("{s:I}", "attempt", (json_int_t)lease.attempt);
    (void)worker_post(worker, client, request, body, &reply, &error);
    pthread_mutex_lock(&worker->lock);
    if (reply.status == 409 && slot->lease.job == lease.job && slot->lease.attempt == lease.attempt)
        slot->is_lease_lost = true;
    pthread_mutex_unlock(&worker->lock);
}

static void send_heartbeat(struct worker *worker, struct client *client, bool is_leaving)
{
    CLEANUP(json_decrefp) json_t *body = worker_to_json(worker);
    json_object_set_new(body, "leaving", json_boolean(is_leaving));
    struct client_request request = {.path = "/workers/heartbeat",
                                     .timeout_ms = is_leaving ? 1000 : worker->lease_ms / 3,
                                     .cancel = is_leaving ? nullptr : &worker->finished};
    CLEANUP(reply_release) struct reply reply = {};
    struct error error;
    if (!worker_post(worker, client, request, body, &reply, &error) && reply.status == 404) {
        fail(&error, ERROR_INPUT, "service.not-ours", "%s is not a tilejudge service",
             client->server);
        worker_set_rejected(worker, &error);
    }
}

static void *run_heartbeats(void *argument)
{
    struct worker *worker = argument;
    listener_set(worker->listener);
    /* The extra slot at the end runs no job; this thread uses its client. */
    struct client *client = &worker->slots[worker->options->jobs].client;
    struct pollfd watched[] = {{worker->finished, POLLIN, 0}, {worker->changed, POLLIN, 0}};
    while (!watched[0].revents) {
        eventfd_t count;
        eventfd_read(worker->changed, &count);
        for (int i = 0; i < worker->options->jobs; i++)
            renew_lease(worker, client, &worker->slots[i]);
        send_heartbeat(worker, client, false);
        int64_t pause_ms = worker->lease_ms / 3;
        poll(watched, 2, (int)(worker->is_disconnected && pause_ms > 1000 ? 1000 : pause_ms));
    }
    if (!worker->is_disconnected)
        send_heartbeat(worker, client, true);
    return nullptr;
}

[[nodiscard]] static bool worker_init(struct worker *worker, const struct worker_options *options,
                                      struct error *error)
{
    char host[64] = "";
    gethostname(host, sizeof host - 1);
    int flags = EFD_CLOEXEC | EFD_NONBLOCK;
    *worker = (struct worker){
        .options = options,
        .listener = listener_get(),
        .name = string_printf("%s/%d", host, getpid()),
        .tilejudge = get_sibling_program_path("tilejudge"),
        .slots = ALLOCATE(struct worker_slot, options->jobs + 1),
        .stopping = eventfd(0, flags),
        .aborting = eventfd(0, flags),
        .finished = eventfd(0, flags),
        .changed = eventfd(0, flags),
        .lease_ms = INITIAL_LEASE_MS,
        .is_testing = true,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    if (worker->changed < 0)
        return fail_errno(error, "service.eventfd-failed", "cannot create an eventfd");
    if (!problem_cache_init(&worker->problems, options->cache_bytes, error))
        return false;
    for (size_t i = 0; i < options->hidden.count; i++)
        strings_add(&worker->hidden, options->hidden.items[i]);
    strings_add(&worker->hidden, worker->problems.directory);
    strings_add(&worker->hidden, worker->problems.tests_directory);
    for (int i = 0; i <= options->jobs; i++) {
        worker->slots[i].worker = worker;
        if (!client_init(&worker->slots[i].client, options->server, options->token, error))
            return false;
    }
    return true;
}

static void worker_release(struct worker *worker)
{
    for (int i = 0; i <= worker->options->jobs; i++)
        client_release(&worker->slots[i].client);
    int descriptors[] = {worker->stopping, worker->aborting, worker->finished, worker->changed};
    for (size_t i = 0; i < COUNT_OF(descriptors); i++)
        close(descriptors[i]);
    problem_cache_release(&worker->problems);
    strings_release(&worker->hidden);
    strings_release(&worker->languages);
    free(worker->slots);
    free(worker->fault);
    free(worker->tilejudge);
    free(worker->name);
}

static void handle_signals(struct worker *worker, int signals)
{
    for (int received = 0; worker->running_slots > 0;)
        if (wait_readable(signals, TICK_MS) && signals_take(signals))
            eventfd_write(received++ ? worker->aborting : worker->stopping, 1);
}

[[nodiscard]] static bool run_threads(struct worker *worker, int signals, struct error *error)
{
    int slot_count = worker->options->jobs, count = 0;
    CLEANUP(pointer_free) pthread_t *threads = ALLOCATE(pthread_t, slot_count + 2);
    for (; count < slot_count + 2; count++) {
        bool is_slot = count < slot_count;
        void *(*run)(void *) = is_slot               ? slot_run
                               : count == slot_count ? language_check_run
                                                     : run_heartbeats;
        void *argument = is_slot ? (void *)&worker->slots[count] : worker;
        if (!service_start_thread(&threads[count], run, argument, error))
            break;
        worker->running_slots += is_slot;
    }
    bool has_started = count == slot_count + 2;
    if (has_started)
        handle_signals(worker, signals);
    eventfd_write(worker->stopping, 1);
    eventfd_write(worker->finished, 1);
    while (count > 0)
        pthread_join(threads[--count], nullptr);
    if (worker->was_rejected)
        *error = worker->rejection;
    return has_started && !worker->was_rejected;
}

[[nodiscard]] static bool check_languages(const struct strings *names, struct error *error)
{
    CLEANUP(languages_release) struct languages languages = {};
    if (!languages_load(&languages, error))
        return false;
    const struct language *language;
    for (size_t i = 0; i < names->count; i++)
        if (!languages_find(&languages, names->items[i], &language, error))
            return false;
    return true;
}

bool worker_run(const struct worker_options *options, struct error *error)
{
    CLEANUP(descriptor_close) int signals = signals_catch((int[]){SIGTERM, SIGINT, 0}, error);
    if (signals < 0)
        return false;
    CLEANUP(worker_release) struct worker worker = {};
    return worker_init(&worker, options, error) && check_languages(&options->languages, error) &&
           run_threads(&worker, signals, error);
}
