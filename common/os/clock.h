#pragma once

#include <time.h>

/* Seconds on a clock that never goes back; only differences mean anything. */
static inline double clock_get_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
