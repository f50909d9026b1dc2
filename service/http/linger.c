#include "service/http/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/os/clock.h"

void lingering_add(struct lingering *lingering, int socket)
{
    int copy = lingering->count < LINGER_MAX_SOCKETS ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0)
        return;
    shutdown(copy, SHUT_WR);
    lingering->sockets[lingering->count] = (struct pollfd){.fd = copy, .events = POLLIN};
    lingering->deadlines[lingering->count++] = clock_get_seconds() + LINGER_SECONDS;
}

void lingering_drain(struct lingering *lingering)
{
    [[gnu::uninitialized]] char discarded[65536];
    for (size_t i = lingering->count; i-- > 0;) {
        ssize_t count = recv(lingering->sockets[i].fd, discarded, sizeof discarded, MSG_DONTWAIT);
        bool is_open = count > 0 || (count < 0 && errno == EAGAIN);
        if (is_open && clock_get_seconds() < lingering->deadlines[i])
            continue;
        close(lingering->sockets[i].fd);
        lingering->count--;
        lingering->sockets[i] = lingering->sockets[lingering->count];
        lingering->deadlines[i] = lingering->deadlines[lingering->count];
    }
}

void lingering_release(struct lingering *lingering)
{
    while (lingering->count > 0)
        close(lingering->sockets[--lingering->count].fd);
}
