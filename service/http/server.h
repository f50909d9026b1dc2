/* The HTTP server. It knows no route.
 *
 * The thread that calls http_server_step does all the reading and writing, and never waits for the
 * database. Handlers run on a pool of threads while their connection is suspended. A request with a
 * body goes there twice: to be admitted, before any of the body is read, and to be handled. A
 * request that waits for an event holds no thread. */
#pragma once

#include "service/http/events.h"
#include "service/http/request.h"

constexpr int HTTP_MAX_CONNECTIONS = 16000;
/* For a request's headers and its response's. Each waiting page holds this much. */
constexpr int HTTP_HEADER_BYTES = 10 << 10;
/* The timeout for the headers, and the initial one for a body or a response. */
constexpr int HTTP_TIMEOUT_SECONDS = 10;
/* Each transfer of this many bytes extends the timeout by one second. */
constexpr int HTTP_MIN_BYTES_PER_SECOND = 16 << 10;

struct http_handlers {
    int threads;
    void *context;
    /* Sets either a response or `body_limit`. */
    void (*admit)(void *context, struct request *request, int thread);
    /* Sets either a response or `wait`. */
    void (*handle)(void *context, struct request *request, int thread);
    /* Called once for each request, on the server's thread, however it ended. */
    void (*finish)(void *context, struct request *request);
};

struct http_server;

/* Accepts connections on `socket`, which the caller still owns. Returns nullptr on failure. */
[[nodiscard]] struct http_server *http_server_create(int socket,
                                                     const struct http_handlers *handlers,
                                                     struct events *events, struct error *error);
void http_server_destroy(struct http_server *server);

/* Runs one iteration of the event loop. Returns whether the descriptor `other` is readable. */
bool http_server_step(struct http_server *server, int other);
/* From now on, every wait expires at once. */
void http_server_end_waits(struct http_server *server);
size_t http_server_count_requests(const struct http_server *server);
