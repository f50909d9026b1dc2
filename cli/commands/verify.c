#include "setter/verify/verify.h"

#include "cli/command.h"
#include "cli/options/grader_options.h"
#include "setter/verify/report.h"

enum { OPTION_STRICT = FIRST_LONG_OPTION, OPTION_JSON, OPTION_TESTS, OPTION_WRITE_MISSING };

struct arguments {
    const char *problem;
    bool strict;
    bool json;
    struct verify_options verify;
};

static const struct argp_option options[] = {
    {"tests", OPTION_TESTS, "DIR", 0,
     "Check the .in files in DIR, with their .ans or .out, in place of the problem's groups", 0},
    {"write-missing", OPTION_WRITE_MISSING, "DIR", 0,
     "Write the fewest further tests that close the gaps to DIR, which must be new or empty", 0},
    {"strict", OPTION_STRICT, nullptr, 0, "Fail on warnings too", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print the result as JSON", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->verify.grader;
        return 0;
    case OPTION_TESTS:
        arguments->verify.tests_directory =
            require_nonempty(state, "--tests", "a directory", value);
        return 0;
    case OPTION_WRITE_MISSING:
        arguments->verify.missing_directory =
            require_nonempty(state, "--write-missing", "a directory", value);
        return 0;
    case OPTION_STRICT:
        arguments->strict = true;
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    default:
        return parse_problem_argument(key, value, state, &arguments->problem);
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &grader_options_argp}, {}},
    .args_doc = "PROBLEM",
    .doc = "Check a problem's tests, jury answers, checker, sample submissions and time limit. A "
           "fault exits with 1; weak tests and thin timing margins are warnings.\v"
           "Examples:\n"
           "  tilejudge verify my-problem\n"
           "  tilejudge verify my-problem --strict --time 300ms\n"
           "  tilejudge verify aizu13b --tests old-tests --write-missing new-tests"};

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(verification_release) struct verification result = {};
    if (!problem_init(&problem, arguments.problem, &error) ||
        !verify_problem(&result, &problem, &arguments.verify, &error))
        return report_error(&error);
    if (arguments.json)
        json_print(stdout, verification_to_json(problem.name, &result, arguments.strict));
    else
        print_verification(stdout, &problem, &result, arguments.strict);
    return verification_passed(&result, arguments.strict) ? STATUS_OK : STATUS_REJECTED;
}

const struct command verify_command = {"verify", "check that a problem is sound", SECTION_SETTING,
                                       run};
