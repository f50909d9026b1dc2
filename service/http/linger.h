/* Lingering close. Closing a socket with unread input sends a TCP reset, which can discard the
 * error response, so input is first drained for up to LINGER_SECONDS. */
#pragma once

#include <poll.h>
#include <stddef.h>

constexpr int LINGER_MAX_SOCKETS = 64;
constexpr int LINGER_SECONDS = 2;

struct lingering {
    struct pollfd sockets[LINGER_MAX_SOCKETS];
    double deadlines[LINGER_MAX_SOCKETS];
    size_t count;
};

/* Duplicates `socket`, which is about to be closed, unless the set is full. */
void lingering_add(struct lingering *lingering, int socket);
/* Discards pending input, and closes the sockets that are at EOF or past their deadline. */
void lingering_drain(struct lingering *lingering);
void lingering_release(struct lingering *lingering);
