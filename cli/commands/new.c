#include "cli/command.h"
#include "setter/new_problem.h"

constexpr int OPTION_FROM = FIRST_LONG_OPTION;

struct arguments {
    const char *directory;
    const char *from;
};

static const struct argp_option options[] = {
    {"from", OPTION_FROM, "PROBLEM", 0,
     "The problem to start from: a directory, or one that 'tilejudge problems' lists", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case OPTION_FROM:
        arguments->from = value;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->directory)
            return ARGP_ERR_UNKNOWN;
        arguments->directory = value;
        return 0;
    case ARGP_KEY_END:
        if (!arguments->directory || !*arguments->directory)
            argp_error(state, "name the directory for the new problem");
        if (!arguments->from)
            argp_error(state, "add --from PROBLEM; 'tilejudge problems' lists some to start from");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "DIR --from PROBLEM",
    .doc = "Start a problem as a copy of another, with a fresh seed. DIR must be new or empty.\v"
           "Example:\n"
           "  tilejudge new my-problem --from acwing179"};

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(problem_release) struct problem original = {};
    if (!problem_init(&original, arguments.from, &error) ||
        !problem_copy(&original, arguments.directory, &error))
        return report_error(&error);
    terminal_printf(stdout, STYLE_PLAIN,
                    "%s is a copy of %s with a fresh seed.\n"
                    "Edit its puzzle.yaml and statement, then run: tilejudge verify %s\n",
                    arguments.directory, original.name, arguments.directory);
    return STATUS_OK;
}

const struct command new_command = {"new", "start a problem from another, with a fresh seed",
                                    SECTION_SETTING, run};
