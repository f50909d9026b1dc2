#include <stdlib.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/commands/grade/class_options.h"
#include "cli/commands/grade/grade_class.h"
#include "cli/options/grader_options.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "common/fs/report_file.h"
#include "common/memory.h"
#include "judge/grade/diagnosis/commands.h"
#include "judge/grade/job.h"
#include "judge/grade/record_json.h"
#include "judge/problem/unexpected_files.h"
#include "judge/report/gradescope.h"
#include "judge/report/junit.h"
#include "judge/report/submission_page.h"
#include "judge/report/terminal.h"

struct arguments {
    const char *problem;
    char **sources;
    size_t source_count;
    struct grader_options grader;
    const char *seed;
    bool json;
    bool job;
    const char *html;
    const char *junit;
    const char *gradescope;
    struct class_options class;
};

enum {
    OPTION_SEED = FIRST_LONG_OPTION,
    OPTION_STOP_EARLY,
    OPTION_JSON,
    OPTION_HTML,
    OPTION_JUNIT,
    OPTION_GRADESCOPE,
    OPTION_JOB,
};

static const struct argp_option options[] = {
    {"seed", OPTION_SEED, "TEXT", 0, "Grade on other tests: mix TEXT with the problem's seed", 0},
    {"stop-early", OPTION_STOP_EARLY, nullptr, 0,
     "Stop each group at its first failure; the tests left out earn nothing", 0},
    {nullptr, 0, nullptr, 0, "Results:", 1},
    {"json", OPTION_JSON, nullptr, 0, "Print the results as JSON", 0},
    {"html", OPTION_HTML, "FILE", 0, "Write a page that replays one submission's failure", 0},
    {"junit", OPTION_JUNIT, "FILE", 0, "Write JUnit XML", 0},
    {"gradescope", OPTION_GRADESCOPE, "FILE", 0, "Write one submission's results for Gradescope",
     0},
    {"run-job", OPTION_JOB, nullptr, OPTION_HIDDEN, "Run as the process of a job: see job.h", 0},
    {},
};

static bool is_same_report(const char *a, const char *b)
{
    return a && b && string_equals(a, b) && !string_starts_with(a, "/dev/");
}

static void check_arguments(const struct arguments *arguments, struct argp_state *state)
{
    bool is_class = arguments->class.request.submissions != nullptr;
    if (!arguments->problem || (!is_class && arguments->source_count == 0))
        usage_error(state, "usage.grade", "give a problem, and source files or --class");
    if (!is_class) {
        if ((arguments->html || arguments->gradescope) && arguments->source_count > 1)
            usage_error(state, "usage.one-submission",
                        "--html and --gradescope are for one submission");
        if (is_same_report(arguments->html, arguments->junit) ||
            is_same_report(arguments->html, arguments->gradescope) ||
            is_same_report(arguments->junit, arguments->gradescope))
            usage_error(state, "usage.same-report",
                        "--html, --junit and --gradescope need different paths");
    } else if (arguments->source_count > 0) {
        usage_error(state, "usage.sources-or-class", "give either source files or --class");
    } else if (arguments->html || arguments->junit || arguments->gradescope) {
        usage_error(
            state, "usage.class-reports",
            "a class's reports go into --out; for more, use --also junit or --also gradescope");
    }
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->grader;
        state->child_inputs[1] = &arguments->class;
        return 0;
    case OPTION_SEED:
        arguments->seed = value;
        return 0;
    case OPTION_STOP_EARLY:
        arguments->grader.stop_early = true;
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    case OPTION_HTML:
        arguments->html = value;
        return 0;
    case OPTION_JUNIT:
        arguments->junit = value;
        return 0;
    case OPTION_GRADESCOPE:
        arguments->gradescope = value;
        return 0;
    case OPTION_JOB:
        arguments->job = true;
        return 0;
    case ARGP_KEY_ARGS:
        arguments->problem = state->argv[state->next];
        arguments->sources = state->argv + state->next + 1;
        arguments->source_count = (size_t)(state->argc - state->next - 1);
        return 0;
    case ARGP_KEY_END:
        if (!arguments->job)
            check_arguments(arguments, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &grader_options_argp},
                                            {&class_options_argp, 0, "A whole class:", 2},
                                            {}},
    .args_doc = "PROBLEM SOURCE...\nPROBLEM --class PATH --out DIR",
    .doc =
        "Compiles each SOURCE, runs it in the sandbox on the problem's tests, checks its answers "
        "and scores it. A SOURCE is one submission: a file, or a directory of files.\v"
        "Examples:\n"
        "  tilejudge grade acwing179 solution.cpp\n"
        "  tilejudge grade my-problem/ a.py b.c --json\n"
        "  tilejudge grade poj1077 old.cpp --lenient --html report.html\n"
        "  tilejudge grade my-problem/ --class submissions.zip --out results",
};

static void print_json(const struct problem_record *problem,
                       const struct submission_record records[], size_t count)
{
    json_t *results = problem_record_to_json(problem), *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, submission_record_to_json(&records[i]));
    json_object_set_new(results, "submissions", list);
    json_print(stdout, results);
}

static void print_tables(const struct problem_record *problem,
                         const struct submission_record records[], size_t count)
{
    CLEANUP(table_release) struct table summary = {};
    summary_init(&summary);
    print_problem(stdout, problem);
    for (size_t i = 0; i < count; i++) {
        putchar('\n');
        print_submission(stdout, problem, &records[i]);
        summary_add(&summary, &records[i]);
    }
    if (count > 1) {
        putchar('\n');
        table_write(&summary, stdout, "");
    }
}

/* On the terminal, a diagnosis's commands have the paths as typed, so that they can be pasted.
 * The report files go to students, and keep the commands without the teacher's directories. */
static void print_results(const struct arguments *arguments, const struct grader *grader,
                          const struct problem_record *problem,
                          const struct submission_record records[])
{
    size_t count = arguments->source_count;
    CLEANUP(pointer_free)
    struct submission_record *shown = ALLOCATE(struct submission_record, count);
    for (size_t i = 0; i < count; i++) {
        shown[i] = records[i];
        shown[i].diagnosis.commands = (struct strings){};
        suggest_commands(&shown[i], grader, arguments->problem, arguments->sources[i]);
    }
    (arguments->json ? print_json : print_tables)(problem, shown, count);
    for (size_t i = 0; i < count; i++)
        strings_release(&shown[i].diagnosis.commands);
}

static enum status write_reports(const struct arguments *arguments, const struct grader *grader,
                                 const struct problem_record *problem,
                                 const struct submission_record records[])
{
    size_t count = arguments->source_count;
    print_results(arguments, grader, problem, records);
    struct error error;
    if ((arguments->html && !submission_page_write(arguments->html, problem, records, &error)) ||
        (arguments->junit && !junit_write(arguments->junit, problem, records, count, &error)) ||
        (arguments->gradescope && !gradescope_write(arguments->gradescope, records, &error)))
        return report_error(&error);
    enum status status = STATUS_OK;
    for (size_t i = 0; i < count; i++)
        if (verdict_to_exit_status(records[i].verdict) > status)
            status = verdict_to_exit_status(records[i].verdict);
    return status;
}

static enum status grade_loaded(const struct arguments *arguments, struct grader *grader,
                                const struct testset *tests, const struct submission submissions[])
{
    CLEANUP(problem_record_release) struct problem_record problem = {};
    CLEANUP(pointer_free)
    struct submission_record *records = ALLOCATE(struct submission_record, arguments->source_count);
    grader_describe(grader, tests, &problem);
    struct error error;
    enum status status =
        grade_all(grader, tests, submissions, arguments->source_count, records, &error)
            ? write_reports(arguments, grader, &problem, records)
            : report_error(&error);
    for (size_t i = 0; i < arguments->source_count; i++)
        submission_record_release(&records[i]);
    return status;
}

/* Reports go to students, so they show a file's name without the teacher's directories. The paths
 * stay if two files have the same name. */
static void shorten_names(struct submission submissions[], size_t count)
{
    CLEANUP(strings_release) struct strings names = {};
    bool distinct = true;
    for (size_t i = 0; i < count; i++) {
        char *name = path_copy_basename(submissions[i].name);
        distinct = distinct && !strings_contain(&names, name);
        strings_add_owned(&names, name);
    }
    for (size_t i = 0; distinct && i < count; i++) {
        free(submissions[i].name);
        submissions[i].name = string_copy(names.items[i]);
    }
}

/* `submissions` is zeroed, and the caller releases it. The sources are loaded before the tests are
 * built, so that a mistyped path is reported immediately. */
static enum status load_and_grade(const struct arguments *arguments, struct grader *grader,
                                  struct submission submissions[])
{
    struct error error;
    const char *class = arguments->class.request.submissions;
    bool is_readable = !class || access(class, R_OK) == 0 || fail_on_file(&error, FILE_READ, class);
    if (!is_readable || !report_file_check(arguments->html, &error) ||
        !report_file_check(arguments->junit, &error) ||
        !report_file_check(arguments->gradescope, &error))
        return report_error(&error);
    for (size_t i = 0; i < arguments->source_count; i++)
        if (!submission_load(&submissions[i], grader, arguments->sources[i], &error))
            return report_error(&error);
    shorten_names(submissions, arguments->source_count);

    CLEANUP(testset_release) struct testset tests = {};
    struct testset_options test_options = {.seed = arguments->seed, .jobs = arguments->grader.jobs};
    if (!testset_build(&tests, grader->problem, &test_options, &error))
        return report_error(&error);
    if (class) /* grade_class warns of unexpected files itself, since it stores its warnings */
        return run_class(grader, &tests, arguments->class.request, arguments->json);
    unexpected_files_warn(grader->problem);
    return grade_loaded(arguments, grader, &tests, submissions);
}

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {};
    argp_parse(&parser, argc, argv, 0, nullptr, &arguments);
    if (arguments.job) {
        json_print(stdout, job_process_serve());
        return STATUS_OK;
    }

    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(grader_release) struct grader grader = {};
    if (!problem_init(&problem, arguments.problem, &error) ||
        !grader_init(&grader, &problem, &arguments.grader, &error))
        return report_error(&error);
    if (arguments.class.dry_run)
        return dry_run_class(&grader, &arguments.class.request, arguments.json);
    CLEANUP(pointer_free)
    struct submission *submissions = ALLOCATE(struct submission, arguments.source_count);
    enum status status = load_and_grade(&arguments, &grader, submissions);
    for (size_t i = 0; i < arguments.source_count; i++)
        submission_release(&submissions[i]);
    return status;
}

const struct command grade_command = {"grade", "compile, run, check and score submissions",
                                      SECTION_GRADING, run};
