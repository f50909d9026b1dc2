#include "cli/command.h"
#include "common/fs/files.h"
#include "common/os/parallel.h"
#include "judge/problem/test_directory.h"
#include "judge/problem/unexpected_files.h"

enum { OPTION_OUT = FIRST_LONG_OPTION, OPTION_SEED };

struct arguments {
    const char *problem;
    const char *out;
    struct testset_options tests;
};

static const struct argp_option options[] = {
    {"out", OPTION_OUT, "DIR", 0, "Write to DIR (default: data/ in the problem's directory)", 0},
    {"seed", OPTION_SEED, "TEXT", 0, "Build other tests: mix TEXT with the problem's seed", 0},
    {"jobs", 'j', "N", 0, "Use N threads (default: all cores)", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case OPTION_OUT:
        arguments->out = require_nonempty(state, "--out", "a directory", value);
        return 0;
    case OPTION_SEED:
        arguments->tests.seed = value;
        return 0;
    case 'j':
        arguments->tests.jobs = parse_jobs(state, value);
        return 0;
    default:
        return parse_problem_argument(key, value, state, &arguments->problem);
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "PROBLEM",
    .doc = "Writes a problem's tests as GROUP/NNN.in and GROUP/NNN.ans. Tests left from an earlier "
           "build are replaced or removed; no other file is touched.\v"
           "Examples:\n"
           "  tilejudge build my-problem\n"
           "  tilejudge build acwing179 --out tests --seed section-2"};

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {.tests.jobs = get_core_count()};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(testset_release) struct testset tests = {};
    if (!problem_init(&problem, arguments.problem, &error) ||
        !testset_build(&tests, &problem, &arguments.tests, &error))
        return report_error(&error);
    CLEANUP(pointer_free) char *data_directory = path_join(problem.directory, "data");
    const char *directory = arguments.out ? arguments.out : data_directory;
    bool is_written = test_directory_write(&tests, directory, &error);
    unexpected_files_warn(&problem);
    if (!is_written)
        return report_error(&error);
    terminal_print(stdout, STYLE_PLAIN, "command.tests-written",
                   "%zu {test|tests} in %s (digest %.12s)\n", tests.count, directory,
                   tests.digest.hex);
    return STATUS_OK;
}

const struct command build_command = {"build", "write a problem's tests and answers to files",
                                      SECTION_SETTING, run};
