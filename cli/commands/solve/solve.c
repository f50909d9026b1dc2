#include <stdlib.h>

#include "checker/input.h"
#include "cli/command.h"
#include "cli/commands/solve/solve_boards.h"
#include "cli/options/board_options.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "judge/problem/jury.h"
#include "judge/problem/problem.h"

enum {
    OPTION_PRINT = FIRST_LONG_OPTION,
    OPTION_GROUP,
    OPTION_ALGORITHM,
    OPTION_PREPARE,
    OPTION_TIMEOUT,
    OPTION_FAST,
    OPTION_SHOW,
    OPTION_WHY
};

enum { PRINT_UNSET = -1, PRINT_PATH, PRINT_COUNT };

struct options {
    const char *problem;
    const char *group;
    const char *file;
    struct board_options boards;
    struct solve_request request;
    int print;
    bool prepare;
};

static const struct argp_option option_table[] = {
    {"problem", 'p', "PROBLEM", 0, "Read an input of this problem and print the jury's output", 0},
    {"group", OPTION_GROUP, "NAME", 0, "Answer by the rules of this group of the problem", 0},
    {"print", OPTION_PRINT, "WHAT", 0,
     "What to print: path (the default), or count for the length or -1", 0},
    {"show", OPTION_SHOW, nullptr, 0, "Print the boards along each path", 0},
    {"why", OPTION_WHY, nullptr, 0, "Explain each unsolvable board by its parity", 0},
    {"fast", OPTION_FAST, nullptr, 0, "Find any path, row by row; for large boards", 0},
    {"algorithm", OPTION_ALGORITHM, "NAME", 0,
     "The search: auto (the default), astar, table or idastar", 0},
    {"timeout", OPTION_TIMEOUT, "TIME", 0,
     "Give up on a board after this long (default: 30s beyond 16 cells, else never)", 0},
    {"jobs", 'j', "N", 0, "Use N threads (default: all cores)", 0},
    {"prepare", OPTION_PREPARE, nullptr, 0, "Only build the best tables for the size and goal", 0},
    {},
};

static void check_options(struct argp_state *state, const struct options *options)
{
    if (options->problem && (board_options_are_set(&options->boards) || options->print >= 0))
        argp_error(state, "the problem sets the size, the goal and the form of the answer; leave "
                          "out --problem, or --size, --goal and --print");
    if (options->group && !options->problem)
        argp_error(state, "--group names a group of a problem; add -p PROBLEM");
    if (options->request.fast && options->request.algorithm != ALGORITHM_AUTO)
        argp_error(state, "--fast does not search; leave out --fast or --algorithm");
    if (options->prepare && options->file)
        argp_error(state, "--prepare reads no boards; give it --size and --goal, or --problem");
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    static const char *const print_names[] = {"path", "count", nullptr};
    struct options *options = state->input;
    struct solve_request *request = &options->request;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->boards;
        break;
    case 'p':
        options->problem = argument;
        break;
    case 'j':
        request->jobs = parse_jobs(state, argument);
        break;
    case OPTION_GROUP:
        options->group = argument;
        break;
    case OPTION_PRINT:
        options->print = parse_choice(state, "--print", print_names, "value", argument);
        break;
    case OPTION_ALGORITHM:
        request->algorithm = (enum algorithm)parse_choice(state, "--algorithm", algorithm_names,
                                                          "algorithm", argument);
        break;
    case OPTION_TIMEOUT:
        request->timeout_ms = parse_duration_option(state, "--timeout", argument);
        break;
    case OPTION_PREPARE:
        options->prepare = true;
        break;
    case OPTION_FAST:
        request->fast = true;
        break;
    case OPTION_SHOW:
        request->show = true;
        break;
    case OPTION_WHY:
        request->why = true;
        break;
    case ARGP_KEY_ARG:
        if (options->file)
            argp_error(state, "give one FILE; boards themselves go on standard input");
        options->file = argument;
        break;
    case ARGP_KEY_END:
        check_options(state, options);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

/* Releases the goal. */
[[nodiscard]] static bool prepare_tables(struct board *goal, int jobs, struct error *error)
{
    struct solver *solver = solver_create();
    bool ok = solver_prepare(solver, goal, jobs, error);
    solver_destroy(solver);
    board_release(goal);
    return ok;
}

[[nodiscard]] static bool prepare_problem(const struct rules *rules, int jobs, struct error *error)
{
    if (rules->goal == GOAL_PER_CASE || rules->size != SIZE_LINE_NONE)
        return fail(error, ERROR_INPUT, "command.several-goals",
                    "this problem has more than one goal; use --size and --goal");
    struct board goal;
    rules_init_goal(rules, (int)rules->rows.max, (int)rules->columns.max, &goal);
    return prepare_tables(&goal, jobs, error);
}

/* Consecutive boards of one size share one element of `goals`. */
[[nodiscard]] static bool pair_with_goals(const struct board_options *options,
                                          const struct board_list *boards, struct task *tasks,
                                          struct board *goals, struct error *error)
{
    struct board *goal = nullptr;
    for (size_t i = 0; i < boards->count; i++) {
        const struct board *start = &boards->items[i];
        if (!goal || goal->rows != start->rows || goal->columns != start->columns) {
            goal = goal ? goal + 1 : goals;
            if (!board_options_init_goal_for(options, start, goal, error))
                return false;
        }
        tasks[i] = (struct task){.start = start, .goal = goal};
    }
    return true;
}

[[nodiscard]] static bool solve_freeform_boards(const struct options *options, struct error *error)
{
    CLEANUP(rules_release) struct rules rules = {};
    rules_init(&rules);
    if (options->print == PRINT_COUNT) {
        rules_set_template(&rules.solvable, "{count}");
        rules_set_template(&rules.unsolvable, "-1");
    }
    CLEANUP(board_list_release) struct board_list boards = {};
    bool ok = board_options_load(&options->boards, options->file, &boards, error);
    struct solve_input input = {file_get_label(options->file), boards.lines,
                                ALLOCATE(struct task, boards.count), boards.count, nullptr};
    CLEANUP(pointer_free) struct board *goals = ALLOCATE(struct board, boards.count + 1);
    ok = ok && pair_with_goals(&options->boards, &boards, input.tasks, goals, error) &&
         solve_tasks(&options->request, &rules, &input, error);
    if (ok)
        solve_print(&options->request, &rules, &input);
    tasks_release(input.tasks, input.count);
    for (struct board *goal = goals; goal->tiles; goal++)
        board_release(goal);
    free(input.tasks);
    return ok;
}

/* The jury chooses its own search, and finds a path only if the answer contains one. */
static bool can_use_jury(const struct solve_request *request, const struct rules *rules)
{
    return request->algorithm == ALGORITHM_AUTO && request->timeout_ms == NO_LIMIT &&
           !request->fast && (!request->show || rules_require_path(rules));
}

[[nodiscard]] static bool solve_cases(const struct solve_request *request,
                                      const struct rules *rules, const char *name,
                                      const struct case_list *cases, struct error *error)
{
    if (request->fast && (rules->accept != ACCEPT_ANY || rules->max_moves != NO_LIMIT ||
                          rules->unsolvable_above != NO_LIMIT))
        return fail(error, ERROR_INPUT, "command.fast-not-accepted",
                    "--fast gives long paths, which this problem does not accept");
    if (rules->search != REQUIRE_NO_SEARCH &&
        (request->fast || request->algorithm != ALGORITHM_AUTO))
        return fail(error, ERROR_INPUT, "command.search-required",
                    "the group requires its own search; leave out --fast and --algorithm");
    CLEANUP(pointer_free) long *lines = ALLOCATE(long, cases->count);
    CLEANUP(pointer_free) long *expanded = ALLOCATE(long, cases->count);
    struct solve_input input = {name, lines, ALLOCATE(struct task, cases->count), cases->count,
                                expanded};
    for (size_t i = 0; i < cases->count; i++) {
        lines[i] = cases->items[i].line;
        input.tasks[i].start = &cases->items[i].start;
        input.tasks[i].goal = &cases->items[i].goal;
    }
    bool ok =
        can_use_jury(request, rules)
            ? jury_solve(rules, name, cases, request->jobs, input.tasks, error)
            : jury_check_promises(rules, name, cases, request->jobs, error) == PROMISES_KEPT &&
                  solve_tasks(request, rules, &input, error);
    ok = ok && jury_run_required_search(rules, name, cases, input.tasks, expanded, error);
    if (ok)
        solve_print(request, rules, &input);
    tasks_release(input.tasks, input.count);
    free(input.tasks);
    return ok;
}

[[nodiscard]] static bool solve_problem_input(const struct options *options,
                                              const struct rules *rules, struct error *error)
{
    const char *name = file_get_label(options->file);
    CLEANUP(text_release) struct text input = {};
    CLEANUP(case_list_release) struct case_list cases = {};
    return file_read(options->file, MAX_INPUT_BYTES, &input, error) &&
           cases_read(rules, READ_LENIENT, name, text_get_string(&input), input.length, &cases,
                      error) &&
           solve_cases(&options->request, rules, name, &cases, error);
}

[[nodiscard]] static bool run_solver(const struct options *options, struct error *error)
{
    int jobs = options->request.jobs;
    if (!options->problem && !options->prepare)
        return solve_freeform_boards(options, error);
    struct board goal;
    if (!options->problem)
        return board_options_init_goal(&options->boards, &goal, error) &&
               prepare_tables(&goal, jobs, error);
    CLEANUP(problem_release) struct problem problem = {};
    if (!problem_init(&problem, options->problem, error))
        return false;
    const struct rules *rules = problem_find_group_rules(&problem, options->group, error);
    return rules && (options->prepare ? prepare_problem(rules, jobs, error)
                                      : solve_problem_input(options, rules, error));
}

static enum status run(int argc, char **argv)
{
    const struct argp argp = {
        .options = option_table,
        .parser = parse_option,
        .args_doc = "[FILE]",
        .children = (const struct argp_child[]){{.argp = &board_options_argp}, {}},
        .doc = "Prints a line for each board in FILE or on standard input: the alphabetically "
               "first shortest path of the blank (u, d, l, r), or 'unsolvable'. Boards may be "
               "lines, grids or packed digits, with x or 0 for the blank.\v"
               "Examples:\n"
               "  echo 2 3 4 1 5 x 7 6 8 | tilejudge solve --show\n"
               "  echo 283104765 | tilejudge solve --goal 123804765 --print count\n"
               "  tilejudge solve -p uva10181 sample.in\n"
               "  tilejudge solve --size 4x4 --prepare",
    };
    struct options options = {.request = {.jobs = get_core_count(), .timeout_ms = NO_LIMIT},
                              .print = PRINT_UNSET};
    argp_parse(&argp, argc, argv, 0, nullptr, &options);
    struct error error;
    return run_solver(&options, &error) ? STATUS_OK : report_error(&error);
}

const struct command solve_command = {"solve", "find shortest paths, or a problem's answers",
                                      SECTION_BOARDS, run};
