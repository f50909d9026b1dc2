#include "service/serve.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/os/clock.h"
#include "service/process.h"

constexpr int RESTART_WORKER_SECONDS = 2;
constexpr int DRAIN_JOBS_SECONDS = 60;
constexpr int ABORT_JOBS_SECONDS = 5;
constexpr int DRAIN_REQUESTS_SECONDS = 15;

static void add_hidden(struct strings *arguments, const char *path, const char *suffix)
{
    CLEANUP(pointer_free) char *real = realpath(path, nullptr);
    if (real)
        strings_add_owned(arguments, string_printf("--hide=%s%s", real, suffix));
}

/* The local worker uses the same routes as a remote one, with the in-memory `local_token`. */
static void start_worker(struct server *server)
{
    const struct serve_options *options = server->options;
    CLEANUP(strings_release) struct strings arguments = {};
    strings_add(&arguments, SERVICE_PROGRAM);
    strings_add(&arguments, "worker");
    strings_add_owned(&arguments, string_printf("--server=%s", server->listening.url));
    strings_add_owned(&arguments, string_printf("--jobs=%d", options->workers));
    for (size_t i = 0; i < options->worker_options.count; i++)
        strings_add(&arguments, options->worker_options.items[i]);
    add_hidden(&arguments, options->api.course, "");
    static const char *const sqlite_files[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(sqlite_files); i++)
        add_hidden(&arguments, options->api.database, sqlite_files[i]);
    struct course *course = live_course_get(&server->api.course);
    for (size_t i = 0; i < course->assignment_count; i++)
        add_hidden(&arguments, course->assignments[i].directory, "");
    course_destroy(course);

    struct error error;
    bool started = process_start((const char *const *)arguments.items, server->api.local_token.text,
                                 &server->worker, &error);
    if (!started) {
        log_warning("local-worker", "%s", error.message);
        server->worker = 0;
    }
    server->worker_start_time = started ? 0 : clock_get_seconds() + RESTART_WORKER_SECONDS;
}

static void reap_worker(struct server *server)
{
    int status;
    if (!server->worker || waitpid(server->worker, &status, WNOHANG) != server->worker)
        return;
    server->worker = 0;
    if (server->api.draining)
        return;
    bool is_fatal = WIFEXITED(status) && WEXITSTATUS(status) == STATUS_BAD_INPUT;
    log_warning("local-worker", is_fatal ? "the local worker cannot run; submissions will wait"
                                         : "the local worker ended; starting another");
    server->worker_start_time = is_fatal ? 0 : clock_get_seconds() + RESTART_WORKER_SECONDS;
}

/* Returns false on SIGTERM or SIGINT. */
static bool run_step(struct server *server)
{
    int signal =
        http_server_step(server->http, server->signals) ? signals_take(server->signals) : 0;
    if (signal == SIGCHLD)
        reap_worker(server);
    if (signal == SIGHUP)
        server->maintenance.must_reload = true;
    return signal != SIGTERM && signal != SIGINT;
}

/* Sends `signal` to the worker, and keeps serving for up to `seconds`. Returns whether it
 * exited. */
static bool stop_worker(struct server *server, int signal, double seconds)
{
    if (server->worker)
        kill(server->worker, signal);
    for (double end = clock_get_seconds() + seconds; server->worker && clock_get_seconds() < end;)
        if (!run_step(server))
            break;
    return !server->worker;
}

static void drain_server(struct server *server)
{
    server->api.draining = true;
    bool is_graceful = stop_worker(server, SIGTERM, DRAIN_JOBS_SECONDS);
    /* SIGINT this time, since two pending SIGTERMs would be merged. */
    if (!stop_worker(server, SIGINT, ABORT_JOBS_SECONDS)) {
        kill(server->worker, SIGKILL);
        waitpid(server->worker, nullptr, 0);
    }
    http_server_end_waits(server->http);
    double end = clock_get_seconds() + (is_graceful ? DRAIN_REQUESTS_SECONDS : 1);
    while (run_step(server) && http_server_count_requests(server->http) > 0 &&
           clock_get_seconds() < end)
        continue;
}

void server_run(struct server *server)
{
    server->worker_start_time = server->options->workers > 0 ? clock_get_seconds() : 0;
    do {
        if (server->worker_start_time != 0 && clock_get_seconds() >= server->worker_start_time)
            start_worker(server);
    } while (run_step(server));
    drain_server(server);
}

bool server_init(struct server *server, const struct serve_options *options, struct error *error)
{
    *server = (struct server){.options = options};
    mallopt(M_ARENA_MAX, 2); /* otherwise each thread keeps the most that it ever used */
    if (!listening_init(&server->listening, options->listen, error) ||
        !api_init(&server->api, &options->api, error))
        return false;
    /* Only now, so that Ctrl-C ends a long first load at once. */
    server->signals = signals_catch((int[]){SIGTERM, SIGINT, SIGHUP, SIGCHLD, 0}, error);
    if (server->signals < 0 ||
        !maintenance_init(&server->maintenance, &server->api, options->on_reload, error))
        return false;
    struct http_handlers handlers = api_get_handlers(&server->api);
    server->http =
        http_server_create(server->listening.socket, &handlers, server->api.events, error);
    return server->http != nullptr;
}

void server_release(struct server *server)
{
    http_server_destroy(server->http);
    listening_release(&server->listening);
    maintenance_release(&server->maintenance);
    api_release(&server->api);
    if (server->signals > 0)
        close(server->signals);
    *server = (struct server){};
}
