#include "sandbox/supervisor/launcher.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

#include "common/os/kernel_file.h"
#include "common/text/units.h"
#include "sandbox/isolation/cgroup.h"
#include "sandbox/isolation/landlock.h"
#include "sandbox/isolation/mounts.h"
#include "sandbox/linux/process.h"
#include "sandbox/linux/rlimit.h"
#include "sandbox/supervisor/protocol.h"
#include "sandbox/syscalls/filter.h"

constexpr int MAX_DESCRIPTORS = 64;
constexpr int MAX_TASKS = 4096;
constexpr int MAX_PENDING_SIGNALS = 1024;

struct launcher {
    const struct launcher_config *config;
    struct visible_paths visible;
    struct landlock landlock;
    int procs_fd; /* for entering the cgroup, if each run does that; otherwise -1 */
    int64_t stack_margin;
};

/* Shared with the child until it execs. */
struct spawn_context {
    const struct launcher *launcher;
    const struct sandbox_request *request;
    struct launcher_report report;
};

/* Sets the soft limit alone, as far as the hard one allows. */
[[nodiscard]] static bool set_soft_limit(__rlimit_resource_t resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    rlim_t previous = limit.rlim_cur;
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    return limit.rlim_cur == previous || setrlimit(resource, &limit) == 0;
}

/* The supervisor enforces time and memory. RLIMIT_AS would count memory that is never touched, and
 * RLIMIT_CPU would make the program's own clock() coarser. */
[[nodiscard]] static bool set_run_limits(const struct launcher *launcher,
                                         const struct sandbox_request *request)
{
    const struct sandbox_limits *limits = &request->limits;
    if (!rlimit_set(RLIMIT_FSIZE, limits->file_bytes + 1))
        return false;
    if (request->profile == SANDBOX_COMPILER)
        return rlimit_set(RLIMIT_NOFILE, FILTER_CHANNEL) && rlimit_set(RLIMIT_STACK, 64 * MIB) &&
               rlimit_set(RLIMIT_CPU, limits->cpu_ms / 1000 + 2);
    /* With the margin, a stack that outgrows the memory limit is MLE and not a crash. The hard
     * limit stays, since many a solution asks for an unlimited stack and gives up if refused. */
    return rlimit_set(RLIMIT_NOFILE, MAX_DESCRIPTORS) &&
           set_soft_limit(RLIMIT_STACK, (rlim_t)(limits->memory_bytes + launcher->stack_margin));
}

/* Runs between clone(CLONE_VM) and execve, in the launcher's memory. It must not allocate, so it
 * reports errno and never sets a struct error. */
static int exec_program(void *context)
{
    struct spawn_context *spawn = context;
    const struct sandbox_request *request = spawn->request;
    int procs_fd = spawn->launcher->procs_fd;
    bool ok = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && (procs_fd < 0 || cgroup_enter(procs_fd));
    for (int stream = 0; ok && stream < STREAM_COUNT; stream++)
        ok = dup2(request->streams[stream], stream) == stream;
    spawn->report.confined =
        ok &&
        (!spawn->launcher->config->use_landlock || landlock_enforce(&spawn->launcher->landlock)) &&
        set_run_limits(spawn->launcher, request);
    if (spawn->report.confined)
        execve(request->argv[0], (char *const *)request->argv, (char *const *)request->environment);
    spawn->report.start_errno = errno;
    return EXIT_FAILURE;
}

static int64_t timeval_to_us(struct timeval time)
{
    return time.tv_sec * 1000000 + time.tv_usec;
}

static void wait_for_exit(pid_t child, struct launcher_report *report)
{
    siginfo_t info = {};
    struct rusage usage = {};
    /* Only the raw call gives the usage and also leaves the process unreaped. */
    if (syscall(SYS_waitid, P_PID, child, &info, WEXITED | WNOWAIT, &usage) != 0)
        _exit(EXIT_FAILURE);
    *(info.si_code == CLD_EXITED ? &report->exit_code : &report->signal) = info.si_status;
    report->cpu_us = timeval_to_us(usage.ru_utime) + timeval_to_us(usage.ru_stime);
    report->peak_kib = usage.ru_maxrss;
}

static void serve_requests(const struct launcher *launcher)
{
    [[gnu::uninitialized]] alignas(64) char stack[32 << 10];
    struct received_request received;
    for (pid_t child = -1; request_receive(FILTER_CHANNEL, &received);) {
        if (child > 0)
            waitpid(child, nullptr, 0);
        struct spawn_context spawn = {.launcher = launcher, .request = &received.request};
        child = clone(exec_program, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &spawn);
        if (child < 0)
            spawn.report.start_errno = errno;
        received_request_release(&received);
        if (child > 0)
            wait_for_exit(child, &spawn.report);
        (void)packet_send(FILTER_CHANNEL, &spawn.report, sizeof spawn.report, nullptr, 0);
    }
}

/* Closes all but `channel`. Opens /dev/null as 0 to 2, so that received descriptors are higher. */
[[nodiscard]] static bool close_other_descriptors(int channel)
{
    if (dup3(channel, FILTER_CHANNEL, O_CLOEXEC) < 0 && channel != FILTER_CHANNEL)
        return false;
    if (close_range(0, FILTER_CHANNEL - 1, 0) != 0 || close_range(FILTER_CHANNEL + 1, ~0U, 0) != 0)
        for (long other = sysconf(_SC_OPEN_MAX); other-- > 0;)
            if (other != FILTER_CHANNEL)
                close((int)other);
    return open("/dev/null", O_RDWR) == 0 && dup(0) == 1 && dup(0) == 2;
}

/* Resets the inherited signal handling, umask, session and limits. */
[[nodiscard]] static bool reset_process(void)
{
    sigset_t none;
    sigemptyset(&none);
    /* All zero is SIG_DFL. The raw call is the quicker, and reaches glibc's own signals too. */
    const uint64_t default_action[4] = {};
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, default_action, nullptr, (size_t)(NSIG / 8));

    umask(022);
    /* Huge pages would make resident memory depend on the machine's settings. A core limit of 1
     * is the only one that also stops a dump to a pipe. */
    return sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && setsid() >= 0 &&
           prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) == 0 && rlimit_set(RLIMIT_CORE, 1) &&
           rlimit_set(RLIMIT_SIGPENDING, MAX_PENDING_SIGNALS) && rlimit_set(RLIMIT_MEMLOCK, 0);
}

[[nodiscard]] static bool begin_namespaces(const struct launcher_config *config,
                                           struct error *error)
{
    const struct run_user *self = &config->outer_user;
    if (config->namespaces & CLONE_NEWUSER &&
        !(kernel_file_write(AT_FDCWD, "/proc/self/setgroups", "deny") &&
          kernel_file_write(AT_FDCWD, "/proc/self/uid_map", "%u %u 1", self->uid, self->uid) &&
          kernel_file_write(AT_FDCWD, "/proc/self/gid_map", "%u %u 1", self->gid, self->gid)))
        return fail_errno(error, "sandbox.user-namespace", "cannot set up a user namespace");
    return mounts_begin(error);
}

[[nodiscard]] static bool receive_cgroup(int *procs_fd, struct error *error)
{
    bool each_run_enters;
    bool ok =
        packet_receive(FILTER_CHANNEL, &each_run_enters, sizeof each_run_enters, procs_fd, 1) > 0;
    if (ok && *procs_fd >= 0 && !each_run_enters) {
        ok = cgroup_enter(*procs_fd);
        descriptor_close(procs_fd);
    }
    return ok || fail_errno(error, "sandbox.enter-cgroup", "cannot enter the cgroup");
}

static void kill_group(int)
{
    kill(0, SIGKILL);
}

/* A program dies with the launcher, and so does everything in a pid namespace. Without a namespace,
 * the launcher has to kill a compiler's children itself. */
[[nodiscard]] static bool set_parent_death_signal(const struct launcher_config *config)
{
    if (config->namespaces || config->profile == SANDBOX_PROGRAM)
        return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
    return signal(SIGHUP, kill_group) != SIG_ERR && prctl(PR_SET_PDEATHSIG, SIGHUP) == 0;
}

[[nodiscard]] static bool drop_privileges(const struct run_user *user)
{
    return (!user || rlimit_set(RLIMIT_NPROC, MAX_TASKS)) && run_user_drop_privileges(user);
}

/* Returns the layer that failed, or LAYER_COUNT. A failure that no retry can avoid is
 * LAYER_SECCOMP. */
[[nodiscard]] static enum sandbox_layer confine_launcher(struct launcher *launcher,
                                                         struct error *error)
{
    const struct launcher_config *config = launcher->config;
    bool reset = reset_process() || fail_errno(error, "sandbox.set-limits", "cannot set limits");
    bool mounted = reset && (!config->namespaces || begin_namespaces(config, error));

    /* Read all three messages even after a failure. Exiting with one unread would reset the
     * channel, and the supervisor would lose our ready message. */
    struct visible_paths *visible = &launcher->visible;
    struct run_user other;
    if (!visible_paths_receive(FILTER_CHANNEL, visible))
        _exit(EXIT_FAILURE);
    mounted = mounted && (!config->namespaces || mounts_enter(visible, error));
    bool change_user =
        packet_receive(FILTER_CHANNEL, &other, sizeof other, nullptr, 0) == sizeof other;
    if (!receive_cgroup(&launcher->procs_fd, error))
        return LAYER_CGROUP;
    if (!mounted)
        return reset ? LAYER_NAMESPACES : LAYER_SECCOMP;
    if (config->use_landlock && !landlock_init(&launcher->landlock, visible, error))
        return LAYER_LANDLOCK;
    if (!drop_privileges(change_user ? &other : nullptr)) {
        fail_errno(error, "sandbox.drop-privileges", "cannot drop privileges");
        return change_user ? LAYER_UID : LAYER_SECCOMP;
    }
    /* A run has the same user as the launcher, so it could read our memory if we were dumpable. */
    if (chdir(visible->writable) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0 ||
        !set_parent_death_signal(config)) {
        fail_errno(error, "sandbox.chdir", "cannot use the working directory %s",
                   visible->writable);
        return change_user ? LAYER_UID : LAYER_SECCOMP;
    }
    return LAYER_COUNT;
}

void launcher_main(const struct launcher_config *config, int channel)
{
    struct launcher launcher = {.config = config};
    struct ready_message status = {};
    if (!close_other_descriptors(channel))
        _exit(EXIT_FAILURE);
    status.failed = confine_launcher(&launcher, &status.error);
    (void)packet_send(FILTER_CHANNEL, &status, sizeof status, nullptr, 0);
    if (status.failed != LAYER_COUNT)
        _exit(EXIT_SUCCESS);

    /* A thread's default stack size is RLIMIT_STACK, which must fit in physical memory. */
    struct sysinfo machine = {};
    sysinfo(&machine);
    launcher.stack_margin = MIN(GIB, (int64_t)(machine.totalram / 2 * machine.mem_unit));

    int listener = filter_load(config->profile, &status.error);
    bool ready = listener >= 0;
    status.failed = ready ? LAYER_COUNT : LAYER_SECCOMP;
    (void)packet_send(FILTER_CHANNEL, &status, sizeof status, &listener, ready ? 1 : 0);
    descriptor_close(&listener);
    if (ready)
        serve_requests(&launcher);
    else
        pause(); /* exiting with a request unread would reset the channel */
    _exit(EXIT_SUCCESS);
}
