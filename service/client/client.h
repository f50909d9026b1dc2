/* Calls to the service's API, for the worker and for `submit`. */
#pragma once

#include <curl/curl.h>

#include "common/cleanup.h"
#include "common/text/json.h"
#include "judge/language/source/sources.h"

/* For one thread at a time. It keeps its connection open between calls. */
struct client {
    const char *server;
    char *base; /* up to and including /api/v1 */
    char *authorization;
    CURL *handle;
    CURLM *transfers;
    bool has_connected; /* set by client_call_with_retry */
};

/* `server` is an http:// or https:// address, or unix:PATH. It must outlive the client. */
[[nodiscard]] bool client_init(struct client *client, const char *server, const char *token,
                               struct error *error);
void client_release(struct client *client);

/* A POST if it has `json` or `files`, and otherwise a GET. */
struct client_request {
    const char *path; /* after /api/v1 */
    const json_t *json;
    const struct sources *files;
    const char *student;         /* with `files`; may be nullptr */
    const char *idempotency_key; /* may be nullptr */
    int64_t timeout_ms;          /* the inactivity timeout; 0 for 30 seconds */
    const int *cancel;           /* a descriptor that ends the call when readable; may be nullptr */
};

struct reply {
    long status; /* 0 if no response arrived */
    struct text body;
    json_t *json; /* nullptr if the body is not JSON */
};

/* Returns true for a 2xx status. Otherwise `error` is the server's message, with ERROR_RETRY for
 * 408, 429, 5xx and transport errors. Always initialises `reply`. */
[[nodiscard]] bool client_call(struct client *client, const struct client_request *request,
                               struct reply *reply, struct error *error);
void reply_release(struct reply *reply);
