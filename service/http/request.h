/* One HTTP request and its response, as plain data that no library owns. */
#pragma once

#include <stdint.h>

#include "common/text/json.h"
#include "common/text/strings.h"
#include "common/text/text.h"

struct response {
    unsigned status; /* 0 until there is one */
    const char *type;
    struct text body;
    const struct text *shared_body; /* unless nullptr, it is sent in place of `body` */
    struct strings headers;         /* a name, then its value */
};

/* Long polling. A handler that sets `seconds` and no response is rerun when the topic's counter
 * differs from `seen`, and finally with `expired` set, when it must respond. */
struct wait {
    long seconds;
    unsigned topic;
    unsigned seen;
    uint64_t wake_group; /* unless 0, an event wakes only one request of this group */
    double not_before;   /* on clock_get_seconds; no event wakes the request sooner */
    bool resumed;
    bool expired;
};

struct request {
    char *method;
    struct strings path;    /* its decoded segments */
    struct strings query;   /* a name, then its value */
    struct text headers;    /* the same, each ended by a NUL */
    bool malformed;         /* the path or the query has a bad escape, a NUL or invalid UTF-8 */
    char peer[48];          /* the numeric address, or "unix" */
    int64_t declared_bytes; /* of the body; -1 if it is chunked */
    size_t body_limit;      /* set when the request is admitted */
    struct text body;
    int64_t arrived_at; /* when its last byte came, in milliseconds since 1970 */
    struct response response;
    struct wait wait;
    void *state; /* owned by the handlers */
};

/* `path` is as it was sent, without the query. */
void request_init(struct request *request, const char *method, const char *path);
/* Both as they were sent, with each '+' already a space. */
void request_add_query(struct request *request, const char *name, const char *value);
void request_add_header(struct request *request, const char *name, const char *value);
void request_release(struct request *request);

/* These return nullptr if `name` is absent. A repeated header is treated as absent. */
const char *request_get_query(const struct request *request, const char *name);
const char *request_get_header(const struct request *request, const char *name);
char *request_copy_cookie(const struct request *request, const char *name);

void response_add_header(struct response *response, const char *name, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* `type` must outlive the response. */
void respond_bytes(struct response *response, unsigned status, const char *type, const void *bytes,
                   size_t count);
/* Does not copy `body`, which must outlive the response. Unauthenticated routes use it, so that
 * clients that never read cannot exhaust memory. */
void respond_shared(struct response *response, unsigned status, const char *type,
                    const struct text *body);
/* Responds with an attachment. `file_name` must need no escaping. */
void respond_csv(struct response *response, const char *file_name, const struct text *csv);
/* Releases the value. */
void respond_json(struct response *response, unsigned status, json_t *value);
/* As application/problem+json. Adds "status" and "title" to the object, and releases it. */
void respond_problem(struct response *response, unsigned status, json_t *problem);
