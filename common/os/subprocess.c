#include "common/os/subprocess.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "common/cleanup.h"
#include "common/os/clock.h"

/* This and add_file_actions return 0 or an errno value, as the posix_spawn functions do. */
static int add_redirection(posix_spawn_file_actions_t *actions, int descriptor, int stream)
{
    int flags = stream == STDIN_FILENO ? O_RDONLY : O_WRONLY;
    return descriptor < 0 ? posix_spawn_file_actions_addopen(actions, stream, "/dev/null", flags, 0)
                          : posix_spawn_file_actions_adddup2(actions, descriptor, stream);
}

static int add_file_actions(posix_spawn_file_actions_t *actions,
                            const struct spawn_request *request, int input, int output)
{
    int errors = request->stderr_mode == STDERR_TO_STDOUT ? STDOUT_FILENO : -1;
    int error_number = add_redirection(actions, input, STDIN_FILENO);
    if (!error_number)
        error_number = add_redirection(actions, output, STDOUT_FILENO);
    if (!error_number && request->stderr_mode != STDERR_INHERIT)
        error_number = add_redirection(actions, errors, STDERR_FILENO);
    if (!error_number && request->directory)
        error_number = posix_spawn_file_actions_addchdir_np(actions, request->directory);
    if (!error_number)
        error_number = posix_spawn_file_actions_addclosefrom_np(actions, STDERR_FILENO + 1);
    return error_number;
}

bool process_spawn(pid_t *pid, const struct spawn_request *request, int input, int output,
                   struct error *error)
{
    /* A parent that reads a signalfd has those signals blocked, which a child would inherit. */
    sigset_t mask;
    sigemptyset(&mask);
    CLEANUP(posix_spawnattr_destroy) posix_spawnattr_t attributes = {};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK |
                                              (request->same_session ? 0 : POSIX_SPAWN_SETSID));
    CLEANUP(posix_spawn_file_actions_destroy) posix_spawn_file_actions_t actions = {};
    posix_spawn_file_actions_init(&actions);
    int error_number = add_file_actions(&actions, request, input, output);
    if (!error_number)
        error_number = posix_spawn(pid, request->path, &actions, &attributes,
                                   (char *const *)request->arguments,
                                   request->environment ? request->environment : environ);
    if (!error_number)
        return true;
    *pid = 0;
    return fail(error, ERROR_RETRY, "process.cannot-start", "cannot start %s: %s", request->path,
                strerror(error_number));
}

int process_reap(pid_t pid)
{
    int status = -1;
    if (pid > 0)
        TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return status;
}

bool subprocess_init(struct subprocess *process, const struct spawn_request *request, int input,
                     struct error *error)
{
    *process = (struct subprocess){};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail(error, ERROR_RETRY, "process.cannot-start", "cannot start %s: %s",
                    request->path, strerror(errno));
    bool started = process_spawn(&process->pid, request, input, ends[1], error);
    close(ends[1]);
    process->pipe = ends[0];
    if (!started)
        descriptor_close(&process->pipe);
    return started;
}

bool subprocess_read(struct subprocess *process, int timeout_ms, int cancel, size_t max_bytes)
{
    double deadline = clock_get_seconds() + timeout_ms / 1000.0;
    for (int remaining_ms = timeout_ms; process->pid;) {
        struct pollfd watched[] = {{process->pipe, POLLIN, 0}, {cancel, POLLIN, 0}};
        int ready_count = poll(watched, 2, remaining_ms);
        if (ready_count == 0 || watched[1].revents)
            return false;
        [[gnu::uninitialized]] char chunk[BUFSIZ];
        ssize_t count = ready_count > 0 ? read(process->pipe, chunk, sizeof chunk) : -1;
        if (count == 0 || (count < 0 && errno != EINTR))
            break;
        if (count > 0)
            text_add_bytes(&process->output, chunk, (size_t)count);
        if (process->output.length > max_bytes || remaining_ms == 0)
            return false;
        if (timeout_ms >= 0)
            remaining_ms = MAX(0, (int)((deadline - clock_get_seconds()) * 1000));
    }
    return true;
}

int subprocess_reap(struct subprocess *process)
{
    pid_t pid = process->pid;
    process->pid = 0;
    if (pid)
        descriptor_close(&process->pipe);
    return process_reap(pid);
}

void subprocess_release(struct subprocess *process)
{
    if (process->pid)
        kill(process->pid, SIGKILL);
    subprocess_reap(process);
    text_release(&process->output);
}
