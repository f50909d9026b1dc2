/* Shared by server.c and connection.c. Only the server's thread uses it, except that a pool thread
 * owns a request while running its handler. */
#pragma once

#include <microhttpd.h>
#include <sys/queue.h>

#include "service/http/linger.h"
#include "service/http/pool.h"
#include "service/http/server.h"

enum stage {
    STAGE_IDLE, /* no request, or its headers are still coming */
    STAGE_ADMITTING,
    STAGE_ADMITTED,
    STAGE_READING,
    STAGE_HANDLING,
    STAGE_WAITING,
    STAGE_RESPONDING,
};

struct connection {
    struct pool_task task;
    struct MHD_Connection *handle;
    int socket;
    enum stage stage;
    struct request request;
    bool is_admitted;
    bool body_unread;
    /* On clock_get_seconds; 0 while the server is processing. libmicrohttpd's timeout measures only
     * inactivity, which a slow client can evade. */
    double deadline;
    double wait_deadline;
    TAILQ_ENTRY(connection) all_link;
    TAILQ_ENTRY(connection) waiting_link;
};

TAILQ_HEAD(connection_list, connection);

struct http_server {
    struct MHD_Daemon *daemon;
    struct http_handlers handlers;
    struct events *events;
    struct pool *pool;
    struct connection_list connections; /* least recently active first */
    unsigned connection_count;
    unsigned connection_limit;
    struct connection_list waiting;
    struct lingering lingering;
    size_t requests;
    bool waits_ended;
    bool stopped; /* the pool has no threads left */
    double next_sweep;
};

/* libmicrohttpd's callbacks. `context` is the server. */
void connection_changed(void *context, struct MHD_Connection *handle, void **slot,
                        enum MHD_ConnectionNotificationCode change);
enum MHD_Result connection_advance(void *context, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *version, const char *data,
                                   size_t *size, void **slot);
void connection_completed(void *context, struct MHD_Connection *handle, void **slot,
                          enum MHD_RequestTerminationCode reason);

/* Ends a connection that is past its deadline. */
void connection_time_out(struct connection *connection);
