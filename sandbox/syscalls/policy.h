/* Decides on a system call that the filter did not let through. It looks only at arguments held in
 * registers, because another thread could change memory between the decision and the call. */
#pragma once

#include <linux/seccomp.h>

#include "sandbox/sandbox.h"

enum action {
    ACTION_ALLOW,
    ACTION_RETURN, /* the call is not made, and returns the decision's value */
    ACTION_FORBID, /* RF */
    /* The supervisor counts these, and allows them within the run's limits. */
    ACTION_THREAD,
    ACTION_END_THREAD,
    ACTION_PROCESS,
    ACTION_SHARE_MEMORY,  /* as many bytes as the second argument says */
    ACTION_SIGNAL_ITSELF, /* with the signal in the decision's value */
    ACTION_SIGNAL_LATER,  /* a timer or a limit on CPU time */
    ACTION_CHANGE_MODE,   /* the call is not made, but the run gets full access to its own files */
                          /* A program's calls on files: see file_calls.h. */
    ACTION_WRITE,
    ACTION_CREATE,
    ACTION_REMOVE,
    ACTION_LINK,
};

struct decision {
    enum action action;
    int value;                    /* for ACTION_RETURN, the result or a negative errno */
    enum sandbox_refusal refusal; /* set if only the sandbox causes this error */
};

/* `group` is the process group of the run. */
struct policy {
    enum sandbox_profile profile;
    int group;
    bool has_pid_namespace;
};

struct decision policy_decide(const struct policy *policy, const struct seccomp_notif *call);
/* Writes a name such as "fork", with the prefix "32-bit " for a foreign ABI. */
void policy_get_call_name(const struct seccomp_data *call, char *name, size_t size);
