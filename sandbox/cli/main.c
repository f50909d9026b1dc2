/* tilejudge-run: one run from the command line, or the supervisor behind sandbox.h. */
#include <argp.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>

#include "common/fs/report_file.h"
#include "common/listener.h"
#include "common/os/terminal.h"
#include "common/text/units.h"
#include "common/version.h"
#include "sandbox/cli/command_lookup.h"
#include "sandbox/cli/report.h"
#include "sandbox/linux/descriptor.h"
#include "sandbox/supervisor/supervisor.h"
#include "sandbox/supervisor/ulimits.h"

const char *argp_program_version = "tilejudge " TILEJUDGE_VERSION;

enum { TIME = 256, WALL, MEMORY, OUTPUT, REPORT, READ, ENV, CORE, EXPOSE };

static const struct argp_option option_table[] = {
    {"time", TIME, "TIME", 0, "CPU time of all threads (default 1s)", 0},
    {"wall", WALL, "TIME", 0, "elapsed time (default: twice --time, plus 1s)", 0},
    {"memory", MEMORY, "SIZE", 0, "peak resident memory (default 64MiB)", 0},
    {"output", OUTPUT, "SIZE", 0, "standard output, and also scratch files (default 64MiB)", 0},
    {"report", REPORT, "FILE", 0, "write the result there as JSON, and print no summary", 0},
    {"read", READ, "PATH", 0, "let it read this file or directory; may be repeated", 0},
    {"env", ENV, "NAME=VALUE", 0, "add to its empty environment; may be repeated", 0},
    {"core", CORE, "N", 0, "keep it on the N-th core that you may use, from 0", 0},
    {SANDBOX_EXPOSE_FLAG, EXPOSE, nullptr, 0,
     "run even where nothing can keep it from reading and changing your files", 0},
    {},
};

static const char description[] =
    "Runs PROGRAM in the sandbox, with standard input, output and error passed through.\v"
    "It works in an empty scratch directory, and can read the system's libraries, its own file, an "
    "interpreter's script and what --read names. The verdict is OK, TLE, MLE, OLE, RE or RF (a "
    "forbidden system call); any but OK is explained on standard error.\n"
    "\n"
    "Examples:\n"
    "  tilejudge run -- ./solution <board.txt\n"
    "  tilejudge run --time 2s --memory 256MiB --report result.json -- ./solution\n"
    "  tilejudge run -- python3 solution.py <board.txt\n"
    "\n"
    "Exit status: 0 OK; 1 any other verdict; 2 a usage error; 3 a fault of the sandbox.";

struct options {
    struct sandbox_limits limits;
    struct sandbox_options sandbox;
    struct command_lookup command;
    struct strings environment;
    const char *report_path;
    char **command_line;
};

[[nodiscard]] static bool parse_value(struct options *options, int key, char *value,
                                      struct error *error)
{
    long core = 0;
    switch (key) {
    case TIME:
        return parse_duration(value, &options->limits.cpu_ms, error);
    case WALL:
        return parse_duration(value, &options->limits.wall_ms, error);
    case MEMORY:
        return parse_size(value, &options->limits.memory_bytes, error);
    case OUTPUT:
        return parse_size(value, &options->limits.output_bytes, error);
    case REPORT:
        options->report_path = value;
        return true;
    case READ:
        return command_lookup_expose(&options->command, value, error);
    case ENV:
        strings_add(&options->environment, value);
        return strchr(value, '=') ||
               fail(error, ERROR_INPUT, "sandbox.bad-variable", "expected NAME=VALUE");
    case CORE:
        options->sandbox.pinned = parse_number(value, 0, 1 << 20, &core, error);
        options->sandbox.core = (int)core;
        return options->sandbox.pinned;
    default:
        options->sandbox.expose_files = true;
        return true;
    }
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct options *options = state->input;
    struct error error;
    if (key == ARGP_KEY_ARG) {
        options->command_line = state->argv + state->next - 1;
        state->next = state->argc; /* the remaining arguments are the program's */
    } else if (key == ARGP_KEY_NO_ARGS) {
        argp_error(state, "name a program to run");
    } else if (key < TIME || key > EXPOSE) {
        return ARGP_ERR_UNKNOWN;
    } else if (!parse_value(options, key, value, &error)) {
        fail_within(&error, "--%s", option_table[key - TIME].name);
        exit((int)report_error(&error));
    }
    return 0;
}

static void parse_options(struct options *options, int argc, char **argv)
{
    static const struct argp parser = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "-- PROGRAM [ARGUMENT...]",
        .doc = description,
    };
    *options = (struct options){.limits = sandbox_get_default_limits(1000, 64 * MIB)};
    struct sandbox_limits *limits = &options->limits;
    limits->wall_ms = 0;
    argp_err_exit_status = STATUS_BAD_INPUT;
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, nullptr, options);
    if (!limits->wall_ms)
        limits->wall_ms = sandbox_get_default_limits(limits->cpu_ms, limits->memory_bytes).wall_ms;
    limits->error_bytes = limits->file_bytes = limits->output_bytes;
}

/* Termination signals are blocked until the run has been cleaned up. */
[[nodiscard]] static bool run_command(const struct options *options, struct sandbox_result *result,
                                      struct error *error)
{
    sigset_t termination_signals, previous_mask;
    sigemptyset(&termination_signals);
    for (const int *number = (const int[]){SIGINT, SIGTERM, SIGHUP, 0}; *number; number++) {
        struct sigaction current;
        if (sigaction(*number, nullptr, &current) == 0 && current.sa_handler != SIG_IGN)
            sigaddset(&termination_signals, *number);
    }
    int cancel_fd = signalfd(-1, &termination_signals, SFD_CLOEXEC);
    if (cancel_fd < 0)
        return fail_errno(error, "sandbox.signalfd", "cannot create a signalfd");
    sigprocmask(SIG_BLOCK, &termination_signals, &previous_mask);

    struct sandbox_request request = {
        .argv = (const char *const *)options->command.argv.items,
        .environment = (const char *const *)options->environment.items,
        .readable = (const char *const *)options->command.readable.items,
        .limits = options->limits,
        .without_tmpdir = !options->command.is_interpreter,
        .streams = (const int[]){STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
    };
    struct supervisor supervisor;
    supervisor_init(&supervisor, &options->sandbox);
    bool ok = supervisor_run(&supervisor, &request, cancel_fd, result, error);
    supervisor_release(&supervisor);
    close(cancel_fd);
    sigprocmask(SIG_SETMASK, &previous_mask, nullptr);
    if (!ok && error_get_exit_status(error) == STATUS_JUDGE_ERROR)
        error_add_low_ulimits(error);
    return ok && ulimits_check(&request, result, error);
}

static void print_warning(void *, const char *, const struct message *message)
{
    terminal_warn(message);
}

[[nodiscard]] static bool print_result(const struct options *options,
                                       const struct sandbox_result *result, struct error *error)
{
    CLEANUP(text_release) struct text text = {};
    if (options->report_path) {
        report_add_json(&text, result);
        static const struct listener listener = {.warning = print_warning};
        listener_set(&listener);
        return report_file_write(options->report_path, &text, error);
    }
    if (result->verdict != SANDBOX_OK) {
        report_add_summary(&text, result);
        terminal_printf(stderr, STYLE_BAD, "%s", text.data);
    }
    return true;
}

static int serve_caller(const char *version)
{
    struct error error;
    if (!string_equals(version, TILEJUDGE_VERSION)) {
        fail(&error, ERROR_INTERNAL, "sandbox.version-mismatch",
             "tilejudge is version %s, but tilejudge-run is %s", version, TILEJUDGE_VERSION);
        return (int)report_error(&error);
    }
    supervisor_serve(STDIN_FILENO);
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    /* Open any closed standard stream, so that no other file gets descriptor 0, 1 or 2. */
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream)
            return STATUS_JUDGE_ERROR;
    if (argc == 3 && string_equals(argv[1], SUPERVISOR_SERVE_FLAG))
        return serve_caller(argv[2]);

    struct options options;
    parse_options(&options, argc, argv);
    struct sandbox_result result;
    struct error error;
    bool ok = command_lookup_set_command(&options.command, options.command_line, &error) &&
              report_file_check(options.report_path, &error) &&
              run_command(&options, &result, &error) && print_result(&options, &result, &error);
    command_lookup_release(&options.command);
    strings_release(&options.environment);
    if (!ok)
        return (int)report_error(&error);
    return result.verdict == SANDBOX_OK ? STATUS_OK : STATUS_REJECTED;
}
