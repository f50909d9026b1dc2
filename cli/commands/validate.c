#include "checker/input.h"
#include "cli/command.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "common/os/parallel.h"
#include "judge/problem/jury.h"
#include "judge/problem/problem.h"

struct options {
    const char *problem;
    char **files;
    int file_count;
    int jobs;
};

static const struct argp_option option_table[] = {
    {"problem", 'p', "PROBLEM", 0, "The problem that the tests are for", 0},
    {"jobs", 'j', "N", 0, "Use N threads (default: all cores)", 0},
    {},
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct options *options = state->input;
    switch (key) {
    case 'p':
        options->problem = argument;
        break;
    case 'j':
        options->jobs = parse_jobs(state, argument);
        break;
    case ARGP_KEY_ARGS:
        options->files = state->argv + state->next;
        options->file_count = state->argc - state->next;
        break;
    case ARGP_KEY_END:
        if (!options->problem)
            argp_error(state, "name the problem with -p PROBLEM");
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static void print_invalid(const struct error *error)
{
    terminal_printf(stdout, STYLE_BAD, "invalid");
    terminal_printf(stdout, STYLE_PLAIN, ": %s\n", error->message);
}

static enum status report_promises(const struct rules *rules, const char *name,
                                   const struct case_list *cases, int jobs)
{
    struct error error;
    enum promises promises = jury_check_promises(rules, name, cases, jobs, &error);
    if (promises == PROMISES_UNDECIDED)
        return report_error(&error);
    if (promises == PROMISES_BROKEN) {
        print_invalid(&error);
        return STATUS_REJECTED;
    }
    terminal_printf(stdout, STYLE_GOOD, "valid");
    terminal_print(stdout, STYLE_PLAIN, "command.valid-cases", ": %s: %zu {case|cases}\n", name,
                   cases->count);
    return STATUS_OK;
}

/* A file that differs only in spacing can still be read, so its promises are checked too. */
static void report_promises_despite_spacing(const struct rules *rules, const char *name,
                                            const struct text *bytes, int jobs)
{
    CLEANUP(case_list_release) struct case_list cases = {};
    struct error error;
    if (!cases_read(rules, READ_LENIENT, name, text_get_string(bytes), bytes->length, &cases,
                    &error))
        return;
    enum promises promises = jury_check_promises(rules, name, &cases, jobs, &error);
    if (promises == PROMISES_BROKEN) {
        print_invalid(&error);
    } else if (promises == PROMISES_UNDECIDED) {
        CLEANUP(message_release) struct message message = error_to_message(&error);
        report_warning_message("test-too-hard", &message);
    }
}

static enum status validate_file(const struct rules *rules, const char *path, int jobs)
{
    const char *name = file_get_label(path);
    CLEANUP(text_release) struct text bytes = {};
    CLEANUP(case_list_release) struct case_list cases = {};
    struct error error;
    if (!file_read(path, MAX_INPUT_BYTES, &bytes, &error))
        return report_error(&error);
    if (cases_read(rules, READ_EXACT, name, text_get_string(&bytes), bytes.length, &cases, &error))
        return report_promises(rules, name, &cases, jobs);
    print_invalid(&error);
    report_promises_despite_spacing(rules, name, &bytes, jobs);
    return STATUS_REJECTED;
}

static enum status run(int argc, char **argv)
{
    static const struct argp argp = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "-p PROBLEM [FILE...]",
        .doc = "Says whether each FILE (default: standard input) is a legal test, byte for byte, "
               "and keeps the problem's promises about solvability and depth.\v"
               "Examples:\n"
               "  tilejudge validate -p acwing179 test.in\n"
               "  tilejudge validate -p my-problem my-problem/data/*/*.in\n\n"
               "Exit status: 0 all are valid; 1 one is not; 2 a wrong call, a missing file, or a "
               "board too hard to decide.",
    };
    struct options options = {.files = (char *[]){"-"}, .file_count = 1, .jobs = get_core_count()};
    argp_parse(&argp, argc, argv, 0, nullptr, &options);
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    if (!problem_init(&problem, options.problem, &error))
        return report_error(&error);
    enum status worst = STATUS_OK;
    for (int i = 0; i < options.file_count; i++) {
        enum status status = validate_file(&problem.rules, options.files[i], options.jobs);
        worst = status > worst ? status : worst;
    }
    return worst;
}

const struct command validate_command = {"validate", "say whether a file is a legal test",
                                         SECTION_SETTING, run};
