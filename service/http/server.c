#include "service/http/server.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/resource.h>

#include "common/memory.h"
#include "common/os/clock.h"
#include "service/http/connection.h"

constexpr int SWEEP_MS = 100;
constexpr int SPARE_DESCRIPTORS = 200;
constexpr int MAX_WAKE_GROUPS = 64;

/* On a thread of the pool. */
static void run_handlers(void *context, struct pool_task *task, int thread)
{
    const struct http_handlers *handlers = &((struct http_server *)context)->handlers;
    struct connection *connection = (struct connection *)task;
    struct request *request = &connection->request;
    if (!connection->is_admitted)
        handlers->admit(handlers->context, request, thread);
    connection->is_admitted = true;
    if (connection->stage == STAGE_HANDLING && !request->response.status)
        handlers->handle(handlers->context, request, thread);
}

static void resume_connection(struct connection *connection, enum stage stage)
{
    connection->stage = stage;
    MHD_resume_connection(connection->handle);
}

/* Returns whether any request has begun to wait. */
static bool collect_finished(struct http_server *server)
{
    bool has_new_waiter = false;
    for (struct pool_task *task = pool_take_finished(server->pool), *next; task; task = next) {
        next = STAILQ_NEXT(task, link);
        struct connection *connection = (struct connection *)task;
        const struct request *request = &connection->request;
        if (connection->stage == STAGE_ADMITTING) {
            resume_connection(connection, STAGE_ADMITTED);
        } else if (request->response.status || request->wait.expired) {
            resume_connection(connection, STAGE_RESPONDING);
        } else {
            if (connection->wait_deadline == 0)
                connection->wait_deadline = clock_get_seconds() + (double)request->wait.seconds;
            connection->stage = STAGE_WAITING;
            TAILQ_INSERT_TAIL(&server->waiting, connection, waiting_link);
            has_new_waiter = true;
        }
    }
    return has_new_waiter;
}

/* libmicrohttpd does not watch a suspended connection. */
static bool is_client_disconnected(const struct connection *connection)
{
    struct pollfd socket = {.fd = connection->socket, .events = POLLRDHUP};
    return poll(&socket, 1, 0) > 0;
}

/* The wake groups of which one request has been woken in this pass. */
struct woken_groups {
    uint64_t groups[MAX_WAKE_GROUPS];
    size_t count;
};

static bool is_group_woken(const struct woken_groups *woken, uint64_t group)
{
    for (size_t i = 0; i < woken->count; i++)
        if (woken->groups[i] == group)
            return true;
    return false;
}

/* Reruns the waiting requests that have an event or have expired. Drops those whose client has
 * disconnected, so that a dead worker claims no job. */
static void wake_waiting(struct http_server *server, bool detect_disconnects)
{
    struct woken_groups woken = {};
    double now = clock_get_seconds();
    for (struct connection *connection = TAILQ_FIRST(&server->waiting), *next; connection;
         connection = next) {
        next = TAILQ_NEXT(connection, waiting_link);
        struct wait *wait = &connection->request.wait;
        unsigned counter = server->events->counters[wait->topic];
        if (wait->wake_group && is_group_woken(&woken, wait->wake_group))
            wait->seen = counter;
        wait->expired = server->waits_ended || now >= connection->wait_deadline;
        bool wakes = wait->expired || (wait->seen != counter && now >= wait->not_before);
        bool is_disconnected = (wakes || detect_disconnects) && is_client_disconnected(connection);
        if (!wakes && !is_disconnected)
            continue;
        TAILQ_REMOVE(&server->waiting, connection, waiting_link);
        if (is_disconnected || server->stopped) {
            resume_connection(connection, STAGE_RESPONDING);
            continue;
        }
        if (wait->wake_group && woken.count < MAX_WAKE_GROUPS)
            woken.groups[woken.count++] = wait->wake_group;
        wait->resumed = true;
        connection->stage = STAGE_HANDLING;
        pool_add(server->pool, &connection->task);
    }
}

static void sweep_connections(struct http_server *server)
{
    double now = clock_get_seconds();
    struct connection *connection;
    TAILQ_FOREACH(connection, &server->connections, all_link)
    {
        if (connection->deadline != 0 && now > connection->deadline)
            connection_time_out(connection);
    }
    /* Detecting disconnects costs a system call per request, so it is done once a second. */
    wake_waiting(server, (long)now != (long)(server->next_sweep - SWEEP_MS / 1000.0));
    server->next_sweep = now + SWEEP_MS / 1000.0;
}

bool http_server_step(struct http_server *server, int other)
{
    enum { OTHER, FINISHED, RAISED, SOCKETS, LINGERING };
    struct pollfd watched[LINGERING + LINGER_MAX_SOCKETS] = {
        [OTHER] = {other, POLLIN, 0},
        [FINISHED] = {pool_get_descriptor(server->pool), POLLIN, 0},
        [RAISED] = {server->events->raised, POLLIN, 0},
        [SOCKETS] = {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                     POLLIN, 0},
    };
    memcpy(watched + LINGERING, server->lingering.sockets, sizeof server->lingering.sockets);
    MHD_UNSIGNED_LONG_LONG timeout_ms;
    if (MHD_get_timeout(server->daemon, &timeout_ms) != MHD_YES || timeout_ms > SWEEP_MS)
        timeout_ms = SWEEP_MS;
    poll(watched, LINGERING + server->lingering.count, (int)timeout_ms);

    eventfd_t raised = 0;
    if (watched[RAISED].revents)
        eventfd_read(server->events->raised, &raised);
    bool has_new_waiter = watched[FINISHED].revents && collect_finished(server);
    if (clock_get_seconds() >= server->next_sweep)
        sweep_connections(server);
    else if (raised || has_new_waiter)
        wake_waiting(server, false);
    MHD_run(server->daemon);
    lingering_drain(&server->lingering);
    return watched[OTHER].revents != 0;
}

static size_t skip_unescape(void *, struct MHD_Connection *, char *text)
{
    return strlen(text);
}

/* Raises the limit on descriptors as far as is needed and allowed. */
static unsigned raise_connection_limit(void)
{
    struct rlimit limit = {};
    rlim_t needed = HTTP_MAX_CONNECTIONS + SPARE_DESCRIPTORS;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < needed ? limit.rlim_max : needed;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (unsigned)(limit.rlim_cur > 2 * SPARE_DESCRIPTORS ? limit.rlim_cur - SPARE_DESCRIPTORS
                                                             : limit.rlim_cur / 2);
}

struct http_server *http_server_create(int socket, const struct http_handlers *handlers,
                                       struct events *events, struct error *error)
{
    struct http_server *server = ALLOCATE(struct http_server, 1);
    server->handlers = *handlers;
    server->events = events;
    server->connection_limit = raise_connection_limit();
    TAILQ_INIT(&server->connections);
    TAILQ_INIT(&server->waiting);
    server->pool = pool_create(handlers->threads, run_handlers, server, error);
    if (server->pool) {
        // clang-format off
        server->daemon = MHD_start_daemon(
            MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, nullptr, nullptr, connection_advance, server,
            MHD_OPTION_LISTEN_SOCKET, fcntl(socket, F_DUPFD_CLOEXEC, 0),
            MHD_OPTION_CONNECTION_LIMIT, server->connection_limit,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HTTP_HEADER_BYTES,
            MHD_OPTION_NOTIFY_CONNECTION, connection_changed, server,
            MHD_OPTION_NOTIFY_COMPLETED, connection_completed, server,
            MHD_OPTION_UNESCAPE_CALLBACK, skip_unescape, nullptr,
            MHD_OPTION_END);
        // clang-format on
        if (server->daemon)
            return server;
        fail(error, ERROR_INTERNAL, "service.http-start-failed", "cannot start the HTTP server");
    }
    pool_destroy(server->pool);
    free(server);
    return nullptr;
}

void http_server_destroy(struct http_server *server)
{
    if (!server)
        return;
    /* libmicrohttpd cannot stop while a connection is suspended. */
    pool_stop(server->pool);
    server->stopped = server->waits_ended = true;
    collect_finished(server);
    wake_waiting(server, false);
    MHD_run(server->daemon);
    MHD_stop_daemon(server->daemon);
    lingering_release(&server->lingering);
    pool_destroy(server->pool);
    free(server);
}

void http_server_end_waits(struct http_server *server)
{
    server->waits_ended = true;
    wake_waiting(server, false);
}

size_t http_server_count_requests(const struct http_server *server)
{
    return server->requests;
}
