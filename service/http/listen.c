#include "service/http/listen.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/text/units.h"

void address_describe(const struct sockaddr *address, char *text, size_t size)
{
    snprintf(text, size, "unix");
    if (address->sa_family == AF_INET)
        inet_ntop(AF_INET, &((const struct sockaddr_in *)address)->sin_addr, text, (socklen_t)size);
    if (address->sa_family != AF_INET6)
        return;
    const struct in6_addr *host = &((const struct sockaddr_in6 *)address)->sin6_addr;
    if (IN6_IS_ADDR_V4MAPPED(host))
        inet_ntop(AF_INET, host->s6_addr + 12, text, (socklen_t)size);
    else
        inet_ntop(AF_INET6, host, text, (socklen_t)size);
}

[[nodiscard]] static bool bind_to(struct listening *listening, const struct sockaddr *address,
                                  socklen_t size, const char *name, struct error *error)
{
    int on = 1;
    listening->socket = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    return (listening->socket >= 0 &&
            setsockopt(listening->socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
            bind(listening->socket, address, size) == 0 &&
            listen(listening->socket, SOMAXCONN) == 0) ||
           fail(error, ERROR_INPUT, "service.bind-failed",
                "cannot listen on %s: %s; choose another address with --listen", name,
                strerror(errno));
}

/* A server that was killed leaves its socket's file behind. */
static void remove_if_abandoned(const struct sockaddr_un *address)
{
    struct stat status;
    if (lstat(address->sun_path, &status) != 0 || !S_ISSOCK(status.st_mode))
        return;
    CLEANUP(descriptor_close)
    int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (probe >= 0 && connect(probe, (const struct sockaddr *)address, sizeof *address) != 0 &&
        errno == ECONNREFUSED)
        unlink(address->sun_path);
}

[[nodiscard]] static bool listen_on_path(struct listening *listening, const char *name,
                                         struct error *error)
{
    const char *path = name + strlen(UNIX_PREFIX);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!*path || strlen(path) >= sizeof address.sun_path)
        return fail(error, ERROR_INPUT, "service.bad-socket-path",
                    "a socket path must have 1 to %zu bytes", sizeof address.sun_path - 1);
    memcpy(address.sun_path, path, strlen(path));
    remove_if_abandoned(&address);
    /* Whoever can connect may be trusted as the proxy, so other users are kept out. */
    mode_t mask = umask(0117);
    bool ok = bind_to(listening, (struct sockaddr *)&address, sizeof address, name, error);
    umask(mask);
    listening->url = ok ? string_copy(name) : nullptr;
    listening->is_local = true;
    return ok;
}

[[nodiscard]] static bool describe_port(struct listening *listening, struct error *error)
{
    struct sockaddr_in6 address = {}; /* large enough for either family */
    socklen_t size = sizeof address;
    if (getsockname(listening->socket, (struct sockaddr *)&address, &size) != 0)
        return fail_errno(error, "service.getsockname-failed", "cannot read the socket's address");
    char numeric[INET6_ADDRSTRLEN];
    address_describe((struct sockaddr *)&address, numeric, sizeof numeric);
    listening->is_local = string_starts_with(numeric, "127.") || string_equals(numeric, "::1");
    const char *host = string_equals(numeric, "0.0.0.0") ? "127.0.0.1"
                       : string_equals(numeric, "::")    ? "::1"
                                                         : numeric;
    /* The port has the same offset in both families. */
    unsigned port = ntohs(address.sin6_port);
    listening->url = strchr(host, ':') ? string_printf("http://[%s]:%u", host, port)
                                       : string_printf("http://%s:%u", host, port);
    return true;
}

[[nodiscard]] static bool listen_on_port(struct listening *listening, const char *name,
                                         struct error *error)
{
    const char *colon = strrchr(name, ':');
    long port;
    if (!colon || colon == name || !parse_number(colon + 1, 0, 65535, &port, error))
        return fail(error, ERROR_INPUT, "service.bad-listen",
                    "--listen: expected HOST:PORT or unix:PATH, as in 127.0.0.1:8080");
    int brackets = name[0] == '[' && colon[-1] == ']';
    char *host = string_printf("%.*s", (int)(colon - name) - 2 * brackets, name + brackets);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int status = getaddrinfo(host, colon + 1, &hints, &found);
    free(host);
    if (status != 0)
        return fail(error, ERROR_INPUT, "service.resolve-failed", "cannot listen on %s: %s", name,
                    gai_strerror(status));
    bool ok = bind_to(listening, found->ai_addr, found->ai_addrlen, name, error) &&
              describe_port(listening, error);
    freeaddrinfo(found);
    return ok;
}

bool listening_init(struct listening *listening, const char *address, struct error *error)
{
    *listening = (struct listening){};
    return string_starts_with(address, UNIX_PREFIX) ? listen_on_path(listening, address, error)
                                                    : listen_on_port(listening, address, error);
}

void listening_release(struct listening *listening)
{
    if (listening->socket > 0)
        close(listening->socket);
    if (listening->url && string_starts_with(listening->url, UNIX_PREFIX))
        unlink(listening->url + strlen(UNIX_PREFIX));
    free(listening->url);
    *listening = (struct listening){};
}
