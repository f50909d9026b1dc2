/* The HTTP API, independent of sockets: it maps a request to a response. */
#pragma once

#include "service/api/throttle.h"
#include "service/course/reload.h"
#include "service/http/server.h"
#include "service/web/site.h"

constexpr int API_THREADS = 8;
constexpr int MAX_HTTP_STATUS = 599;

/* The strings must outlive the API. */
struct api_options {
    const char *course;   /* its directory */
    const char *database; /* a path or a URL */
    const char *url;      /* the public URL; nullptr to derive it from each request */
    int64_t lease_ms;
    const char *user_header;        /* the header with the user's name, or nullptr */
    struct strings trusted_proxies; /* the peers, as in struct request, that may send it */
};

struct api {
    struct api_options options;
    struct live_course course;
    struct languages languages;
    struct text openapi;
    struct site site;
    struct database *databases[API_THREADS]; /* one for each thread */
    struct events *events;
    struct throttle throttle;
    struct secret local_token;    /* of the local worker; never stored */
    atomic_bool draining;         /* shutting down: claims are rejected */
    atomic_long last_space_check; /* the second in which the database last had enough free space */
    /* For /metrics. */
    atomic_ulong responses[MAX_HTTP_STATUS + 1];
    atomic_ulong submissions;
    atomic_ulong results;
    atomic_ulong expired_leases;
    atomic_long last_logged; /* the second in which a failure was last logged */
};

/* Loads the course, and opens and migrates the database. */
[[nodiscard]] bool api_init(struct api *api, const struct api_options *options,
                            struct error *error);
void api_release(struct api *api);

struct http_handlers api_get_handlers(struct api *api);

/* Logs `error`, at most once a second so that an outage does not flood the log. */
void api_log_error(struct api *api, const struct error *error);
