/* A run never holds the caller's descriptors, which may be a terminal, a socket or a file that it
 * could reopen and change. It gets pipes or a sealed copy, and the supervisor moves the bytes. */
#pragma once

#include <poll.h>

#include "sandbox/linux/descriptor.h"
#include "sandbox/sandbox.h"

struct relay {
    int pipe; /* our end; -1 after EOF, or if no relay is needed */
    int caller_fd;
    bool is_input;
    bool may_block;     /* whether I/O on `caller_fd` can block */
    int64_t max_bytes;  /* later bytes are dropped */
    int64_t read_bytes; /* including dropped bytes */
    size_t start;       /* of the bytes in `buffer` that are still to be written */
    size_t end;
    char buffer[64 << 10];
};

struct streams {
    int run_fds[STREAM_COUNT]; /* the run's ends, for the caller to close once they are sent */
    struct relay relays[STREAM_COUNT];
};

/* Installs the SIGALRM handler that interrupts a blocked transfer. Call it once. */
void streams_init(void);
/* Close them even after a failure. */
[[nodiscard]] bool streams_open(struct streams *streams, const struct sandbox_request *request,
                                struct error *error);
void streams_get_poll_fds(const struct streams *streams, struct pollfd poll_fds[STREAM_COUNT]);
/* Transfers data on the streams that poll reported, blocking for a few milliseconds at most. */
[[nodiscard]] bool streams_advance(struct streams *streams,
                                   const struct pollfd poll_fds[STREAM_COUNT], struct error *error);
/* Forwards the remaining output after the run has ended, unless `cancel_fd` becomes readable. */
[[nodiscard]] bool streams_drain(struct streams *streams, int cancel_fd, struct error *error);
bool streams_has_overflowed(const struct streams *streams, int stream);
void streams_close(struct streams *streams);
