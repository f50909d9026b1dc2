/* Starts another program. The child has an empty signal mask, and no descriptor of ours but its
 * three standard streams. */
#pragma once

#include <sys/types.h>

#include "common/error.h"
#include "common/text/text.h"

enum stderr_mode { STDERR_INHERIT, STDERR_DISCARD, STDERR_TO_STDOUT };

struct spawn_request {
    const char *path;
    const char *const *arguments; /* from argv[0] to nullptr */
    char *const *environment;     /* nullptr inherits ours */
    const char *directory;        /* nullptr inherits ours */
    enum stderr_mode stderr_mode;
    bool same_session; /* by default the child leads a new session, which Ctrl-C does not reach */
};

/* `input` and `output` become the child's standard input and output; -1 is /dev/null. A failure is
 * ERROR_RETRY and sets `*pid` to 0. */
[[nodiscard]] bool process_spawn(pid_t *pid, const struct spawn_request *request, int input,
                                 int output, struct error *error);
/* Waits for a child to exit. Returns its status as waitpid gives it, or -1 if `pid` is no child. */
int process_reap(pid_t pid);

/* A child whose standard output is captured. All zero is no process. */
struct subprocess {
    pid_t pid;
    int pipe;
    struct text output;
};

/* `input` is as for process_spawn. */
[[nodiscard]] bool subprocess_init(struct subprocess *process, const struct spawn_request *request,
                                   int input, struct error *error);
/* Appends to `output`, and returns true at end of file. Returns false once `timeout_ms` has passed,
 * `cancel` is readable, or `output` exceeds `max_bytes`. -1 is no timeout, or no descriptor. */
[[nodiscard]] bool subprocess_read(struct subprocess *process, int timeout_ms, int cancel,
                                   size_t max_bytes);
/* Closes the pipe, and returns as process_reap. `output` stays valid. */
int subprocess_reap(struct subprocess *process);
/* Kills and reaps the child unless it has been reaped. */
void subprocess_release(struct subprocess *process);
