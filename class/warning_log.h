/* Records every warning for the reports, and forwards it to the previous listener. */
#pragma once

#include <pthread.h>

#include "common/listener.h"
#include "common/text/json.h"

struct warning_log {
    json_t *warnings; /* each has a `code` and a message */
    pthread_mutex_t lock;
    struct listener listener;
    const struct listener *previous;
};

/* The log is this thread's listener until it is released, and must not move meanwhile. */
void warning_log_init(struct warning_log *log);
void warning_log_release(struct warning_log *log);
