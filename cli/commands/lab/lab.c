#include <stdio.h>

#include "cli/commands/lab/subcommands.h"

static const char *const subcommand_names[] = {"compare", "trace", "audit", nullptr};
static enum status (*const subcommands[])(int argc, char **argv) = {run_lab_compare, run_lab_trace,
                                                                    run_lab_audit};

struct arguments {
    int subcommand;
    int position; /* of its name in argv */
};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    if (key == ARGP_KEY_NO_ARGS)
        usage_error(state, "usage.lab", "give compare, trace or audit");
    if (key != ARGP_KEY_ARG)
        return ARGP_ERR_UNKNOWN;
    arguments->subcommand = parse_choice(state, "TOOL", subcommand_names, "tool", value);
    arguments->position = state->next - 1;
    state->next = state->argc; /* the subcommand parses the remaining arguments */
    return 0;
}

static const struct argp argp = {
    .parser = parse_option,
    .args_doc = "compare [FILE]\ntrace [FILE]\naudit SOURCE",
    .doc = "Tools for teaching search. 'tilejudge lab TOOL --help' describes each.\n\n"
           "  compare   run textbook searches side by side and count their work\n"
           "  trace     write a page that steps through one search\n"
           "  audit     test whether a student's heuristic is admissible and consistent\v"
           "Examples:\n"
           "  tilejudge lab compare\n"
           "  tilejudge lab trace --depth 10 --html trace.html\n"
           "  tilejudge lab audit heuristic.py"};

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER, nullptr, &arguments);
    static char title[64]; /* argp keeps a pointer to it */
    snprintf(title, sizeof title, "tilejudge lab %s", subcommand_names[arguments.subcommand]);
    argv[arguments.position] = title;
    return subcommands[arguments.subcommand](argc - arguments.position, argv + arguments.position);
}

const struct command lab_command = {"lab", "compare searches, watch one run, audit a heuristic",
                                    SECTION_OTHER, run};
