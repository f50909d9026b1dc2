#include "cli/options/search_options.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/command.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "common/text/choice.h"

enum {
    OPTION_SEARCH = FIRST_LONG_OPTION + 500,
    OPTION_HEURISTIC,
    OPTION_WEIGHT,
    OPTION_DEPTH,
    OPTION_SEED
};

constexpr int DEFAULT_WEIGHT = 2;
constexpr int MAX_WEIGHT = 1000;
constexpr int STDIN_TIMEOUT_SECONDS = 2;

static const struct argp_option option_table[] = {
    {"search", OPTION_SEARCH, "NAME", 0,
     "bfs, dfs, ids, bidirectional, greedy, astar, weighted or idastar", 0},
    {"heuristic", OPTION_HEURISTIC, "NAME", 0,
     "For the last four: zero, misplaced, manhattan, conflicts or patterns", 0},
    {"weight", OPTION_WEIGHT, "W", 0, "The weighted search's f is g + W * h (default: 2)", 0},
    {"depth", OPTION_DEPTH, "DEPTH", 0, "Generate boards that need D moves, A-B or the deepest", 0},
    {"seed", OPTION_SEED, "TEXT", 0, "Any text; another seed generates other boards", 0},
    {}};

static bool is_selected(const struct selection *selection, int index)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i] == index)
            return true;
    return false;
}

static void select_index(struct selection *selection, int index)
{
    if (!is_selected(selection, index))
        selection->items[selection->count++] = index;
}

/* `list` is comma-separated names, or "all". */
[[nodiscard]] static bool parse_selection(char *list, const char *const names[], const char *what,
                                          struct selection *selection, struct error *error)
{
    for (char *word; (word = strsep(&list, ","));) {
        int index;
        word += strspn(word, " ");
        if (string_equals(word, "all")) {
            for (index = 0; names[index]; index++)
                select_index(selection, index);
        } else if (choice_parse(names, word, what, &index, error)) {
            select_index(selection, index);
        } else {
            return false;
        }
    }
    return true;
}

[[nodiscard]] static bool parse_weight(const char *text, double *weight, struct error *error)
{
    char *end;
    *weight = strtod(text, &end);
    return (*end == '\0' && *weight >= 1 && *weight <= MAX_WEIGHT) ||
           fail(error, ERROR_INPUT, "lab.bad-weight", "expected a number from 1 to %d, such as 1.5",
                MAX_WEIGHT);
}

static void check_options(struct argp_state *state, const struct search_options *options)
{
    bool informed = options->searches.count == 0;
    for (size_t i = 0; i < options->searches.count; i++)
        informed |= search_is_informed((enum search_kind)options->searches.items[i]);
    if (options->heuristics.count && !informed)
        report_warning(
            "unused-option", "lab.unused-heuristic",
            "--heuristic has no effect: only greedy, astar, weighted and idastar use one");
    if (options->weight > 0 && !is_selected(&options->searches, SEARCH_WEIGHTED))
        argp_error(state, "--weight needs --search weighted");
    if (options->file && options->generates)
        argp_error(state, "give a FILE of boards or options that generate them, not both");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct search_options *options = state->input;
    struct error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->board;
        return 0;
    case OPTION_SEARCH:
        require_option(state, "--search",
                       parse_selection(value, search_names, "search", &options->searches, &error),
                       &error);
        return 0;
    case OPTION_HEURISTIC:
        require_option(
            state, "--heuristic",
            parse_selection(value, lab_heuristic_names, "heuristic", &options->heuristics, &error),
            &error);
        return 0;
    case OPTION_WEIGHT:
        require_option(state, "--weight", parse_weight(value, &options->weight, &error), &error);
        return 0;
    case OPTION_DEPTH:
        require_option(state, "--depth",
                       depth_parse(value, &options->depth_kind, &options->depth, &error), &error);
        if (options->depth_kind == DEPTH_ANY)
            argp_error(state, "--depth: give D, A-B or deepest");
        options->generates = true;
        return 0;
    case OPTION_SEED:
        options->seed = value;
        options->generates = true;
        return 0;
    case ARGP_KEY_ARG:
        if (options->file)
            return ARGP_ERR_UNKNOWN;
        options->file = value;
        return 0;
    case ARGP_KEY_END:
        check_options(state, options);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp search_options_argp = {
    .options = option_table,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &board_options_argp}, {}}};

size_t search_options_get_methods(const struct search_options *options,
                                  struct method methods[MAX_METHODS])
{
    double weight = options->weight > 0 ? options->weight : DEFAULT_WEIGHT;
    size_t count = 0;
    for (size_t i = 0; i < options->searches.count; i++) {
        enum search_kind search = (enum search_kind)options->searches.items[i];
        size_t variants = search_is_informed(search) ? options->heuristics.count : 1;
        for (size_t j = 0; j < variants; j++)
            methods[count++] = (struct method){search, options->heuristics.items[j], weight};
    }
    return count;
}

bool search_options_have_boards(const struct search_options *options)
{
    if (options->file || options->generates || isatty(STDIN_FILENO))
        return options->file;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    /* Scripts and CI often leave standard input open and never write to it. */
    if (poll(&input, 1, STDIN_TIMEOUT_SECONDS * 1000) == 0) {
        report_warning("no-input", "lab.no-input",
                       "nothing came on standard input in %d s, so the boards are generated; give "
                       "'-' as FILE to wait for it, or --seed to skip the wait",
                       STDIN_TIMEOUT_SECONDS);
        return false;
    }
    int byte_count;
    return ioctl(STDIN_FILENO, FIONREAD, &byte_count) == 0 && byte_count > 0;
}

[[nodiscard]] static bool add_case(const struct search_options *options, const struct board *board,
                                   long line, struct case_list *cases, struct error *error)
{
    CLEANUP(board_release) struct board goal = {};
    if (!lab_check_size(board, error) ||
        !board_options_init_goal_for(&options->board, board, &goal, error))
        return false;
    if (!board_is_solvable(board, &goal))
        return fail(error, ERROR_INPUT, "lab.unsolvable",
                    "this board cannot reach the goal, so no search would find "
                    "a path; is --goal right?");
    case_list_add(cases, board, &goal, line);
    return true;
}

bool search_options_load(const struct search_options *options, struct case_list *cases,
                         struct error *error)
{
    CLEANUP(board_list_release) struct board_list boards = {};
    if (!board_options_load(&options->board, options->file, &boards, error))
        return false;
    for (size_t i = 0; i < boards.count; i++)
        if (!add_case(options, &boards.items[i], boards.lines[i], cases, error))
            return fail_within(error, "%s:%ld", file_get_label(options->file), boards.lines[i]);
    return true;
}

bool search_options_init_source(const struct search_options *options, int jobs,
                                struct board_source *source, struct range *depths,
                                struct error *error)
{
    CLEANUP(board_release) struct board goal = {};
    if (!board_options_init_goal(&options->board, &goal, error) || !lab_check_size(&goal, error))
        return false;
    board_source_init(source, &goal, options->seed, jobs);
    long max_depth = board_source_get_max_depth(source);
    if (options->depth_kind == DEPTH_RANGE)
        *depths = options->depth;
    else if (options->depth_kind == DEPTH_DEEPEST || depths->min > max_depth)
        *depths = (struct range){max_depth, max_depth};
    else if (depths->max > max_depth)
        depths->max = max_depth;
    return true;
}
