/* Counts the steps of a long operation and reports them to the listener: at most ten times a
 * second, and not in the first 0.2 s. */
#pragma once

#include <stdatomic.h>

#include "common/listener.h"

struct progress {
    const struct listener *listener; /* nullptr if there is no progress callback */
    const char *label;
    uint64_t total;
    double started;
    atomic_uint_fast64_t done;
    _Atomic double reported; /* the time of the last update; 0 before the first */
};

void progress_start(struct progress *progress, const char *label, uint64_t total);
/* Safe from any thread. nullptr is ignored. */
void progress_advance(struct progress *progress, uint64_t steps);
void progress_finish(struct progress *progress);
