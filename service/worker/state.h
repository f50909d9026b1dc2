/* What a worker's threads share. There is one for each slot (slot.c), one that tests languages
 * (language_check.c), and one that sends heartbeats and renews leases (worker.c). */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/listener.h"
#include "service/client/client.h"
#include "service/store/queue.h"
#include "service/worker/problem_cache.h"
#include "service/worker/worker.h"

/* Runs one job at a time. */
struct worker_slot {
    struct worker *worker;
    struct client client;
    struct lease lease;        /* under the worker's lock; `job` is 0 while it holds none */
    atomic_bool is_lease_lost; /* the server has refused to renew that lease */
};

struct worker {
    const struct worker_options *options;
    const struct listener *listener;
    char *name;
    char *tilejudge; /* the program that runs jobs */
    struct strings hidden;
    struct problem_cache problems;
    struct worker_slot *slots;

    /* Eventfds. The first three stay readable once they are set. */
    int stopping; /* stop claiming jobs */
    int aborting; /* kill and release the running jobs */
    int finished; /* the slots have ended */
    int changed;  /* send a heartbeat now */

    atomic_int_fast64_t lease_ms;
    atomic_int running_jobs;
    atomic_int running_slots;
    atomic_bool is_testing;      /* more languages may soon be ready */
    atomic_bool is_disconnected; /* the last call failed, and that has been logged */

    pthread_mutex_t lock; /* for all below */
    struct strings languages;
    char *fault; /* why no language works, or nullptr */
    bool was_rejected;
    struct error rejection;
};

/* The body of a heartbeat or a claim. */
json_t *worker_to_json(struct worker *worker);
/* POSTs `body`. Logs the start of an outage, and stops the worker if its token is rejected. */
[[nodiscard]] bool worker_post(struct worker *worker, struct client *client,
                               struct client_request request, json_t *body, struct reply *reply,
                               struct error *error);
void worker_set_rejected(struct worker *worker, const struct error *error);

void *slot_run(void *slot);

/* Tests the languages, then retests the failed ones periodically until the worker stops. */
void *language_check_run(void *worker);
/* Retests `language` after a judge error. If it fails, stops offering it and returns false. */
[[nodiscard]] bool language_check_repeat(struct worker *worker, const char *language);
