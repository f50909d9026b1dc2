/* A worker: it pulls jobs from the service over HTTP, and runs each as a process of its own. It has
 * a token and no database password, because it runs hostile code. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/text/strings.h"

struct worker_options {
    const char *server;
    const char *token;
    int jobs;                 /* how many run at once, and the cores that they use together */
    struct strings languages; /* the only ones to offer; empty for all that work here */
    struct strings hidden;    /* more paths to keep from compilers and programs */
    int64_t cache_bytes;      /* for generated tests */
    bool expose_files;        /* see struct sandbox_options */
};

/* Runs until SIGTERM or SIGINT, then finishes its jobs; a second signal releases them instead. It
 * retries through any server outage, and fails only if the server rejects it. */
[[nodiscard]] bool worker_run(const struct worker_options *options, struct error *error);
