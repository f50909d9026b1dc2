/* Confines the calling process, for our own code that parses untrusted bytes. It needs no program
 * to execute, so it costs only a fork, where a full sandbox costs several milliseconds. */
#pragma once

#include <stdint.h>

struct confinement {
    int input;  /* the only descriptor that it may read */
    int output; /* the only descriptor that it may write */
    int cpu_seconds;
    int64_t memory_bytes; /* on top of what the process has mapped already */
};

/* Call it in a forked child. Afterwards the child can compute, allocate, use the two descriptors
 * and exit; other system calls fail with EPERM. It is killed when its parent ends. Returns 0, or
 * an errno value if the process could not be confined. */
[[nodiscard]] int confine_self(const struct confinement *confinement);
