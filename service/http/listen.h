/* The socket that the service listens on. */
#pragma once

#include <sys/socket.h>

#include "common/error.h"

constexpr char UNIX_PREFIX[] = "unix:";

struct listening {
    int socket;
    char *url;     /* for local clients: "http://127.0.0.1:8080" or "unix:PATH" */
    bool is_local; /* no other machine can connect */
};

/* `address` is HOST:PORT, [IPV6]:PORT or unix:PATH. Port 0 stands for any that is free. */
[[nodiscard]] bool listening_init(struct listening *listening, const char *address,
                                  struct error *error);
/* Closes the socket, and removes the file of a Unix one. */
void listening_release(struct listening *listening);

/* Writes the numeric host, with an IPv4 address as such even on an IPv6 socket, or "unix". */
void address_describe(const struct sockaddr *address, char *text, size_t size);
