/* Theory of operation
 *
 * Four processes take part in a run. Each ends when the one above it does.
 *
 *     caller          tilejudge itself (client.c). It is absent when tilejudge-run is run by hand.
 *       supervisor    tilejudge-run. It is trusted, and stays outside all confinement.
 *         launcher    a child of the supervisor, inside the namespaces and the seccomp filter.
 *           program   also in the cgroup, and under Landlock and its own resource limits.
 *
 * 1. The caller sends the supervisor a request, with descriptors for the run's input and output.
 * 2. The supervisor builds a box (box.c): a working directory, a cgroup and a launcher. The
 *    launcher mounts the visible paths, drops its privileges and loads the filter. A layer that
 *    this machine lacks is omitted. The box is reused while later requests match it.
 * 3. The supervisor copies the input file in, and passes the request on with pipes in place of the
 *    caller's descriptors. The launcher starts the program with vfork and exec.
 * 4. The filter lets harmless system calls through (allow_list/main.c). Any other call waits until
 *    the supervisor has decided on it (system_calls.c). Meanwhile the supervisor moves the bytes of
 *    the streams, samples time and memory, and kills a run that exceeds a limit (monitor.c).
 * 5. The launcher reports how the program ended. The supervisor copies the output file out, empties
 *    the directory and sends the caller the result.
 *
 * No limit depends on the program's cooperation, and the supervisor trusts nothing that it wrote.
 */
#pragma once

#include "sandbox/supervisor/box.h"

/* How client.c starts tilejudge-run: this flag, then the version. Its socket is standard input. */
#define SUPERVISOR_SERVE_FLAG "--serve"

/* The first message on that socket. Requests follow it, or for a probe the supervisor answers. */
struct supervisor_setup {
    struct sandbox_options options;
    bool probe;
};

struct supervisor {
    struct box_host host;
    struct box box;
};

/* Sets the signals, the subreaper flag and the core of this process, which must have one thread. */
void supervisor_init(struct supervisor *supervisor, const struct sandbox_options *options);
/* As sandbox_run, with `streams` set. Aborts when `cancel_fd` becomes readable. */
[[nodiscard]] bool supervisor_run(struct supervisor *supervisor,
                                  const struct sandbox_request *request, int cancel_fd,
                                  struct sandbox_result *result, struct error *error);
/* Call it only just before the process exits: see box_abandon. */
void supervisor_release(struct supervisor *supervisor);

/* Answers requests until the caller closes the socket. */
void supervisor_serve(int socket);
