#include "sandbox/supervisor/monitor.h"

#include <signal.h>
#include <string.h>
#include <sys/param.h>
#include <sys/statvfs.h>

#include "common/os/clock.h"
#include "common/text/strings.h"
#include "common/text/units.h"
#include "sandbox/supervisor/launcher.h"
#include "sandbox/supervisor/protocol.h"
#include "sandbox/supervisor/run_files.h"
#include "sandbox/supervisor/streams.h"
#include "sandbox/supervisor/system_calls.h"

constexpr int MAX_COMPILER_FILES = 16384;
/* The sampling intervals. Sampling a compiler scans all of /proc. */
constexpr int PROGRAM_TICK_US = 4000;
constexpr int COMPILER_TICK_US = 20000;
/* The CPU time that a program may use while /proc hides it from us. An exec needs far less. */
constexpr int MAX_HIDDEN_CPU_US = 200000;

struct monitor {
    struct run_state run;
    int64_t checked_at_us;
    int64_t last_visible_cpu_us;
    struct streams streams; /* last, because its large buffers are not cleared */
};

static int64_t get_elapsed_us(const struct run_state *run)
{
    return run->process ? (int64_t)((clock_get_seconds() - run->start_seconds) * 1e6) : 0;
}

static int64_t get_check_delay_us(const struct monitor *monitor)
{
    int64_t tick_us = monitor->run.is_compiler ? COMPILER_TICK_US : PROGRAM_TICK_US;
    int64_t delay_us = monitor->checked_at_us + tick_us - get_elapsed_us(&monitor->run);
    return MAX(delay_us, 0);
}

static void check_streams(struct monitor *monitor)
{
    if (streams_has_overflowed(&monitor->streams, STDOUT_FILENO))
        run_set_verdict(&monitor->run, SANDBOX_OLE, LIMIT_OUTPUT);
    if (monitor->run.is_compiler && streams_has_overflowed(&monitor->streams, STDERR_FILENO))
        run_set_verdict(&monitor->run, SANDBOX_OLE, LIMIT_MESSAGES);
}

static void check_usage(struct run_state *run, const struct usage *usage)
{
    const struct sandbox_limits *limits = &run->request->limits;
    run->usage.cpu_us = MAX(run->usage.cpu_us, usage->cpu_us);
    run->usage.peak_kib = MAX(run->usage.peak_kib, usage->peak_kib);
    /* Reading untouched memory fills page tables and nothing else. */
    if (MAX(usage->peak_kib, usage->page_tables_kib) * KIB > limits->memory_bytes)
        run_set_verdict(run, SANDBOX_MLE, LIMIT_MEMORY);
    if (usage->cpu_us > limits->cpu_ms * 1000)
        run_set_verdict(run, SANDBOX_TLE, LIMIT_CPU);
}

/* Up to `wait_ms` of run-queue wait extends the wall limit. The run is `starved` if its remaining
 * wait exceeds a quarter of the limit. It also is if it waited for three quarters of its time,
 * because a small error in the estimate could then have caused the timeout. */
static void check_wall_time(struct run_state *run, int64_t now_us)
{
    const struct sandbox_limits *limits = &run->request->limits;
    int64_t wall_us = limits->wall_ms * 1000;
    if (run->result->verdict != SANDBOX_OK || now_us <= wall_us)
        return;
    int64_t waited_us = cpu_wait_estimate_us(&run->wait);
    int64_t credited_us = MIN(waited_us, limits->wait_ms * 1000);
    /* A program may have ended in time while its launcher is still waiting to report that. */
    if (now_us - credited_us <= wall_us || process_is_zombie(run->process))
        return;
    run->result->starved = waited_us - credited_us > wall_us / 4 || waited_us > now_us / 4 * 3;
    run_set_verdict(run, SANDBOX_TLE, LIMIT_WALL);
}

[[nodiscard]] static bool measure_usage(struct monitor *monitor, struct usage *usage,
                                        struct error *error)
{
    const struct run_state *run = &monitor->run;
    if (!(run->is_compiler ? process_measure_group(run->box->launcher, usage)
                           : process_measure(run->process, usage)))
        return fail_errno(error, "sandbox.measure", "cannot measure the run");
    /* With hidepid, /proc hides a program until its exec is complete. */
    if (!usage->is_hidden)
        monitor->last_visible_cpu_us = usage->cpu_us;
    return usage->cpu_us - monitor->last_visible_cpu_us <= MAX_HIDDEN_CPU_US ||
           fail(error, ERROR_INTERNAL, "sandbox.hidepid",
                "cannot measure the run's memory, because /proc hides it (hidepid)");
}

[[nodiscard]] static bool check_limits_if_due(struct monitor *monitor, bool needs_supervisor,
                                              struct error *error)
{
    struct run_state *run = &monitor->run;
    if (!run->process || get_check_delay_us(monitor) > 0)
        return true;
    int64_t now_us = get_elapsed_us(run);
    struct usage usage;
    if (!measure_usage(monitor, &usage, error))
        return false;
    check_usage(run, &usage);
    cpu_wait_sample(&run->wait, now_us, run->usage.cpu_us, needs_supervisor);
    if (cgroup_is_out_of_memory(&run->box->cgroup))
        run_set_verdict(run, SANDBOX_MLE, LIMIT_MEMORY);
    run_check_files(run);
    check_wall_time(run, now_us);
    monitor->checked_at_us = get_elapsed_us(run);
    return true;
}

[[nodiscard]] static bool wait_for_report(struct monitor *monitor, int cancel_fd,
                                          struct launcher_report *report, struct error *error)
{
    struct run_state *run = &monitor->run;
    enum { CALLS = STREAM_COUNT, REPORT, CANCEL, POLL_COUNT };
    struct pollfd poll_fds[POLL_COUNT] = {
        [CALLS] = {.fd = run->box->listener, .events = POLLIN},
        [REPORT] = {.fd = run->box->channel, .events = POLLIN},
        [CANCEL] = {.fd = cancel_fd, .events = POLLIN},
    };
    while (!poll_fds[REPORT].revents) {
        streams_get_poll_fds(&monitor->streams, poll_fds);
        struct timespec timeout = {0, get_check_delay_us(monitor) * 1000};
        int ready = ppoll(poll_fds, POLL_COUNT, run->process ? &timeout : nullptr, nullptr);
        if (ready < 0 && errno != EINTR)
            return fail_errno(error, "sandbox.poll", "cannot wait for the run");
        if (poll_fds[CANCEL].revents)
            return fail(error, ERROR_INTERNAL, "sandbox.interrupted", "interrupted");
        bool has_call = poll_fds[CALLS].revents & POLLIN;
        if ((has_call && !system_call_handle(run, error)) ||
            !streams_advance(&monitor->streams, poll_fds, error) ||
            (!poll_fds[REPORT].revents && !check_limits_if_due(monitor, has_call, error)))
            return false;
        check_streams(monitor);
    }
    return packet_receive(run->box->channel, report, sizeof *report, nullptr, 0) > 0 ||
           fail(error, ERROR_INTERNAL, "sandbox.launcher-killed",
                "the sandbox's launcher was killed");
}

[[nodiscard]] static bool check_start(const struct run_state *run,
                                      const struct launcher_report *report, struct error *error)
{
    const char *program = run->request->argv[0];
    if (!report->start_errno)
        return true;
    if (!report->confined)
        return fail(error, ERROR_INTERNAL, "sandbox.confine", "cannot confine %s: %s", program,
                    strerror(report->start_errno));
    if (report->start_errno == ENOENT && access(program, F_OK) == 0)
        return fail(error, ERROR_INPUT, "sandbox.no-interpreter",
                    "cannot run %s: its interpreter is not in the sandbox", program);
    if (report->start_errno == ENOEXEC)
        return fail(error, ERROR_INPUT, "sandbox.not-executable",
                    "cannot run %s: it is not a program for this machine", program);
    struct statvfs disk;
    if (statvfs(program, &disk) == 0 && disk.f_flag & ST_NOEXEC)
        return fail(error, ERROR_INTERNAL, "sandbox.noexec",
                    "cannot run %s: its directory is mounted noexec. Compiled programs are kept "
                    "under TMPDIR, so set TMPDIR to a directory where programs may run",
                    program);
    errno = report->start_errno;
    return fail_errno(error, "sandbox.cannot-run", "cannot run %s", program);
}

static bool was_killed_from_outside(const struct run_state *run, int signal)
{
    if (run->result->verdict != SANDBOX_RE || run->result->limit != LIMIT_NONE)
        return false;
    /* The verdict is not MLE, so it was the machine that ran out of memory. */
    if (run->box->cgroup.oom_kill_count > run->initial_oom_kill_count)
        return true;
    /* An administrator, a shutdown or the kernel ends a process with these signals. */
    return (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP) &&
           !run->may_signal_itself && !(run->signals_sent >> (signal - 1) & 1);
}

static void finish_result(struct monitor *monitor, const struct launcher_report *report)
{
    struct run_state *run = &monitor->run;
    struct sandbox_result *result = run->result;
    check_usage(run, &(struct usage){.cpu_us = report->cpu_us, .peak_kib = report->peak_kib});
    check_streams(monitor);
    run_check_files(run);
    if (report->signal == SIGXFSZ)
        run_set_file_limit(run, FILE_LIMIT_BYTES);
    if (report->signal || report->exit_code) {
        if (cgroup_is_out_of_memory(&run->box->cgroup))
            run_set_verdict(run, SANDBOX_MLE, LIMIT_MEMORY);
        run_set_verdict(run, SANDBOX_RE, LIMIT_NONE);
    }
    if (result->output_file == OUTPUT_FILE_TOO_LARGE) {
        run_set_verdict(run, SANDBOX_OLE, LIMIT_OUTPUT);
        if (result->verdict == SANDBOX_OLE)
            result->limit = LIMIT_OUTPUT; /* even if the limit on all files stopped it first */
    }
    result->starved = result->starved && result->limit == LIMIT_WALL;
    result->killed_from_outside = was_killed_from_outside(run, report->signal);
    result->cpu_ms = (run->usage.cpu_us + 999) / 1000;
    result->asleep_ms = (run->wait.sampled_at_us - run->wait.runnable_us) / 1000;
    result->memory_kib = run->usage.peak_kib;
    result->exit_code = report->exit_code;
    result->signal = report->signal;
}

/* A program whose writes may have failed on a full disk gets no verdict. We still hold the files
 * that it deleted, so the disk is as full as the program found it. */
[[nodiscard]] static bool check_disk(const struct run_state *run, struct error *error)
{
    struct statvfs disk;
    if (run->is_compiler || !run->result->used_files || run->result->verdict > SANDBOX_RE ||
        fstatvfs(run->box->directory, &disk) != 0)
        return true;
    bool full = (disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < 64 * KIB) ||
                (disk.f_files > 0 && disk.f_favail == 0);
    return !full || fail(error, ERROR_RETRY, "sandbox.disk-full",
                         "the disk that holds %s is full (set TMPDIR to use another)",
                         run->box->scratch.path);
}

static struct strings make_environment(const struct run_state *run)
{
    struct strings environment = {};
    bool add_tmpdir = !run->is_compiler && !run->request->without_tmpdir;
    for (const char *const *variable = run->request->environment; variable && *variable;
         variable++) {
        strings_add(&environment, *variable);
        add_tmpdir = add_tmpdir && !string_starts_with(*variable, "TMPDIR=");
    }
    if (add_tmpdir)
        strings_add_owned(&environment, string_printf("TMPDIR=%s", run->box->scratch.path));
    return environment;
}

[[nodiscard]] static bool start_run(struct monitor *monitor, struct error *error)
{
    struct run_state *run = &monitor->run;
    CLEANUP(strings_release) struct strings environment = make_environment(run);
    struct sandbox_request launcher_request = {
        .profile = run->request->profile,
        .argv = run->request->argv,
        .environment = (const char *const *)environment.items,
        .limits = run->request->limits,
        .streams = monitor->streams.run_fds,
    };
    int64_t input_bytes = 0;
    bool ok = streams_open(&monitor->streams, run->request, error) &&
              run_files_copy_in(run->request, run->box->directory, &input_bytes, error) &&
              request_send(run->box->channel, &launcher_request, error);
    run->disk.max_bytes += input_bytes;
    descriptors_close(monitor->streams.run_fds, STREAM_COUNT);
    return ok && box_wait_for_filter(run->box, error);
}

static void run_state_init(struct run_state *run, struct box *box,
                           const struct sandbox_request *request, struct sandbox_result *result)
{
    bool is_compiler = request->profile == SANDBOX_COMPILER;
    *result = (struct sandbox_result){
        .verdict = SANDBOX_OK,
        .layers = box->layers,
        /* No notification arrives when a compiler makes a directory or an input file grows. */
        .used_files = is_compiler || request->input_file.name,
    };
    *run = (struct run_state){
        .box = box,
        .request = request,
        .result = result,
        .is_compiler = is_compiler,
        .initial_oom_kill_count = box->cgroup.oom_kill_count,
        .disk.directory = box->directory,
        .disk.owner = layers_contain(box->layers, LAYER_UID) ? &box->user : nullptr,
        .disk.max_entries = is_compiler ? MAX_COMPILER_FILES : SANDBOX_MAX_FILES,
        .disk.max_bytes = request->limits.file_bytes,
    };
}

bool monitor_run(struct box *box, const struct sandbox_request *request, int cancel_fd,
                 struct sandbox_result *result, struct error *error)
{
    /* On the stack, -fstack-clash-protection would fault in every page of its buffers. */
    static struct monitor monitor;
    struct run_state *run = &monitor.run;
    run_state_init(run, box, request, result);
    monitor.checked_at_us = monitor.last_visible_cpu_us = 0;

    struct launcher_report report;
    bool ok = start_run(&monitor, error) && wait_for_report(&monitor, cancel_fd, &report, error) &&
              check_start(run, &report, error);
    result->wall_ms = (get_elapsed_us(run) + 999) / 1000;
    if (!ok || run->is_compiler)
        box_stop(box);
    ok = ok && streams_drain(&monitor.streams, cancel_fd, error) &&
         run_files_copy_out(request, box->directory, &result->output_file, error);
    if (ok)
        finish_result(&monitor, &report);
    ok = ok && check_disk(run, error);
    streams_close(&monitor.streams);
    disk_usage_release(&run->disk);
    if (box->launcher > 0 && result->used_files && !box_reset_directory(box))
        box_stop(box);
    if (!ok)
        result->verdict = SANDBOX_NOT_RUN;
    return ok;
}
