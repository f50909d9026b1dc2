#include "lab/audit.h"

#include "cli/commands/lab/subcommands.h"
#include "cli/options/board_options.h"
#include "cli/options/grader_options.h"
#include "judge/grade/grade.h"

enum { OPTION_COUNT = FIRST_LONG_OPTION + 500, OPTION_SEED, OPTION_JSON };
constexpr int MAX_COUNT = 100000;

struct arguments {
    const char *source;
    const char *seed;
    long count;
    bool json;
    struct board_options board;
    struct grader_options grader;
};

static const struct argp_option options[] = {
    {"count", OPTION_COUNT, "N", 0, "Beyond 9 cells, sample N boards (default: 1000)", 0},
    {"seed", OPTION_SEED, "TEXT", 0, "Choose another sample, and other boards for A*", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print JSON in place of the report", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->board;
        state->child_inputs[1] = &arguments->grader;
        return 0;
    case OPTION_COUNT:
        arguments->count = parse_count(state, "--count", value, MAX_COUNT);
        return 0;
    case OPTION_SEED:
        arguments->seed = value;
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->source)
            usage_error(state, "usage.one-source", "give one SOURCE");
        arguments->source = value;
        return 0;
    case ARGP_KEY_NO_ARGS:
        usage_error(state, "usage.no-heuristic", "give the SOURCE of a heuristic");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &board_options_argp},
                                            {.argp = &grader_options_argp},
                                            {}},
    .args_doc = "SOURCE",
    .doc =
        "Test whether a heuristic is zero at the goal, admissible and consistent, and compare it "
        "with the standard ones. SOURCE reads boards until the input ends, one a line as in "
        "'1 2 3 4 5 6 7 x 8', and prints a number for each. It runs in the sandbox, with 20 s and "
        "1 GiB, on every solvable board of up to 9 cells, or on a sample of larger ones.\v"
        "Exit status: 0 it has all three properties; 1 it lacks one, or failed.\n\n"
        "Examples:\n"
        "  tilejudge lab audit heuristic.c\n"
        "  tilejudge lab audit heuristic.py --size 4x4 --json"};

enum status run_lab_audit(int argc, char **argv)
{
    struct arguments arguments = {.count = AUDIT_SAMPLE_COUNT};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(board_release) struct board goal = {};
    if (!board_options_init_goal(&arguments.board, &goal, &error))
        return report_error(&error);

    struct audit_request boards = {&goal, arguments.seed, arguments.count, arguments.grader.jobs};
    CLEANUP(heuristic_audit_release) struct heuristic_audit audit = {};
    if (!heuristic_audit_run(&audit, arguments.source, &boards, &arguments.grader, &error))
        return report_error(&error);
    if (arguments.json)
        json_print(stdout, heuristic_audit_to_json(&audit));
    else
        heuristic_audit_print(&audit, stdout);
    return verdict_to_exit_status(heuristic_audit_get_verdict(&audit));
}
