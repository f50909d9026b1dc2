#include <stdio.h>

#include "cli/command.h"
#include "cli/options/board_options.h"
#include "common/os/parallel.h"
#include "gen/generator.h"
#include "judge/problem/problem.h"

enum {
    OPTION_COUNT = FIRST_LONG_OPTION,
    OPTION_SEED,
    OPTION_SOLVABLE,
    OPTION_UNSOLVABLE,
    OPTION_DEPTH
};

struct arguments {
    const char *problem;
    const char *seed;
    long count;
    bool solvable;
    bool unsolvable;
    enum depth_kind depth_kind;
    struct range depth;
    int jobs;
    struct board_options board;
};

static const struct argp_option options[] = {
    {"problem", 'p', "PROBLEM", 0, "Print one input file of this problem", 0},
    {"count", OPTION_COUNT, "N", 0, "The number of boards (default: 1)", 0},
    {"seed", OPTION_SEED, "TEXT", 0, "Any text; another seed gives other boards", 0},
    {"solvable", OPTION_SOLVABLE, nullptr, 0, "Only solvable boards (default: half of each)", 0},
    {"unsolvable", OPTION_UNSOLVABLE, nullptr, 0, "Only unsolvable boards", 0},
    {"depth", OPTION_DEPTH, "DEPTH", 0, "The moves that a board needs: D, A-B or deepest", 0},
    {"jobs", 'j', "N", 0, "Use N threads (default: all cores)", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    struct error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->board;
        return 0;
    case 'p':
        arguments->problem = value;
        return 0;
    case 'j':
        arguments->jobs = parse_jobs(state, value);
        return 0;
    case OPTION_COUNT:
        arguments->count = parse_count(state, "--count", value, MAX_GROUP_BOARDS);
        return 0;
    case OPTION_SEED:
        arguments->seed = value;
        return 0;
    case OPTION_SOLVABLE:
        arguments->solvable = true;
        return 0;
    case OPTION_UNSOLVABLE:
        arguments->unsolvable = true;
        return 0;
    case OPTION_DEPTH:
        require_option(state, "--depth",
                       depth_parse(value, &arguments->depth_kind, &arguments->depth, &error),
                       &error);
        return 0;
    case ARGP_KEY_END:
        if (arguments->solvable && arguments->unsolvable)
            argp_error(state, "give --solvable or --unsolvable, or neither for both kinds");
        if (arguments->problem && arguments->board.goal)
            argp_error(state, "--goal does not go with --problem, which has its own");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &board_options_argp}, {}},
    .doc =
        "Prints random boards, one a line, or one input file of a problem. No board repeats until "
        "they run out. The same options always give the same boards.\v"
        "Examples:\n"
        "  tilejudge gen --count 10 --solvable --seed monday\n"
        "  tilejudge gen --size 4x4 --depth 40-50 --count 11\n"
        "  tilejudge gen --goal 123804765 --depth deepest\n"
        "  tilejudge gen -p hdu1043 --count 100 > many.in"};

[[nodiscard]] static bool describe_group(const struct arguments *arguments,
                                         const struct rules *rules, struct group *group,
                                         struct error *error)
{
    group_init(group, rules);
    *(arguments->problem ? &group->cases : &group->tests) = arguments->count;
    group->depth_kind = arguments->depth_kind;
    group->depth = arguments->depth;
    if (arguments->unsolvable)
        group->solvable = UNSOLVABLE_ONLY;
    else if (!arguments->solvable && arguments->depth_kind == DEPTH_ANY && rules->unsolvable)
        group->solvable = SOLVABLE_MIXED;
    if (rules->rows.max * rules->columns.max < 3 && group->solvable == SOLVABLE_MIXED)
        group->solvable = SOLVABLE_ONLY;
    struct shape size = arguments->board.size;
    if (size.rows) {
        group->rows = (struct range){size.rows, size.rows};
        group->columns = (struct range){size.columns, size.columns};
    }
    const char *key;
    return group_check(group, rules, &key, error);
}

[[nodiscard]] static bool print_boards(const struct arguments *arguments, const struct rules *rules,
                                       const char *seed, struct error *error)
{
    struct group group;
    if (!describe_group(arguments, rules, &group, error))
        return false;
    CLEANUP(generator_release) struct generator generator = {};
    CLEANUP(case_list_release) struct case_list cases = {};
    generator_init(&generator, rules, seed, arguments->seed, arguments->jobs);
    if (!generator_make(&generator, &group, &cases, error))
        return false;
    CLEANUP(text_release) struct text file = {};
    cases_write(rules, &cases, &file);
    fwrite(file.data, 1, file.length, stdout);
    return true;
}

[[nodiscard]] static bool print_for_problem(const struct arguments *arguments, struct error *error)
{
    CLEANUP(problem_release) struct problem problem = {};
    return problem_init(&problem, arguments->problem, error) &&
           print_boards(arguments, &problem.rules, problem.plan.seed, error);
}

/* Without a problem, uses rules that accept any path and have one board on each line. */
[[nodiscard]] static bool print_lines(const struct arguments *arguments, struct error *error)
{
    struct board goal;
    if (!board_options_init_goal(&arguments->board, &goal, error))
        return false;
    CLEANUP(rules_release) struct rules rules = {};
    rules_init(&rules);
    rules.rows = (struct range){goal.rows, goal.rows};
    rules.columns = (struct range){goal.columns, goal.columns};
    rules.goal = GOAL_LISTED;
    rules.listed_goal = goal;
    rules.cases = CASES_UNTIL_EOF;
    rules.accept = ACCEPT_ANY;
    return print_boards(arguments, &rules, "", error);
}

static enum status run(int argc, char **argv)
{
    struct arguments arguments = {.count = 1, .jobs = get_core_count()};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct error error;
    bool ok =
        arguments.problem ? print_for_problem(&arguments, &error) : print_lines(&arguments, &error);
    return ok ? STATUS_OK : report_error(&error);
}

const struct command gen_command = {"gen", "print random boards, or an input file of a problem",
                                    SECTION_BOARDS, run};
