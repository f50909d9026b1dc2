/* One server: the API on a socket, its maintenance threads, and its local worker. */
#pragma once

#include "service/http/listen.h"
#include "service/maintenance.h"

struct serve_options {
    struct api_options api;
    const char *listen;
    int workers;                   /* the jobs that the local worker runs at once; 0 for none */
    struct strings worker_options; /* more arguments for it */
    reload_function *on_reload;    /* as for maintenance_init */
};

struct server {
    const struct serve_options *options;
    struct listening listening;
    struct api api;
    struct maintenance maintenance;
    struct http_server *http;
    int signals;
    pid_t worker;             /* 0 while there is none */
    double worker_start_time; /* when to start it next; 0 for never */
};

/* Once this returns, connections are accepted, although none is answered before server_run. Until
 * then the caller may use the API's databases. */
[[nodiscard]] bool server_init(struct server *server, const struct serve_options *options,
                               struct error *error);
/* Serves until SIGTERM or SIGINT, then drains: it rejects claims, and waits for the local worker's
 * jobs and the requests in progress. A second signal aborts the drain. SIGHUP reloads the
 * course. */
void server_run(struct server *server);
void server_release(struct server *server);
