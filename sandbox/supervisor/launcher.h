/* The process that starts every run of a box. It enters the namespaces and loads the filter once,
 * so that a run costs little more than a vfork and an exec. It leads the run's process group. It is
 * also pid 1 of the namespace, which the program must not be: pid 1 ignores signals that it sends
 * itself. */
#pragma once

#include "sandbox/isolation/run_user.h"
#include "sandbox/sandbox.h"

struct launcher_config {
    enum sandbox_profile profile;
    unsigned long namespaces; /* CLONE_NEW flags */
    bool use_landlock;
    struct run_user outer_user; /* our ids outside the user namespace */
};

/* While the launcher starts, the supervisor sends it three messages:
 *   1. the visible paths;
 *   2. a run_user, or a single byte to keep the current user;
 *   3. the value of cgroup_is_fast_to_enter, with the cgroup's descriptor if there is a cgroup.
 * The launcher sends this message twice: once the other layers are set up, and once the filter is
 * loaded. The second comes with the filter's listener. */
struct ready_message {
    enum sandbox_layer failed; /* LAYER_COUNT if none did */
    struct error error;
};

/* The launcher's answer to each request. The ended process stays a zombie until the next request,
 * so that the supervisor can signal its id without the risk that another process has taken it. */
struct launcher_report {
    int start_errno; /* 0 if the program was started */
    bool confined;   /* if it was not: true when only the exec failed */
    int exit_code;
    int signal;
    int64_t cpu_us;
    int64_t peak_kib;
};

/* Called in a new process, which is already in `config->namespaces`. */
[[noreturn]] void launcher_main(const struct launcher_config *config, int channel);
