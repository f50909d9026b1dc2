#include "sandbox/syscalls/policy.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "sandbox/linux/process.h"

// clang-format off
#define ACT(kind) {.action = (kind)}
#define ALLOW ACT(ACTION_ALLOW)
#define FORBID ACT(ACTION_FORBID)
/* FAIL is for calls that runtimes make themselves and can do without. REFUSE is for calls that only
 * a program makes, which are recorded so that a failure can name them. */
#define FAIL(number) {.action = ACTION_RETURN, .value = -(number)}
#define REFUSE(number, kind) {.action = ACTION_RETURN, .value = -(number), .refusal = (kind)}
/* The call is not made, but reports success. */
#define FAKE_SUCCESS FAIL(0)
#define BOTH(...) __VA_ARGS__, __VA_ARGS__
// clang-format on

struct row {
    int call;
    struct decision for_program;
    struct decision for_compiler;
};

/* A call in no row gets ENOSYS, on which a libc falls back to an older one. That covers clone3 and
 * openat2, whose flags are in memory, and io_uring. */
static const struct row rows[] = {
    {SCMP_SYS(fork), FORBID, ACT(ACTION_PROCESS)},
    {SCMP_SYS(vfork), FORBID, ACT(ACTION_PROCESS)},
    {SCMP_SYS(execve), FORBID, ALLOW},
    {SCMP_SYS(execveat), FORBID, ALLOW},
    {SCMP_SYS(exit), ACT(ACTION_END_THREAD), ALLOW},
    {SCMP_SYS(timer_create), ACT(ACTION_SIGNAL_LATER), ALLOW},

    /* No runtime does these on its own. */
    {SCMP_SYS(ptrace), BOTH(FORBID)},
    {SCMP_SYS(process_vm_readv), BOTH(FORBID)},
    {SCMP_SYS(process_vm_writev), BOTH(FORBID)},
    {SCMP_SYS(mount), BOTH(FORBID)},
    {SCMP_SYS(umount2), BOTH(FORBID)},
    {SCMP_SYS(chroot), BOTH(FORBID)},
    {SCMP_SYS(pivot_root), BOTH(FORBID)},
    {SCMP_SYS(unshare), BOTH(FORBID)},
    {SCMP_SYS(setns), BOTH(FORBID)},
    {SCMP_SYS(connect), BOTH(FORBID)},
    {SCMP_SYS(bind), BOTH(FORBID)},
    {SCMP_SYS(listen), BOTH(FORBID)},
    {SCMP_SYS(keyctl), BOTH(FORBID)},
    {SCMP_SYS(add_key), BOTH(FORBID)},
    {SCMP_SYS(request_key), BOTH(FORBID)},
    {SCMP_SYS(bpf), BOTH(FORBID)},
    {SCMP_SYS(init_module), BOTH(FORBID)},
    {SCMP_SYS(finit_module), BOTH(FORBID)},
    {SCMP_SYS(kexec_load), BOTH(FORBID)},
    {SCMP_SYS(reboot), BOTH(FORBID)},

    /* A run's only sockets are pairs that it made itself, as asyncio does. They are connected
     * already, so these calls cannot address any other. */
    {SCMP_SYS(getsockname), BOTH(ALLOW)},
    {SCMP_SYS(getpeername), BOTH(ALLOW)},
    {SCMP_SYS(getsockopt), BOTH(ALLOW)},
    {SCMP_SYS(sendto), BOTH(ALLOW)},
    {SCMP_SYS(recvfrom), BOTH(ALLOW)},
    {SCMP_SYS(shutdown), BOTH(ALLOW)},
    /* These make memory that is not counted, or that outlives the run. */
    {SCMP_SYS(memfd_create), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(shmget), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(semget), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(msgget), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(mq_open), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(inotify_init1), BOTH(REFUSE(ENOSYS, REFUSED_CALL))},
    {SCMP_SYS(madvise), BOTH(FAIL(EINVAL))},
    /* The process group is how a run is found and killed. */
    {SCMP_SYS(setsid), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    {SCMP_SYS(setpgid), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    /* These could reach other processes, or take a core from another run. */
    {SCMP_SYS(setpriority), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    {SCMP_SYS(sched_setaffinity), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    {SCMP_SYS(sched_setscheduler), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    /* Harmless, and too rare to lengthen the filter for. */
    {SCMP_SYS(getpriority), BOTH(ALLOW)},
    {SCMP_SYS(getpgid), BOTH(ALLOW)},
    {SCMP_SYS(getsid), BOTH(ALLOW)},
    {SCMP_SYS(capget), BOTH(ALLOW)},
    {SCMP_SYS(getdents), BOTH(ALLOW)},
    {SCMP_SYS(sched_getparam), BOTH(ALLOW)},
    {SCMP_SYS(sched_getscheduler), BOTH(ALLOW)},
    {SCMP_SYS(sched_get_priority_min), BOTH(ALLOW)},
    {SCMP_SYS(sched_get_priority_max), BOTH(ALLOW)},

    {SCMP_SYS(timer_getoverrun), BOTH(ALLOW)},
    {SCMP_SYS(timerfd_create), BOTH(ALLOW)},
    {SCMP_SYS(timerfd_settime), BOTH(ALLOW)},
    {SCMP_SYS(timerfd_gettime), BOTH(ALLOW)},
    /* posix_spawn sets the ids that it already has. Without capabilities it cannot get others. */
    {SCMP_SYS(setresuid), REFUSE(EPERM, REFUSED_CALL), ALLOW},
    {SCMP_SYS(setresgid), REFUSE(EPERM, REFUSED_CALL), ALLOW},
    {SCMP_SYS(setuid), REFUSE(EPERM, REFUSED_CALL), ALLOW},
    {SCMP_SYS(setgid), REFUSE(EPERM, REFUSED_CALL), ALLOW},

    {SCMP_SYS(creat), ACT(ACTION_CREATE), ALLOW},
    {SCMP_SYS(mkdir), ACT(ACTION_CREATE), ALLOW},
    {SCMP_SYS(mkdirat), ACT(ACTION_CREATE), ALLOW},
    {SCMP_SYS(rmdir), ACT(ACTION_REMOVE), ALLOW},
    {SCMP_SYS(unlink), ACT(ACTION_REMOVE), ALLOW},
    {SCMP_SYS(unlinkat), ACT(ACTION_REMOVE), ALLOW},
    {SCMP_SYS(rename), ACT(ACTION_REMOVE), ALLOW},
    {SCMP_SYS(renameat), ACT(ACTION_REMOVE), ALLOW},
    /* With no links or devices in a working directory, its paths are safe to follow afterwards. */
    {SCMP_SYS(link), ACT(ACTION_LINK), FAIL(EPERM)},
    {SCMP_SYS(linkat), ACT(ACTION_LINK), FAIL(EPERM)},
    {SCMP_SYS(symlink), BOTH(REFUSE(EPERM, REFUSED_LINK))},
    {SCMP_SYS(symlinkat), BOTH(REFUSE(EPERM, REFUSED_LINK))},
    {SCMP_SYS(mknod), BOTH(REFUSE(EPERM, REFUSED_LINK))},
    {SCMP_SYS(mknodat), BOTH(REFUSE(EPERM, REFUSED_LINK))},
    /* It can take up disk beyond the limit on a file's size. */
    {SCMP_SYS(fallocate), BOTH(FAIL(EOPNOTSUPP))},
    /* Landlock does not cover these, so they are never made. Code that copies a file sets its mode,
     * owner and times, and need not know. A compiler's products are made executable afterwards. */
    {SCMP_SYS(truncate), BOTH(REFUSE(EPERM, REFUSED_CALL))},
    {SCMP_SYS(chmod), ACT(ACTION_CHANGE_MODE), FAKE_SUCCESS},
    {SCMP_SYS(fchmod), ACT(ACTION_CHANGE_MODE), FAKE_SUCCESS},
    {SCMP_SYS(fchmodat), ACT(ACTION_CHANGE_MODE), FAKE_SUCCESS},
    {SCMP_SYS(chown), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(fchown), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(lchown), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(fchownat), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(utime), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(utimes), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(utimensat), BOTH(FAKE_SUCCESS)},
    {SCMP_SYS(listxattr), BOTH(FAIL(EOPNOTSUPP))},
    {SCMP_SYS(llistxattr), BOTH(FAIL(EOPNOTSUPP))},
    {SCMP_SYS(flistxattr), BOTH(FAIL(EOPNOTSUPP))},
    /* A real lock on a file that all can read would be a channel between runs. */
    {SCMP_SYS(flock), BOTH(FAKE_SUCCESS)},
};

static struct decision decision_from_action(enum action action)
{
    return (struct decision)ACT(action);
}

static struct decision allow_or_fail(bool allowed, int error_number)
{
    return allowed ? decision_from_action(ACTION_ALLOW) : (struct decision)FAIL(error_number);
}

static struct decision decide_clone(const struct policy *policy, unsigned flags)
{
    const unsigned thread = CLONE_THREAD | CLONE_VM | CLONE_SIGHAND | CLONE_FILES;
    const unsigned ordinary = thread | CLONE_FS | CLONE_SYSVSEM | CLONE_SETTLS | CLONE_DETACHED |
                              CLONE_PARENT_SETTID | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID |
                              CLONE_VFORK | CLONE_PIDFD | CSIGNAL;
    if (flags & ~ordinary)
        return decision_from_action(ACTION_FORBID);
    if (flags & CLONE_THREAD)
        return decision_from_action((flags & thread) == thread ? ACTION_THREAD : ACTION_FORBID);
    return decision_from_action(policy->profile == SANDBOX_COMPILER ? ACTION_PROCESS
                                                                    : ACTION_FORBID);
}

static struct decision decide_open(const struct policy *policy, int flags)
{
    /* Landlock checks nothing for O_ACCMODE, and before its ABI 3 treats O_RDONLY | O_TRUNC as a
     * read. */
    int mode = flags & O_ACCMODE;
    if (mode == O_ACCMODE || (mode == O_RDONLY && flags & O_TRUNC))
        return (struct decision)FAIL(EACCES);
    /* A file that never has a name could not be measured, unless the supervisor makes it. */
    bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    if (policy->profile == SANDBOX_COMPILER)
        return allow_or_fail(!unnamed, EOPNOTSUPP);
    return decision_from_action(unnamed || flags & O_CREAT ? ACTION_CREATE : ACTION_WRITE);
}

static struct decision decide_mmap(int flags)
{
    if (flags & MAP_HUGETLB)
        return (struct decision)FAIL(ENOMEM); /* as on a machine that has none of these pages */
    return decision_from_action(flags & MAP_ANONYMOUS ? ACTION_SHARE_MEMORY : ACTION_ALLOW);
}

/* Whether `target`, a process or thread id as the caller knows it, is part of the run. */
static bool is_part_of_run(const struct policy *policy, const struct seccomp_notif *call,
                           int target)
{
    if (policy->profile == SANDBOX_COMPILER && policy->has_pid_namespace)
        return target > 1;
    if (policy->profile == SANDBOX_COMPILER)
        return target > 0 && target != policy->group && getpgid(target) == policy->group;
    return process_owns_id((pid_t)call->pid, target);
}

static struct decision decide_signal(const struct policy *policy, const struct seccomp_notif *call,
                                     int number)
{
    bool is_own_target = is_part_of_run(policy, call, (int)call->data.args[0]);
    /* A compiler may signal a child that has already exited. */
    if (policy->profile == SANDBOX_COMPILER)
        return allow_or_fail(is_own_target, ESRCH);
    return (struct decision){.action = is_own_target ? ACTION_SIGNAL_ITSELF : ACTION_FORBID,
                             .value = number};
}

/* A hard limit on CPU time ends a process with SIGKILL. */
static struct decision decide_limit(const struct policy *policy, int resource, bool sets)
{
    bool signals = policy->profile == SANDBOX_PROGRAM && resource == RLIMIT_CPU && sets;
    return decision_from_action(signals ? ACTION_SIGNAL_LATER : ACTION_ALLOW);
}

/* Locks succeed without effect, as for flock. F_GETLK is then safe, since no run holds any. */
static struct decision decide_fcntl(int command)
{
    if (command == F_SETLK || command == F_SETLKW || command == F_OFD_SETLK ||
        command == F_OFD_SETLKW)
        return (struct decision)FAKE_SUCCESS;
    return allow_or_fail(command == F_DUPFD_CLOEXEC || command == F_GETPIPE_SZ ||
                             command == F_GETLK || command == F_OFD_GETLK,
                         EINVAL);
}

/* Java asks for, and sets, the length of Arm's vector registers. */
static struct decision decide_prctl(int option)
{
    return allow_or_fail(option == PR_SET_NAME || option == PR_GET_NAME ||
                             option == PR_SVE_GET_VL || option == PR_SVE_SET_VL,
                         EINVAL);
}

/* glibc tries a local socket whenever it looks up a user, and does without. */
static struct decision decide_socket(int domain)
{
    bool is_network = domain == AF_INET || domain == AF_INET6;
    return (struct decision)REFUSE(EACCES, is_network ? REFUSED_NETWORK : REFUSED_NOTHING);
}

static struct decision decide_ioctl(unsigned command)
{
    return allow_or_fail(command == FIONREAD || command == FIONBIO || command == FIOCLEX ||
                             command == FIONCLEX,
                         ENOTTY);
}

/* Java and Rust make a pair for their own use. A datagram pair could still address others. */
static struct decision decide_socketpair(int domain, int type)
{
    type &= ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
    return allow_or_fail(domain == AF_UNIX && (type == SOCK_STREAM || type == SOCK_SEQPACKET),
                         EACCES);
}

static struct decision decide_by_table(const struct policy *policy, int call)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].call == call)
            return policy->profile == SANDBOX_COMPILER ? rows[i].for_compiler : rows[i].for_program;
    return (struct decision)FAIL(ENOSYS);
}

static bool is_native(const struct seccomp_data *call)
{
    const int x32_bit = 1 << 30;
    return call->arch == seccomp_arch_native() && (call->nr < 0 || !(call->nr & x32_bit));
}

struct decision policy_decide(const struct policy *policy, const struct seccomp_notif *call)
{
    if (!is_native(&call->data))
        return decision_from_action(ACTION_FORBID);
    /* Negative numbers are how libseccomp spells the calls that an architecture lacks. */
    if (call->data.nr < 0)
        return (struct decision)FAIL(ENOSYS);

    const __u64 *arguments = call->data.args;
    switch (call->data.nr) {
    case SCMP_SYS(clone):
        return decide_clone(policy, (unsigned)arguments[0]);
    case SCMP_SYS(open):
        return decide_open(policy, (int)arguments[1]);
    case SCMP_SYS(openat):
        return decide_open(policy, (int)arguments[2]);
    case SCMP_SYS(mmap):
        return decide_mmap((int)arguments[3]);
    case SCMP_SYS(kill):
    case SCMP_SYS(tkill):
    case SCMP_SYS(rt_sigqueueinfo):
        return decide_signal(policy, call, (int)arguments[1]);
    case SCMP_SYS(tgkill):
    case SCMP_SYS(rt_tgsigqueueinfo):
        return decide_signal(policy, call, (int)arguments[2]);
    case SCMP_SYS(setrlimit):
        return decide_limit(policy, (int)arguments[0], true);
    case SCMP_SYS(prlimit64):
        if ((int)arguments[0] != 0 && !is_part_of_run(policy, call, (int)arguments[0]))
            return (struct decision)FAIL(EPERM);
        return decide_limit(policy, (int)arguments[1], arguments[2] != 0);
    case SCMP_SYS(fcntl):
        return decide_fcntl((int)arguments[1]);
    case SCMP_SYS(ioctl):
        return decide_ioctl((unsigned)arguments[1]);
    case SCMP_SYS(prctl):
        return decide_prctl((int)arguments[0]);
    case SCMP_SYS(socket):
        return decide_socket((int)arguments[0]);
    case SCMP_SYS(socketpair):
        return decide_socketpair((int)arguments[0], (int)arguments[1]);
    default:
        return decide_by_table(policy, call->data.nr);
    }
}

void policy_get_call_name(const struct seccomp_data *call, char *name, size_t size)
{
    CLEANUP(pointer_free)
    char *resolved_name = seccomp_syscall_resolve_num_arch(call->arch, call->nr);
    const char *prefix = is_native(call) ? "" : "32-bit ";
    if (resolved_name)
        snprintf(name, size, "%s%s", prefix, resolved_name);
    else
        snprintf(name, size, "%scall %d", prefix, call->nr);
}
