/* A server's two background threads. One reloads the course. The other expires leases, and relays
 * events between the processes that share the database. */
#pragma once

#include "common/listener.h"
#include "service/api/api.h"

typedef void reload_function(const struct course *course);

struct maintenance {
    struct api *api;
    const struct listener *listener;
    reload_function *on_reload;
    struct database *database;
    int stopping; /* an eventfd */
    atomic_bool must_reload;
    pthread_t threads[2];
    size_t thread_count;
};

/* `on_reload` is called on the reloading thread after each successful reload. */
[[nodiscard]] bool maintenance_init(struct maintenance *maintenance, struct api *api,
                                    reload_function *on_reload, struct error *error);
void maintenance_release(struct maintenance *maintenance);
