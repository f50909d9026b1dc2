#include "sandbox/supervisor/streams.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>

#include "common/text/units.h"

constexpr int64_t MAX_COPIED_BYTES = GIB; /* a larger input goes through a pipe */
constexpr int MAX_BLOCK_US = 2000;

static const char *const stream_names[] = {"stdin", "stdout", "stderr"};

static void handle_alarm(int)
{
}

void streams_init(void)
{
    sigset_t alarm_only;
    sigemptyset(&alarm_only);
    sigaddset(&alarm_only, SIGALRM);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = handle_alarm}, nullptr);
    sigprocmask(SIG_UNBLOCK, &alarm_only, nullptr);
}

/* Returns a read-only memfd, not a pipe, so that a program can mmap or fstat its input. */
[[nodiscard]] static int create_sealed_copy(int source)
{
    CLEANUP(descriptor_close) int copy = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (copy < 0)
        return -1;
    ssize_t count;
    do
        count = sendfile(copy, source, nullptr, MAX_COPIED_BYTES);
    while (count > 0);

    const int seals = F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE;
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", copy);
    bool sealed = count == 0 && fchmod(copy, 0444) == 0 && fcntl(copy, F_ADD_SEALS, seals) == 0;
    return sealed ? open(path, O_RDONLY | O_CLOEXEC) : -1;
}

[[nodiscard]] static bool open_stream(struct relay *relay, int *run_fd)
{
    struct stat status;
    if (fstat(relay->caller_fd, &status) != 0)
        return false;
    relay->may_block = !S_ISREG(status.st_mode);
    if (relay->is_input && S_ISREG(status.st_mode) && status.st_size <= MAX_COPIED_BYTES) {
        *run_fd = create_sealed_copy(relay->caller_fd);
        return *run_fd >= 0;
    }
    int pipe_fds[2];
    if (pipe2(pipe_fds, O_CLOEXEC) != 0)
        return false;
    relay->pipe = pipe_fds[relay->is_input];
    *run_fd = pipe_fds[!relay->is_input];
    /* The mode lets any user reopen it as /dev/stdin or /dev/stdout, in the one direction. */
    return fchmod(*run_fd, relay->is_input ? 0444 : 0222) == 0 &&
           fcntl(relay->pipe, F_SETFL, O_NONBLOCK) == 0;
}

bool streams_open(struct streams *streams, const struct sandbox_request *request,
                  struct error *error)
{
    const int64_t max[] = {INT64_MAX, request->limits.output_bytes, request->limits.error_bytes};
    for (int i = 0; i < STREAM_COUNT; i++) {
        struct relay *relay = &streams->relays[i]; /* set by field, to leave the buffer untouched */
        streams->run_fds[i] = relay->pipe = -1;
        relay->caller_fd = request->streams[i];
        relay->is_input = i == STDIN_FILENO;
        relay->max_bytes = max[i];
        relay->read_bytes = 0;
        relay->start = relay->end = 0;
    }
    for (int i = 0; i < STREAM_COUNT; i++)
        if (!open_stream(&streams->relays[i], &streams->run_fds[i]))
            return fail_errno(error, "sandbox.open-stream", "cannot set up %s", stream_names[i]);
    return true;
}

static struct pollfd relay_get_poll_fd(const struct relay *relay)
{
    bool writing = relay->start < relay->end;
    int next = relay->pipe < 0 || writing == relay->is_input ? relay->pipe : relay->caller_fd;
    return (struct pollfd){.fd = next, .events = writing ? POLLOUT : POLLIN};
}

void streams_get_poll_fds(const struct streams *streams, struct pollfd poll_fds[STREAM_COUNT])
{
    for (int i = 0; i < STREAM_COUNT; i++)
        poll_fds[i] = relay_get_poll_fd(&streams->relays[i]);
}

static void set_alarm_interval(long interval_us)
{
    int error_number = errno;
    setitimer(ITIMER_REAL, &(struct itimerval){{0, interval_us}, {0, interval_us}}, nullptr);
    errno = error_number;
}

/* Performs the pending read or write. A shared descriptor, as in `2>&1 | less`, may block although
 * poll reported it ready, and no limit is enforced meanwhile, so SIGALRM interrupts the call.
 * O_NONBLOCK would affect every process that shares the descriptor. */
[[nodiscard]] static ssize_t relay_transfer(struct relay *relay)
{
    struct pollfd next = relay_get_poll_fd(relay);
    bool needs_alarm = relay->may_block && next.fd == relay->caller_fd;
    if (needs_alarm)
        set_alarm_interval(MAX_BLOCK_US);
    ssize_t count = next.events == POLLIN
                        ? read(next.fd, relay->buffer, sizeof relay->buffer)
                        : write(next.fd, relay->buffer + relay->start, relay->end - relay->start);
    if (needs_alarm)
        set_alarm_interval(0);
    if (count < 0 && errno == EINTR)
        errno = EAGAIN;
    return count;
}

[[nodiscard]] static bool relay_write(struct relay *relay)
{
    ssize_t count = relay_transfer(relay);
    if (count >= 0)
        relay->start += (size_t)count;
    else if (errno == EPIPE)
        descriptor_close(&relay->pipe); /* the writer then gets SIGPIPE too */
    return count >= 0 || errno == EPIPE || errno == EAGAIN;
}

[[nodiscard]] static bool relay_read(struct relay *relay)
{
    ssize_t count = relay_transfer(relay);
    /* EBADF is the input that nohup leaves, and EIO a terminal read from the background. */
    if (count == 0 ||
        (count < 0 && (errno == EBADF || (errno == EIO && isatty(relay->caller_fd))))) {
        descriptor_close(&relay->pipe);
        return true;
    }
    if (count < 0)
        return errno == EAGAIN;
    relay->start = 0;
    relay->end = (size_t)MIN(count, MAX(relay->max_bytes - relay->read_bytes, 0));
    relay->read_bytes += count;
    return relay->may_block || relay->end == 0 || relay_write(relay);
}

[[nodiscard]] static bool relay_advance(struct relay *relay, int stream, struct error *error)
{
    return (relay->start < relay->end ? relay_write(relay) : relay_read(relay)) ||
           fail_errno(error, "sandbox.forward-stream", "cannot forward %s", stream_names[stream]);
}

bool streams_advance(struct streams *streams, const struct pollfd poll_fds[STREAM_COUNT],
                     struct error *error)
{
    for (int i = 0; i < STREAM_COUNT; i++)
        if (poll_fds[i].revents && !relay_advance(&streams->relays[i], i, error))
            return false;
    return true;
}

bool streams_drain(struct streams *streams, int cancel_fd, struct error *error)
{
    for (int i = STDOUT_FILENO; i < STREAM_COUNT; i++) {
        struct relay *relay = &streams->relays[i];
        while (relay->pipe >= 0) {
            struct pollfd poll_fds[] = {relay_get_poll_fd(relay),
                                        {.fd = cancel_fd, .events = POLLIN}};
            if (poll(poll_fds, 2, -1) > 0 && poll_fds[1].revents)
                return fail(error, ERROR_INTERNAL, "sandbox.interrupted", "interrupted");
            if (poll_fds[0].revents && !relay_advance(relay, i, error))
                return false;
        }
    }
    return true;
}

bool streams_has_overflowed(const struct streams *streams, int stream)
{
    return streams->relays[stream].read_bytes > streams->relays[stream].max_bytes;
}

void streams_close(struct streams *streams)
{
    descriptors_close(streams->run_fds, STREAM_COUNT);
    for (int i = 0; i < STREAM_COUNT; i++)
        descriptor_close(&streams->relays[i].pipe);
}
