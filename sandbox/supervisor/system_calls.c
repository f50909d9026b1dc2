#include "sandbox/supervisor/system_calls.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "common/os/clock.h"
#include "sandbox/linux/dir_walk.h"
#include "sandbox/supervisor/file_calls.h"
#include "sandbox/syscalls/policy.h"

constexpr int MAX_COMPILER_PROCESSES = 128;

static const struct decision allow = {.action = ACTION_ALLOW};

static struct decision decide_thread(struct run_state *run, pid_t caller)
{
    struct process_status status;
    run->result->used_threads = true;
    if (process_read_status(caller, &status) && status.thread_count < SANDBOX_MAX_THREADS)
        return allow;
    run_record_refusal(run, REFUSED_THREAD, "");
    return (struct decision){.action = ACTION_RETURN, .value = -EAGAIN};
}

static void count_process(struct run_state *run)
{
    struct usage group;
    run->result->used_threads = true;
    if (!process_measure_group(run->box->launcher, &group) ||
        group.process_count >= MAX_COMPILER_PROCESSES)
        run_set_verdict(run, SANDBOX_RE, LIMIT_PROCESSES);
}

static void count_shared_memory(struct run_state *run, uint64_t bytes)
{
    if (bytes > (uint64_t)(run->request->limits.memory_bytes - run->shared_bytes))
        run_set_verdict(run, SANDBOX_MLE, LIMIT_MEMORY);
    else
        run->shared_bytes += (int64_t)bytes;
}

static void forbid_call(struct run_state *run, const struct seccomp_data *call)
{
    if (run->result->verdict != SANDBOX_RF)
        policy_get_call_name(call, run->result->syscall, sizeof run->result->syscall);
    run_set_verdict(run, SANDBOX_RF, LIMIT_NONE);
}

static void record_refusal(struct run_state *run, enum sandbox_refusal refusal,
                           const struct seccomp_data *call)
{
    char name[sizeof run->result->syscall];
    policy_get_call_name(call, name, sizeof name);
    run_record_refusal(run, refusal, name);
}

/* Returns a decision whose action is ACTION_ALLOW or ACTION_RETURN. */
static struct decision apply_decision(struct run_state *run, struct decision decision,
                                      const struct seccomp_notif *call)
{
    switch (decision.action) {
    case ACTION_ALLOW:
        break;
    case ACTION_RETURN:
        if (decision.refusal != REFUSED_NOTHING)
            record_refusal(run, decision.refusal, &call->data);
        return decision;
    case ACTION_FORBID:
        forbid_call(run, &call->data);
        break;
    case ACTION_THREAD:
        return decide_thread(run, (pid_t)call->pid);
    case ACTION_END_THREAD:
        /* The kernel discards a thread's schedstat when it exits. */
        run->wait.ended_threads_us += thread_get_wait_us((pid_t)call->pid);
        break;
    case ACTION_PROCESS:
        count_process(run);
        break;
    case ACTION_CHANGE_MODE:
        /* std::filesystem::copy_file creates its copy unreadable, and relies on this call. */
        return (struct decision){.action = ACTION_RETURN,
                                 .value = dir_grant_owner_access(run->disk.directory) ? 0 : -EPERM};
    case ACTION_WRITE:
    case ACTION_CREATE:
    case ACTION_REMOVE:
    case ACTION_LINK:
        return file_call_decide(run, decision.action, call);
    case ACTION_SHARE_MEMORY:
        count_shared_memory(run, call->data.args[1]);
        break;
    case ACTION_SIGNAL_ITSELF:
        if (decision.value >= 1 && decision.value <= 64)
            run->signals_sent |= 1ULL << (decision.value - 1);
        break;
    case ACTION_SIGNAL_LATER:
        run->may_signal_itself = true;
        break;
    }
    return allow;
}

static struct decision decide_call(struct run_state *run, const struct seccomp_notif *call)
{
    pid_t caller = (pid_t)call->pid;
    if (!run->process && call->data.nr == SYS_execve) {
        run->process = caller;
        run->start_seconds = clock_get_seconds();
        run->wait.listener = run->box->listener;
        run->wait.is_group = run->is_compiler;
        run->wait.id = run->is_compiler ? run->box->launcher : caller;
        return allow;
    }
    if (!run->process || caller == run->box->launcher)
        return allow;
    struct policy policy = {
        .profile = run->request->profile,
        .group = run->box->launcher,
        .has_pid_namespace = layers_contain(run->box->layers, LAYER_NAMESPACES),
    };
    struct decision decision = apply_decision(run, policy_decide(&policy, call), call);
    if (run->result->verdict != SANDBOX_OK)
        return (struct decision){.action = ACTION_RETURN, .value = -EPERM};
    return decision;
}

/* ENOENT means that a signal interrupted the system call. */
bool system_call_handle(struct run_state *run, struct error *error)
{
    struct seccomp_notif call = {};
    if (ioctl(run->box->listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0)
        return errno == ENOENT || errno == EINTR ||
               fail_errno(error, "sandbox.receive-call", "cannot receive a system call");
    struct decision decision = decide_call(run, &call);
    struct seccomp_notif_resp response = {
        .id = call.id,
        .val = decision.value < 0 ? 0 : decision.value,
        .error = decision.value < 0 ? decision.value : 0,
        .flags = decision.action == ACTION_ALLOW ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0,
    };
    return ioctl(run->box->listener, SECCOMP_IOCTL_NOTIF_SEND, &response) == 0 || errno == ENOENT ||
           fail_errno(error, "sandbox.answer-call", "cannot answer a system call");
}
