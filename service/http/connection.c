#include "service/http/connection.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "service/course/dates.h"
#include "service/http/listen.h"

/* Sent with every response that does not set its own. */
static const char *const default_headers[][2] = {
    {"Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"},
};

/* Whether the connection is blocked on its client outside any per-caller limit: it has sent no
 * request, is sending a body that will be rejected, or has not read its response. */
static bool is_evictable(const struct connection *connection)
{
    return connection->deadline != 0 &&
           (connection->stage != STAGE_READING || connection->request.body_limit == 0);
}

/* Anyone can open idle connections, so near the limit each new one evicts the least recently
 * active. libmicrohttpd stops accepting at the limit itself, hence the margin of 1/16. */
static void evict_idle_connection(struct http_server *server)
{
    if (server->connection_count < server->connection_limit - server->connection_limit / 16)
        return;
    struct connection *oldest = TAILQ_FIRST(&server->connections);
    while (oldest && !is_evictable(oldest))
        oldest = TAILQ_NEXT(oldest, all_link);
    if (oldest)
        connection_time_out(oldest);
}

static void mark_active(struct http_server *server, struct connection *connection)
{
    TAILQ_REMOVE(&server->connections, connection, all_link);
    TAILQ_INSERT_TAIL(&server->connections, connection, all_link);
}

void connection_changed(void *context, struct MHD_Connection *handle, void **slot,
                        enum MHD_ConnectionNotificationCode change)
{
    struct http_server *server = context;
    struct connection *connection = *slot;
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        evict_idle_connection(server);
        server->connection_count++;
        *slot = connection = ALLOCATE(struct connection, 1);
        connection->handle = handle;
        connection->socket =
            MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        connection->deadline = clock_get_seconds() + HTTP_TIMEOUT_SECONDS;
        TAILQ_INSERT_TAIL(&server->connections, connection, all_link);
        return;
    }
    if (connection->body_unread)
        lingering_add(&server->lingering, connection->socket);
    server->connection_count--;
    TAILQ_REMOVE(&server->connections, connection, all_link);
    free(connection);
}

static enum MHD_Result copy_value(void *request, enum MHD_ValueKind kind, const char *name,
                                  const char *value)
{
    (kind == MHD_HEADER_KIND ? request_add_header : request_add_query)(request, name,
                                                                       value ? value : "");
    return MHD_YES;
}

static void start_request(struct connection *connection, const char *method, const char *path)
{
    struct request *request = &connection->request;
    struct MHD_Connection *handle = connection->handle;
    request_init(request, method, path);
    MHD_get_connection_values(handle, MHD_HEADER_KIND, copy_value, request);
    MHD_get_connection_values(handle, MHD_GET_ARGUMENT_KIND, copy_value, request);
    address_describe(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
        request->peer, sizeof request->peer);

    /* libmicrohttpd has already rejected a non-numeric Content-Length. */
    const char *length = MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Content-Length");
    if (MHD_lookup_connection_value(handle, MHD_HEADER_KIND, "Transfer-Encoding"))
        request->declared_bytes = -1;
    else if (length)
        request->declared_bytes = strtoll(length, nullptr, 10);
    connection->is_admitted = false;
    connection->body_unread = request->declared_bytes != 0;
    connection->wait_deadline = 0;
}

static enum MHD_Result dispatch_to_pool(struct http_server *server, struct connection *connection,
                                        enum stage stage)
{
    if (server->stopped)
        return MHD_NO;
    connection->stage = stage;
    connection->deadline = 0;
    MHD_suspend_connection(connection->handle);
    pool_add(server->pool, &connection->task);
    return MHD_YES;
}

static enum MHD_Result send_response(struct connection *connection)
{
    struct response *response = &connection->request.response;
    const struct text *body = response->shared_body ? response->shared_body : &response->body;
    size_t size = body->length;
    connection->stage = STAGE_RESPONDING;
    connection->deadline =
        clock_get_seconds() + HTTP_TIMEOUT_SECONDS + (double)size / HTTP_MIN_BYTES_PER_SECOND;
    struct MHD_Response *reply = MHD_create_response_from_buffer(
        size, (char *)text_get_string(body), MHD_RESPMEM_PERSISTENT);
    if (!reply)
        return MHD_NO;
    if (response->type)
        MHD_add_response_header(reply, "Content-Type", response->type);
    for (size_t i = 0; i < response->headers.count; i += 2)
        MHD_add_response_header(reply, response->headers.items[i], response->headers.items[i + 1]);
    for (size_t i = 0; i < COUNT_OF(default_headers); i++)
        if (!MHD_get_response_header(reply, default_headers[i][0]))
            MHD_add_response_header(reply, default_headers[i][0], default_headers[i][1]);
    enum MHD_Result result = MHD_queue_response(connection->handle, response->status, reply);
    MHD_destroy_response(reply);
    return result;
}

/* libmicrohttpd sends no response in the middle of a body, so this one is written directly. The
 * caller then closes the connection. */
static void interrupt_body(struct connection *connection, unsigned status, const char *detail)
{
    struct response *response = &connection->request.response;
    respond_problem(response, status, json_pack("{s:s}", "detail", detail));
    CLEANUP(text_release) struct text bytes = {};
    text_printf(&bytes,
                "HTTP/1.1 %u %s\r\nConnection: close\r\nContent-Type: %s\r\n"
                "Content-Length: %zu\r\n\r\n%s",
                status, MHD_get_reason_phrase_for(status), response->type, response->body.length,
                response->body.data);
    send(connection->socket, bytes.data, bytes.length, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static enum MHD_Result read_body(struct connection *connection, const char *data, size_t *size)
{
    struct request *request = &connection->request;
    if (request->response.status)
        return MHD_NO; /* it has timed out */
    if (*size > request->body_limit - request->body.length) {
        interrupt_body(connection, 413, "the request is too large");
        return MHD_NO;
    }
    text_add_bytes(&request->body, data, *size);
    connection->deadline += (double)*size / HTTP_MIN_BYTES_PER_SECOND;
    /* Caps the credit, so that a fast client cannot stall later. */
    if (connection->deadline > clock_get_seconds() + HTTP_TIMEOUT_SECONDS)
        connection->deadline = clock_get_seconds() + HTTP_TIMEOUT_SECONDS;
    *size = 0;
    return MHD_YES;
}

/* Called after the headers, for each chunk of the body, and after the body. A call that suspends
 * the connection is repeated when it resumes. */
enum MHD_Result connection_advance(void *context, struct MHD_Connection *handle, const char *path,
                                   const char *method, const char *, const char *data, size_t *size,
                                   void **slot)
{
    struct http_server *server = context;
    struct connection *connection =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct request *request = &connection->request;
    mark_active(server, connection);
    switch (connection->stage) {
    case STAGE_IDLE:
        *slot = connection;
        server->requests++;
        start_request(connection, method, path);
        connection->stage = STAGE_READING;
        return connection->body_unread ? dispatch_to_pool(server, connection, STAGE_ADMITTING)
                                       : MHD_YES;
    case STAGE_ADMITTED:
        if (request->response.status)
            return send_response(connection);
        connection->stage = STAGE_READING;
        connection->deadline = clock_get_seconds() + HTTP_TIMEOUT_SECONDS;
        return MHD_YES;
    case STAGE_READING:
        if (*size > 0 || request->response.status)
            return read_body(connection, data, size);
        connection->body_unread = false;
        request->arrived_at = date_get_now();
        return dispatch_to_pool(server, connection, STAGE_HANDLING);
    default:
        return request->response.status ? send_response(connection) : MHD_NO;
    }
}

void connection_completed(void *context, struct MHD_Connection *, void **slot,
                          enum MHD_RequestTerminationCode)
{
    struct http_server *server = context;
    struct connection *connection = *slot;
    if (!connection)
        return;
    *slot = nullptr;
    server->handlers.finish(server->handlers.context, &connection->request);
    request_release(&connection->request);
    server->requests--;
    connection->stage = STAGE_IDLE;
    connection->deadline = clock_get_seconds() + HTTP_TIMEOUT_SECONDS;
}

void connection_time_out(struct connection *connection)
{
    if (connection->stage == STAGE_READING)
        interrupt_body(connection, 408, "the request came too slowly");
    connection->deadline = 0;
    /* libmicrohttpd then reads the end of the stream, and closes the connection as usual. */
    shutdown(connection->socket, SHUT_RDWR);
}
