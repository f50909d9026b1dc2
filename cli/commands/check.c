#include "checker/convention.h"
#include "checker/input.h"
#include "cli/command.h"
#include "common/fs/files.h"
#include "common/i18n/message_json.h"
#include "common/os/parallel.h"
#include "judge/problem/distances.h"
#include "judge/problem/heuristic_tests.h"
#include "judge/problem/jury.h"
#include "judge/problem/problem.h"
#include "puzzle/tile_names.h"

enum { OPTION_JSON = FIRST_LONG_OPTION, OPTION_AS, OPTION_GROUP };
enum { FILE_INPUT, FILE_OUTPUT, FILE_ANSWER, FILE_KINDS };
constexpr int JSON_FORMAT = 1;
constexpr int NO_CONVENTION = -1;
constexpr int MAX_DRAWN_SIDE = 16;

struct options {
    const char *problem;
    const char *group;
    struct strings arguments;
    int convention;
    bool json;
};

static const struct argp_option option_table[] = {
    {"problem", 'p', "PROBLEM", 0, "The problem whose rules apply", 0},
    {"group", OPTION_GROUP, "NAME", 0, "Judge by the rules of this group of the problem", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print the result as JSON", 0},
    {"as", OPTION_AS, "CONVENTION", 0,
     "Take the arguments, and give the messages and exit status, of a checker for testlib, icpc, "
     "cms, hustoj, lemon or dmoj",
     0},
    {},
};

static void check_options(struct argp_state *state, const struct options *options)
{
    const struct strings *files = &options->arguments;
    if (!options->problem)
        argp_error(state, "name the problem with -p PROBLEM");
    if (options->convention != NO_CONVENTION) {
        if (options->json)
            argp_error(state, "the convention decides the output; leave out --json or --as");
        return;
    }
    if (files->count <= FILE_OUTPUT || files->count > FILE_KINDS)
        argp_error(state, "give INPUT and OUTPUT, and the jury's ANSWER if you have it");
    int stdin_count = 0;
    for (size_t i = 0; i < files->count; i++)
        stdin_count += string_equals(files->items[i], "-");
    if (stdin_count > 1)
        argp_error(state, "only one file can be '-', standard input");
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct options *options = state->input;
    switch (key) {
    case 'p':
        options->problem = argument;
        break;
    case OPTION_GROUP:
        options->group = argument;
        break;
    case OPTION_JSON:
        options->json = true;
        break;
    case OPTION_AS:
        options->convention = parse_choice(state, "--as", convention_names, "convention", argument);
        break;
    case ARGP_KEY_ARG:
        strings_add(&options->arguments, argument);
        /* The remaining arguments come from the host, even those that look like options. */
        while (options->convention != NO_CONVENTION && options->problem &&
               state->next < state->argc)
            strings_add(&options->arguments, state->argv[state->next++]);
        break;
    case ARGP_KEY_END:
        check_options(state, options);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static void print_json(const struct check_result *result)
{
    json_t *object =
        json_pack("{si ss ss? ss?}", "format", JSON_FORMAT, "verdict",
                  check_verdict_to_string(result->verdict), "reason",
                  reason_to_string(result->reason), "hint", hint_to_string(result->hint));
    message_to_json(object, "message", &result->message);
    json_object_set_new(object, "case",
                        json_from_optional_integer(result->case_number > 0, result->case_number));
    json_object_set_new(object, "move", json_from_optional_integer(result->move > 0, result->move));
    json_print(stdout, object);
}

static void print_result(const struct rules *rules, const struct check_result *result)
{
    terminal_printf(stdout, result->verdict == CHECK_AC ? STYLE_GOOD : STYLE_BAD, "%s",
                    check_verdict_to_string(result->verdict));
    if (result->reason != REASON_NONE)
        printf(" (%s)", reason_to_string(result->reason));
    fputs(": ", stdout);
    terminal_print_message(stdout, STYLE_PLAIN, &result->message);
    putchar('\n');

    const struct board *board = &result->board;
    if (!board->tiles || (!result->move && result->reason != REASON_NOT_AT_GOAL) ||
        board->rows > MAX_DRAWN_SIDE || board->columns > MAX_DRAWN_SIDE)
        return;
    CLEANUP(text_release) struct text picture = {};
    rules_add_board_grid(&picture, rules, board, "    ");
    if (result->move)
        terminal_print(stdout, STYLE_PLAIN, "check.before-move", "Before move %ld:", result->move);
    else
        terminal_print(stdout, STYLE_PLAIN, "check.after-last-move", "After the last move:");
    terminal_printf(stdout, STYLE_PLAIN, "\n%s", picture.data);
}

[[nodiscard]] static bool open_file(const char *path, FILE **file, struct error *error)
{
    if (path_is_directory(path))
        return fail(error, ERROR_INPUT, "file.unexpected-directory",
                    "%s is a directory, not a file", path);
    *file = string_equals(path, "-") ? stdin : fopen(path, "rb");
    return *file || fail_errno(error, "file.cannot-open", "cannot open %s", path);
}

static void judge_files(const struct rules *rules, const char *name, FILE *files[FILE_KINDS],
                        struct distances *distances, struct check_result *result)
{
    CLEANUP(case_list_release) struct case_list cases = {};
    CLEANUP(text_release) struct text answer = {};
    struct error error;
    FILE *answer_file = files[FILE_ANSWER];
    if (input_read(rules, READ_LENIENT, name, files[FILE_INPUT], &cases, &error) &&
        (answer_file ||
         jury_write_answer(rules, name, &cases, get_core_count(), &answer, &error))) {
        struct check_request request = {
            .rules = rules,
            .cases = &cases,
            .answer = answer_file ? byte_source_from_file(answer_file)
                                  : byte_source_from_bytes(answer.data, answer.length),
            .output = byte_source_from_file(files[FILE_OUTPUT]),
            .distance = distances_get_length,
            .distance_context = distances,
            .audit_jury = answer_file != nullptr,
        };
        check_output(&request, result);
    } else {
        check_result_init_failed(result, &error);
    }
}

static void close_files(FILE *(*files)[FILE_KINDS])
{
    for (size_t i = 0; i < FILE_KINDS; i++)
        if ((*files)[i] && (*files)[i] != stdin)
            fclose((*files)[i]);
}

static enum status check_files(const struct options *options, const struct rules *rules,
                               struct distances *distances)
{
    static const enum status statuses[] = {
        [CHECK_AC] = STATUS_OK, [CHECK_WA] = STATUS_REJECTED, [CHECK_JE] = STATUS_JUDGE_ERROR};
    char **paths = options->arguments.items;
    CLEANUP(close_files) FILE *files[FILE_KINDS] = {};
    struct error error;
    for (size_t i = 0; i < options->arguments.count; i++)
        if (!open_file(paths[i], &files[i], &error))
            return report_error(&error);
    CLEANUP(check_result_release) struct check_result result = {};
    judge_files(rules, file_get_label(paths[FILE_INPUT]), files, distances, &result);
    if (options->json)
        print_json(&result);
    else
        print_result(rules, &result);
    return statuses[result.verdict];
}

static int run_checker(const struct options *options)
{
    bool has_convention = options->convention != NO_CONVENTION;
    CLEANUP(problem_release) struct problem problem = {};
    struct host_call call = {.convention = (enum convention)options->convention,
                             .count = (int)options->arguments.count,
                             .arguments = options->arguments.items,
                             .distance = distances_get_length};
    struct error error;
    if (problem_init(&problem, options->problem, &error) &&
        problem_reject_heuristic(&problem, "check", &error))
        call.rules = problem_find_group_rules(&problem, options->group, &error);
    if (!call.rules)
        return has_convention ? convention_fail(&call, &error) : (int)report_error(&error);
    struct distances *distances = call.distance_context = distances_create();
    int status =
        has_convention ? convention_check(&call) : (int)check_files(options, call.rules, distances);
    distances_destroy(distances);
    return status;
}

static enum status run(int argc, char **argv)
{
    static const struct argp argp = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "-p PROBLEM INPUT OUTPUT [ANSWER]\n-p PROBLEM --as CONVENTION ARGUMENT...",
        .doc = "Judges one program's OUTPUT for the test INPUT, and says where it went wrong. "
               "Without the jury's ANSWER it solves the test itself. One file may be '-', "
               "standard input.\v"
               "Examples:\n"
               "  ./a.out < test.in | tilejudge check -p acwing179 test.in -\n"
               "  tilejudge check -p acwing179 --json test.in test.out test.ans\n"
               "  tilejudge check -p acwing179 --as icpc 1.in 1.ans feedback < 1.out\n\n"
               "Exit status: 0 accepted; 1 wrong answer; 2 a wrong call or a missing file; 3 the "
               "test or the jury's answer is wrong (JE).",
    };
    struct options options = {.convention = NO_CONVENTION};
    argp_parse(&argp, argc, argv, ARGP_IN_ORDER, nullptr, &options);
    int status = run_checker(&options);
    strings_release(&options.arguments);
    return status;
}

const struct command check_command = {"check", "judge one output, and say where it went wrong",
                                      SECTION_GRADING, run};
