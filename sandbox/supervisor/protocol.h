/* The messages between the sandbox's processes, over SOCK_SEQPACKET sockets. */
#pragma once

#include <sys/types.h>

#include "sandbox/isolation/visible_paths.h"
#include "sandbox/linux/descriptor.h"

/* Sends one message with up to MAX_REQUEST_DESCRIPTORS descriptors. Sets errno. */
[[nodiscard]] bool packet_send(int socket, const void *bytes, size_t size, const int *descriptors,
                               size_t count);
/* Returns the size of the next message, 0 if the peer has closed, or -1 with errno set. Entries of
 * `descriptors` that were not received are -1. */
[[nodiscard]] ssize_t packet_receive(int socket, void *bytes, size_t size, int *descriptors,
                                     size_t count);

/* Sends a request whose `streams` are set. */
[[nodiscard]] bool request_send(int socket, const struct sandbox_request *request,
                                struct error *error);

/* The pointers in `request` point into the other fields. */
struct received_request {
    struct sandbox_request request;
    int streams[MAX_REQUEST_DESCRIPTORS];
    char *bytes;
    const char **strings;
};

/* Returns false if the peer has closed. Release it only after success; that closes the streams. */
[[nodiscard]] bool request_receive(int socket, struct received_request *received);
void received_request_release(struct received_request *received);

/* Both set errno. The received paths are all allocated, `writable` too. */
[[nodiscard]] bool visible_paths_send(int socket, const struct visible_paths *visible);
[[nodiscard]] bool visible_paths_receive(int socket, struct visible_paths *visible);

/* The supervisor's answer to a request. */
struct supervisor_reply {
    bool ok;
    struct sandbox_result result;
    struct error error;
};
