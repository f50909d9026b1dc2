#include "setter/export/export.h"

#include "cli/command.h"
#include "common/os/parallel.h"

enum {
    OPTION_TO = FIRST_LONG_OPTION,
    OPTION_OUT,
    OPTION_AS,
    OPTION_GROUP,
    OPTION_SEED,
    OPTION_TIME,
    OPTION_MEMORY,
    OPTION_STATEMENT,
    OPTION_SCORING,
    OPTION_LICENSE,
    OPTION_OWNER,
    OPTION_SERVER,
    OPTION_ASSIGNMENT,
};

struct arguments {
    const char *problem;
    struct export_request request;
    bool has_target;
    bool has_convention;
};

static const struct argp_option options[] = {
    {"to", OPTION_TO, "TARGET", 0,
     "icpc, icpc-legacy, hydro, luogu, fps, dmoj, plain, gradescope, coderunner, checker or "
     "validator",
     0},
    {"out", OPTION_OUT, "PATH", 0,
     "An archive if PATH ends in .zip, else a directory; for fps, coderunner, checker and "
     "validator a "
     "file (default: standard output)",
     0},
    {"as", OPTION_AS, "CONVENTION", 0,
     "For a checker: testlib, icpc, cms, hustoj, lemon or dmoj. For a validator: icpc or testlib",
     0},
    {"group", OPTION_GROUP, "NAME", 0, "For a checker: follow the rules of this group", 0},
    {nullptr, 0, nullptr, 0, "Packages:", 1},
    {"seed", OPTION_SEED, "TEXT", 0, "Mix TEXT into the problem's seed", 0},
    {"time", OPTION_TIME, "TIME", 0, "Replace the problem's time limit, as in 2s", 0},
    {"memory", OPTION_MEMORY, "SIZE", 0, "Replace the problem's memory limit, as in 1GiB", 0},
    {"statement", OPTION_STATEMENT, "LANGUAGE", 0, "Export only this statement, as in zh", 0},
    {"jobs", 'j', "N", 0, "Build the tests on N threads (default: all cores)", 0},
    {nullptr, 0, nullptr, 0, "icpc and icpc-legacy:", 2},
    {"scoring", OPTION_SCORING, nullptr, 0, "Keep the points (default: a pass-fail problem)", 0},
    {"license", OPTION_LICENSE, "NAME", 0, "The licence, as in 'cc by' (default: permission)", 0},
    {"owner", OPTION_OWNER, "NAME", 0, "Who owns the rights to the problem", 0},
    {nullptr, 0, nullptr, 0, "coderunner:", 3},
    {"server", OPTION_SERVER, "URL", 0, "The address at which Moodle reaches 'tilejudge serve'", 0},
    {"assignment", OPTION_ASSIGNMENT, "NAME", 0, "Its name in course.yaml (default: the problem's)",
     0},
    {},
};

static void check_arguments(const struct arguments *arguments, struct argp_state *state)
{
    const struct export_request *request = &arguments->request;
    enum target target = request->target;
    const char *name = target_names[target];
    bool is_program = target == TARGET_CHECKER || target == TARGET_VALIDATOR;
    bool is_icpc = target == TARGET_ICPC || target == TARGET_ICPC_LEGACY;
    bool is_question = target == TARGET_CODERUNNER;
    if (!arguments->has_target)
        argp_error(state, "name a target with --to");
    if (is_program && !arguments->has_convention)
        argp_error(state, "--to %s needs --as, since judges call a %s in different ways", name,
                   name);
    if (!is_program && arguments->has_convention)
        argp_error(state, "--as goes with --to checker and --to validator");
    if (request->group && target != TARGET_CHECKER)
        argp_error(state, "--group goes with --to checker");
    if (!request->output_path && !target_is_one_file(target))
        argp_error(state, "--to %s needs --out, a directory or a .zip", name);
    if (!is_question && (request->server || request->assignment))
        argp_error(state, "--server and --assignment go with --to coderunner");
    if ((is_program || is_question) &&
        (request->tests.seed || request->time_ms || request->memory_bytes))
        argp_error(state, "--seed, --time and --memory do not change a %s",
                   is_question ? "CodeRunner question, which holds no tests" : name);
    if (request->statement && !is_icpc && target != TARGET_HYDRO && target != TARGET_FPS &&
        !is_question)
        argp_error(state, "--to %s holds no statement", name);
    if (!is_icpc && (request->scoring || request->license || request->owner))
        argp_error(state, "--scoring, --license and --owner go with icpc and icpc-legacy");
    if (request->owner && request->license && string_equals(request->license, "public domain"))
        argp_error(state, "a problem in the public domain has no --owner");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    struct export_request *request = &arguments->request;
    switch (key) {
    case OPTION_TO:
        request->target = (enum target)parse_choice(state, "--to", target_names, "target", value);
        arguments->has_target = true;
        return 0;
    case OPTION_OUT:
        request->output_path =
            string_equals(value, "-") ? nullptr : require_nonempty(state, "--out", "a path", value);
        return 0;
    case OPTION_AS:
        request->convention =
            (enum convention)parse_choice(state, "--as", convention_names, "convention", value);
        arguments->has_convention = true;
        return 0;
    case OPTION_GROUP:
        request->group = value;
        return 0;
    case OPTION_SEED:
        request->tests.seed = value;
        return 0;
    case OPTION_TIME:
        request->time_ms = parse_duration_option(state, "--time", value);
        return 0;
    case OPTION_MEMORY:
        request->memory_bytes = parse_size_option(state, "--memory", value);
        return 0;
    case OPTION_STATEMENT:
        request->statement = value;
        return 0;
    case 'j':
        request->tests.jobs = parse_jobs(state, value);
        return 0;
    case OPTION_SCORING:
        request->scoring = true;
        return 0;
    case OPTION_LICENSE:
        request->license =
            license_names[parse_choice(state, "--license", license_names, "licence", value)];
        return 0;
    case OPTION_OWNER:
        request->owner = require_nonempty(state, "--owner", "a name", value);
        return 0;
    case OPTION_SERVER:
        request->server = value;
        return 0;
    case OPTION_ASSIGNMENT:
        request->assignment = value;
        return 0;
    case ARGP_KEY_END:
        check_arguments(arguments, state);
        return 0;
    default:
        return parse_problem_argument(key, value, state, &arguments->problem);
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "PROBLEM --to TARGET",
    .doc = "Write a problem as a package for another judge, or its checker or input validator as "
           "one source file. It warns of what the target cannot express, and replaces nothing but "
           "an earlier export that is unchanged.\v"
           "Examples:\n"
           "  tilejudge export my-problem --to icpc-legacy --out eight.zip   (for DOMjudge)\n"
           "  tilejudge export acwing179 --to fps --statement zh --out eight.xml\n"
           "  tilejudge export my-problem --to gradescope --out autograder.zip\n"
           "  tilejudge export poj1077 --to checker --as testlib --out checker.cpp"};

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {.request.tests.jobs = get_core_count()};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    if (!problem_init(&problem, arguments.problem, &error) ||
        !export_problem(&problem, &arguments.request, &error))
        return report_error(&error);
    if (arguments.request.output_path)
        terminal_printf(stderr, STYLE_PLAIN, "Wrote %s\n", arguments.request.output_path);
    return STATUS_OK;
}

const struct command export_command = {"export", "write a problem or its checker for another judge",
                                       SECTION_SETTING, run};
