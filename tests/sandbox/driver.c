/* Uses the sandbox as the judge does, through sandbox.h.
 *
 *   driver compile TIME READABLE PROGRAM...  runs it as a compiler; prints the verdict and limit
 *   driver repeat COUNT PROGRAM              runs it that often
 *   driver repeat-files COUNT PROGRAM        the same with an argument, in.txt and out.txt
 *   driver spawn COUNT PROGRAM               runs it that often with no sandbox
 *   driver soak WORKLOAD                     for each number read, makes that many runs of mixed
 *                                            verdicts; prints how many were wrong, and how many
 *                                            starved and were run again */
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/os/terminal.h"
#include "common/text/units.h"
#include "sandbox/sandbox.h"

[[nodiscard]] static bool run_compiler(struct sandbox *sandbox, const char *const arguments[],
                                       struct error *error)
{
    struct scratch directory;
    struct text errors = {}, output = {};
    struct sandbox_result result;
    struct sandbox_request request = {
        .profile = SANDBOX_COMPILER,
        .argv = arguments + 2,
        .environment = (const char *[]){"PATH=/usr/bin", "TMPDIR=.", nullptr},
        .readable = (const char *[]){arguments[1], nullptr},
        .limits = sandbox_get_default_limits(30000, 128 * MIB),
        .output = &output,
        .errors = &errors,
    };
    request.limits.file_bytes = 4 * MIB;
    if (!parse_duration(arguments[0], &request.limits.cpu_ms, error) ||
        !scratch_init(&directory, error))
        return false;
    request.directory = directory.path;
    bool ok = sandbox_run(sandbox, &request, &result, error);
    if (ok)
        printf("%s%s\n%s %s\n", text_get_string(&output), text_get_string(&errors),
               sandbox_get_verdict_name(result.verdict), sandbox_get_limit_name(result.limit));
    text_release(&output);
    text_release(&errors);
    scratch_release(&directory);
    return ok;
}

[[nodiscard]] static bool repeat_run(struct sandbox *sandbox, long count, const char *program,
                                     bool with_files, struct error *error)
{
    static const char board[] = "2 3 4 1 5 x 7 6 8\n";
    struct text answer = {};
    struct sandbox_request request = {
        .argv = (const char *[]){program, with_files ? board : nullptr, nullptr},
        .limits = sandbox_get_default_limits(1000, 64 * MIB),
    };
    if (with_files) {
        request.input_file = (struct sandbox_input_file){"in.txt", board, strlen(board)};
        request.output_file = (struct sandbox_output_file){"out.txt", &answer};
    }
    bool ok = true;
    for (struct sandbox_result result; ok && count--; text_truncate(&answer, 0))
        ok = sandbox_run(sandbox, &request, &result, error) &&
             ((result.verdict == SANDBOX_OK && (!with_files || answer.length > 0)) ||
              fail(error, ERROR_INTERNAL, "test.program-failed", "%s failed", program));
    text_release(&answer);
    return ok;
}

[[nodiscard]] static bool repeat_spawn(long count, char *const argv[], struct error *error)
{
    int status = 0;
    for (pid_t child; count-- && status == 0;)
        if (posix_spawn(&child, argv[0], nullptr, nullptr, argv, nullptr) != 0 ||
            wait(&status) != child)
            status = -1;
    return status == 0 || fail(error, ERROR_INTERNAL, "test.program-failed", "%s failed", argv[0]);
}

struct soak_row {
    const char *behaviour;
    const char *number;
    enum sandbox_verdict verdict;
    size_t printed;
};

static const struct soak_row mixture[] = {
    {"exit", "0", SANDBOX_OK, 0},         {"heap", "9", SANDBOX_MLE, 0},
    {"print", "100", SANDBOX_OK, 100},    {"abort", nullptr, SANDBOX_RE, 0},
    {"heap", "6", SANDBOX_OK, 0},         {"fork", nullptr, SANDBOX_RF, 0},
    {"join-threads", "2", SANDBOX_OK, 0}, {"print", "9999", SANDBOX_OLE, 1024},
    {"exit", "3", SANDBOX_RE, 0},         {"closed-tmpfiles", "2", SANDBOX_OK, 0},
};

/* The slow programs come seldom. Their other limits make the sandbox build a new box. */
static struct soak_row choose_row(size_t run_index, struct sandbox_limits *limits)
{
    *limits = sandbox_get_default_limits(1000, 8 * MIB);
    limits->wall_ms = 60000;
    limits->output_bytes = KIB;
    if (run_index % 500 == 0) {
        limits->cpu_ms = 20;
        return (struct soak_row){"spin", "20000", SANDBOX_TLE, 0};
    }
    if (run_index % 500 == 150) {
        limits->wall_ms = 200;
        return (struct soak_row){"sleep", "20000", SANDBOX_TLE, 0};
    }
    /* This one needs about 100 ms, so on busy cores it meets its wall limit. */
    if (run_index % 100 == 70) {
        limits->wall_ms = 250;
        return (struct soak_row){"short-threads", "30", SANDBOX_OK, 0};
    }
    return mixture[run_index % COUNT_OF(mixture)];
}

struct soak_counts {
    long wrong;
    long repeated;
};

[[nodiscard]] static bool soak_once(struct sandbox *sandbox, const char *workload, size_t run_index,
                                    struct soak_counts *counts, struct error *error)
{
    struct text output = {};
    struct sandbox_result result;
    struct sandbox_request request = {.output = &output};
    struct soak_row row = choose_row(run_index, &request.limits);
    request.argv = (const char *[]){workload, row.behaviour, row.number, nullptr};
    bool ok = sandbox_run(sandbox, &request, &result, error);
    if (ok && result.starved) {
        counts->repeated++;
        request.limits.wait_ms = 60000;
        ok = sandbox_run(sandbox, &request, &result, error);
    }
    if (ok && (result.verdict != row.verdict || output.length != row.printed)) {
        fprintf(stderr, "run %zu, %s: %s\n", run_index, row.behaviour,
                sandbox_get_verdict_name(result.verdict));
        counts->wrong++;
    }
    text_release(&output);
    return ok;
}

[[nodiscard]] static bool run_soak_test(struct sandbox *sandbox, const char *workload,
                                        struct error *error)
{
    size_t run_index = 0;
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        struct soak_counts counts = {};
        for (long count = strtol(line, nullptr, 10); count > 0; count--)
            if (!soak_once(sandbox, workload, ++run_index, &counts, error))
                return false;
        printf("%ld %ld\n", counts.wrong, counts.repeated);
        fflush(stdout);
    }
    return true;
}

[[nodiscard]] static bool run_subcommand(struct sandbox *sandbox, int count, char **arguments,
                                         struct error *error)
{
    const char *const *constant_arguments = (const char *const *)arguments;
    if (count >= 4 && string_equals(arguments[0], "compile"))
        return run_compiler(sandbox, constant_arguments + 1, error);
    if (count == 3 && string_starts_with(arguments[0], "repeat"))
        return repeat_run(sandbox, strtol(arguments[1], nullptr, 10), arguments[2],
                          string_equals(arguments[0], "repeat-files"), error);
    if (count >= 3 && string_equals(arguments[0], "spawn"))
        return repeat_spawn(strtol(arguments[1], nullptr, 10), arguments + 2, error);
    if (count == 2 && string_equals(arguments[0], "soak"))
        return run_soak_test(sandbox, arguments[1], error);
    return fail(error, ERROR_INPUT, "test.driver-usage", "usage: see the top of driver.c");
}

int main(int argc, char **argv)
{
    struct sandbox *sandbox;
    struct error error;
    bool ok = sandbox_create(&sandbox, nullptr, &error) &&
              run_subcommand(sandbox, argc - 1, argv + 1, &error);
    sandbox_destroy(sandbox);
    return ok ? STATUS_OK : (int)report_error(&error);
}
