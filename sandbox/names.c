/* The parts of sandbox.h that start no process. */
#include <stdio.h>
#include <string.h>

#include "common/text/units.h"
#include "sandbox/sandbox.h"

struct sandbox_limits sandbox_get_default_limits(int64_t cpu_ms, int64_t memory_bytes)
{
    return (struct sandbox_limits){
        .cpu_ms = cpu_ms,
        .wall_ms = 2 * cpu_ms + 1000,
        .memory_bytes = memory_bytes,
        .output_bytes = 64 * MIB,
        .error_bytes = 64 * KIB,
        .file_bytes = 64 * MIB,
    };
}

const char *sandbox_get_verdict_name(enum sandbox_verdict verdict)
{
    static const char *const names[] = {
        [SANDBOX_NOT_RUN] = "JE", [SANDBOX_OK] = "OK",   [SANDBOX_RE] = "RE", [SANDBOX_TLE] = "TLE",
        [SANDBOX_OLE] = "OLE",    [SANDBOX_MLE] = "MLE", [SANDBOX_RF] = "RF",
    };
    return names[verdict];
}

const char *sandbox_get_limit_name(enum sandbox_limit limit)
{
    static const char *const names[] = {
        [LIMIT_NONE] = "none",         [LIMIT_CPU] = "time",
        [LIMIT_WALL] = "wall",         [LIMIT_MEMORY] = "memory",
        [LIMIT_OUTPUT] = "output",     [LIMIT_FILES] = "files",
        [LIMIT_MESSAGES] = "messages", [LIMIT_PROCESSES] = "processes",
    };
    return names[limit];
}

const char *sandbox_get_layer_name(enum sandbox_layer layer)
{
    static const char *const names[LAYER_COUNT] = {
        [LAYER_SECCOMP] = "seccomp",       [LAYER_LANDLOCK] = "landlock",
        [LAYER_NAMESPACES] = "namespaces", [LAYER_UID] = "uid",
        [LAYER_CGROUP] = "cgroup",
    };
    return names[layer];
}

struct signal_name sandbox_get_signal_name(int signal)
{
    struct signal_name name;
    const char *known = sigabbrev_np(signal);
    if (known)
        snprintf(name.text, sizeof name.text, "SIG%s", known);
    else
        snprintf(name.text, sizeof name.text, "SIG%d", signal);
    return name;
}
