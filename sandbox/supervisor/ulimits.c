#include "sandbox/supervisor/ulimits.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/units.h"

/* The supervisor keeps a descriptor for each of a run's files and directory levels. */
constexpr int REQUIRED_DESCRIPTORS = 2 * SANDBOX_MAX_FILES;
constexpr int REQUIRED_SIGNALS = SANDBOX_MAX_THREADS;

enum unit { UNIT_BYTES, UNIT_SECONDS, UNIT_COUNT };

struct ulimit {
    __rlimit_resource_t resource;
    char option; /* of the shell's ulimit */
    const char *name;
    enum unit unit;
};

static const struct ulimit ulimits[] = {
    {RLIMIT_AS, 'v', "address space", UNIT_BYTES},
    {RLIMIT_DATA, 'd', "data", UNIT_BYTES},
    {RLIMIT_FSIZE, 'f', "files", UNIT_BYTES},
    {RLIMIT_CPU, 't', "CPU time", UNIT_SECONDS},
    {RLIMIT_NPROC, 'u', "threads and processes", UNIT_COUNT},
    {RLIMIT_NOFILE, 'n', "open files", UNIT_COUNT},
    {RLIMIT_SIGPENDING, 'i', "pending signals", UNIT_COUNT},
    {RLIMIT_STACK, 's', "stack", UNIT_BYTES},
};

/* The hard limit, or INT64_MAX if there is none. */
static int64_t get_hard_limit(const struct ulimit *ulimit)
{
    struct rlimit limit;
    bool finite = getrlimit(ulimit->resource, &limit) == 0 && limit.rlim_max < INT64_MAX;
    return finite ? (int64_t)limit.rlim_max : INT64_MAX;
}

void ulimits_raise_soft_limits(void)
{
    for (size_t i = 0; i < COUNT_OF(ulimits); i++) {
        /* The launcher sets the stack for each run. */
        struct rlimit limit;
        if (ulimits[i].resource == RLIMIT_STACK || getrlimit(ulimits[i].resource, &limit) != 0 ||
            limit.rlim_cur == limit.rlim_max)
            continue;
        limit.rlim_cur = limit.rlim_max;
        setrlimit(ulimits[i].resource, &limit);
    }
}

/* Returns what a run under `limits` may need. Runtimes reserve unbounded address space. */
static int64_t get_required_limit(const struct ulimit *ulimit, const struct sandbox_limits *limits)
{
    switch (ulimit->resource) {
    case RLIMIT_FSIZE:
        return limits->file_bytes;
    case RLIMIT_CPU:
        return limits->cpu_ms / 1000 + 2;
    case RLIMIT_NPROC:
        /* It counts all of the user's tasks, for which the machine's total is an upper bound. */
        struct sysinfo machine = {};
        sysinfo(&machine);
        return machine.procs + SANDBOX_MAX_THREADS;
    case RLIMIT_NOFILE:
        return REQUIRED_DESCRIPTORS;
    case RLIMIT_SIGPENDING:
        return REQUIRED_SIGNALS;
    case RLIMIT_STACK:
        return limits->memory_bytes;
    default:
        return INT64_MAX;
    }
}

static void describe_limit(const struct ulimit *ulimit, char *text, size_t size)
{
    int64_t max = get_hard_limit(ulimit);
    struct short_string amount = ulimit->unit == UNIT_BYTES     ? format_size(max)
                                 : ulimit->unit == UNIT_SECONDS ? format_duration(max * 1000)
                                                                : format_count(max);
    snprintf(text, size, "'ulimit -H%c' holds its %s to %s", ulimit->option, ulimit->name,
             amount.text);
}

static bool stderr_contains(const struct sandbox_request *request, const char *substring)
{
    return request->errors && strcasestr(text_get_string(request->errors), substring);
}

/* Whether a low `ulimit` could explain `result`. A compiler usually fails because of the source, so
 * a limit that causes a recognisable message counts only if stderr contains it. */
static bool can_explain_result(const struct ulimit *ulimit, const struct sandbox_request *request,
                               const struct sandbox_result *result)
{
    bool is_compiler = request->profile == SANDBOX_COMPILER;
    bool failed = result->verdict == SANDBOX_RE;
    /* A program that is refused memory or a thread may also hang, or give a wrong answer. */
    bool affected =
        failed || result->limit == LIMIT_WALL || (result->verdict == SANDBOX_OK && !is_compiler);
    switch (ulimit->resource) {
    case RLIMIT_FSIZE:
        return (result->limit == LIMIT_FILES && result->file_limit == FILE_LIMIT_BYTES) ||
               (is_compiler ? failed && stderr_contains(request, "too large")
                            : affected && result->used_files);
    case RLIMIT_CPU:
        return failed && (result->signal == SIGKILL || result->signal == SIGXCPU ||
                          result->cpu_ms / 500 >= get_hard_limit(ulimit));
    case RLIMIT_NPROC:
        return affected && result->used_threads;
    case RLIMIT_NOFILE:
        return result->limit == LIMIT_FILES && result->file_limit != FILE_LIMIT_BYTES;
    case RLIMIT_SIGPENDING:
        return failed && !is_compiler;
    case RLIMIT_STACK:
        return failed &&
               (!is_compiler || result->signal || stderr_contains(request, "segmentation") ||
                stderr_contains(request, "overflowed its stack"));
    default:
        return affected;
    }
}

bool ulimits_check(const struct sandbox_request *request, struct sandbox_result *result,
                   struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(ulimits); i++) {
        const struct ulimit *ulimit = &ulimits[i];
        if (!can_explain_result(ulimit, request, result) ||
            get_hard_limit(ulimit) >= get_required_limit(ulimit, &request->limits))
            continue;
        describe_limit(ulimit, result->ulimit_warning, sizeof result->ulimit_warning);
        if (result->verdict == SANDBOX_OK)
            return true;
        if (request->profile == SANDBOX_COMPILER)
            return fail(error, ERROR_INTERNAL, "sandbox.compiler-ulimit",
                        "the compiler may have failed because %s; raise that limit",
                        result->ulimit_warning);
        return fail(error, ERROR_INTERNAL, "sandbox.run-ulimit",
                    "the run may have failed because %s; raise that limit", result->ulimit_warning);
    }
    return true;
}

void error_add_low_ulimits(struct error *error)
{
    /* A supervisor adds up the CPU time of many runs, so any limit on that may be too low. */
    struct sandbox_limits limits = sandbox_get_default_limits(INT32_MAX, 0);
    for (size_t i = 0; i < COUNT_OF(ulimits); i++) {
        if (get_hard_limit(&ulimits[i]) >= get_required_limit(&ulimits[i], &limits))
            continue;
        char description[128];
        describe_limit(&ulimits[i], description, sizeof description);
        CLEANUP(message_release) struct message message = error_to_message(error);
        CLEANUP(pointer_free) char *suffix = string_printf(" (%s)", description);
        message_add_text(&message, suffix);
        error_set_message(error, error->code, &message);
    }
}
