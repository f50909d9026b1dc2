#include <stdlib.h>

#include "cli/command.h"
#include "cli/options/grader_options.h"
#include "judge/problem/heuristic_tests.h"
#include "setter/stress/report.h"
#include "setter/stress/save_test.h"

enum { OPTION_TIMEOUT = FIRST_LONG_OPTION, OPTION_SEED, OPTION_GROUP, OPTION_ADD, OPTION_JSON };
constexpr int DEFAULT_TIMEOUT_MS = 60 * 1000;

struct arguments {
    const char *problem;
    const char *source;
    bool add;
    bool json;
    struct stress_options stress;
    struct grader_options grader;
};

static const struct argp_option options[] = {
    {"timeout", OPTION_TIMEOUT, "TIME", 0, "Stop looking after this long (default: 1min)", 0},
    {"seed", OPTION_SEED, "TEXT", 0, "Draw other random boards", 0},
    {"group", OPTION_GROUP, "NAME", 0, "Call and judge the program as this group does", 0},
    {"add", OPTION_ADD, nullptr, 0, "Append the failing input to the tests in puzzle.yaml", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print the result as JSON", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->grader;
        return 0;
    case OPTION_TIMEOUT:
        arguments->stress.timeout_ms = parse_duration_option(state, "--timeout", value);
        return 0;
    case OPTION_SEED:
        arguments->stress.seed = value;
        return 0;
    case OPTION_GROUP:
        arguments->stress.group = value;
        return 0;
    case OPTION_ADD:
        arguments->add = true;
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    case ARGP_KEY_ARG:
        if (arguments->source)
            return ARGP_ERR_UNKNOWN;
        *(arguments->problem ? &arguments->source : &arguments->problem) = value;
        return 0;
    case ARGP_KEY_END:
        if (!arguments->source)
            argp_error(state, "name a problem and a source file");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &grader_options_argp}, {}},
    .args_doc = "PROBLEM SOURCE",
    .doc = "Find the smallest input on which a program fails. It tries boards that expose known "
           "mistakes, then all boards if there are few enough, or else random ones. A "
           "failure exits with 1.\v"
           "Examples:\n"
           "  tilejudge stress acwing179 solver.cpp --timeout 10min\n"
           "  tilejudge stress my-problem suspect.py --add"};

[[nodiscard]] static bool check_editable(const char *name, const struct problem *problem,
                                         struct error *error)
{
    CLEANUP(pointer_free) char *bundled = problem_find_bundled_directory(name);
    bool is_bundled = bundled && string_equals(bundled, problem->directory);
    return !is_bundled || fail(error, ERROR_INPUT, "command.add-to-bundled",
                               "--add does not change a bundled problem; make your own with "
                               "'tilejudge new DIR --from %s'",
                               name);
}

/* The failure is shown even if it cannot be added. */
static enum status save_and_report(const struct arguments *arguments, const struct problem *problem,
                                   const struct stress_result *result)
{
    struct error error;
    struct saved_test saved = {};
    bool ok = !arguments->add || !stress_run_failed(&result->failure) ||
              save_failure_as_test(problem, arguments->stress.group, &result->failure,
                                   arguments->grader.jobs, &saved, &error);
    if (arguments->json) {
        json_print(stdout, stress_to_json(problem->name, result, saved.name));
    } else {
        print_stress(stdout, result);
        if (saved.name)
            terminal_printf(stdout, STYLE_PLAIN, "\n%s %s as test %s.\n",
                            saved.added ? "Added to" : "Already in", problem->path, saved.name);
    }
    free(saved.name);
    return ok ? verdict_to_exit_status(stress_get_verdict(result)) : report_error(&error);
}

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {.stress = {.timeout_ms = DEFAULT_TIMEOUT_MS, .seed = ""}};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(grader_release) struct grader grader = {};
    CLEANUP(submission_release) struct submission submission = {};
    CLEANUP(stress_result_release) struct stress_result result = {};
    bool ok = problem_init(&problem, arguments.problem, &error) &&
              problem_reject_heuristic(&problem, "stress", &error) &&
              (!arguments.add || check_editable(arguments.problem, &problem, &error)) &&
              grader_init(&grader, &problem, &arguments.grader, &error) &&
              submission_load(&submission, &grader, arguments.source, &error) &&
              stress_submission(&grader, &submission, &arguments.stress, &result, &error);
    return ok ? save_and_report(&arguments, &problem, &result) : report_error(&error);
}

const struct command stress_command = {"stress", "find the smallest board that fails a program",
                                       SECTION_SETTING, run};
