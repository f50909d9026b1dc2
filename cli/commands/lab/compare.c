#include "cli/commands/lab/subcommands.h"
#include "cli/options/search_options.h"
#include "common/fs/report_file.h"
#include "common/os/parallel.h"
#include "common/text/units.h"
#include "lab/compare_output.h"

enum {
    OPTION_COUNT = FIRST_LONG_OPTION,
    OPTION_STEP,
    OPTION_NODES,
    OPTION_MEMORY,
    OPTION_JSON,
    OPTION_CSV,
    OPTION_HTML
};

constexpr int DEFAULT_COUNT = 100;
constexpr int MAX_COUNT = 10000;
constexpr int DEFAULT_NODES = 10000000;

struct arguments {
    struct search_options search;
    long count;
    long step; /* 0 without --step */
    long nodes;
    int64_t memory_bytes;
    int jobs;
    bool json;
    bool csv;
    const char *html;
};

static const struct argp_option options[] = {
    {"count", OPTION_COUNT, "N", 0, "Generate N boards of each depth (default: 100)", 0},
    {"step", OPTION_STEP, "N", 0, "Take every Nth depth of the range", 0},
    {"nodes", OPTION_NODES, "N", 0, "Stop a search after N expansions (default: 10000000)", 0},
    {"memory", OPTION_MEMORY, "SIZE", 0, "Stop a search at this size (default: 512MiB)", 0},
    {"jobs", 'j', "N", 0, "Run N searches at once (default: all cores)", 0},
    {"json", OPTION_JSON, nullptr, 0, "Print JSON in place of the table", 0},
    {"csv", OPTION_CSV, nullptr, 0, "Print CSV in place of the table", 0},
    {"html", OPTION_HTML, "FILE", 0, "Also write a page with a plot against depth", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->search;
        return 0;
    case OPTION_COUNT:
        arguments->count = parse_count(state, "--count", value, MAX_COUNT);
        arguments->search.generates = true;
        return 0;
    case OPTION_STEP:
        arguments->step = parse_count(state, "--step", value, INT16_MAX);
        arguments->search.generates = true;
        return 0;
    case OPTION_NODES:
        arguments->nodes = parse_count(state, "--nodes", value, INT32_MAX);
        return 0;
    case OPTION_MEMORY:
        arguments->memory_bytes = parse_size_option(state, "--memory", value);
        return 0;
    case 'j':
        arguments->jobs = parse_jobs(state, value);
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    case OPTION_CSV:
        arguments->csv = true;
        return 0;
    case OPTION_HTML:
        arguments->html = value;
        return 0;
    case ARGP_KEY_END:
        if (arguments->json && arguments->csv)
            usage_error(state, "usage.json-or-csv", "give --json or --csv, not both");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp argp = {
    .options = options,
    .parser = parse_option,
    .children = (const struct argp_child[]){{.argp = &search_options_argp}, {}},
    .args_doc = "[FILE]",
    .doc =
        "Run textbook searches side by side, on the boards in FILE or on standard input, or else "
        "on generated ones. It waits 2 s for standard input, or with '-' as FILE for as long as it "
        "takes. --search and --heuristic take lists with commas, or 'all'. With no "
        "options it makes Russell and Norvig's table: bfs, and astar with misplaced and "
        "manhattan, at every other depth from 6 to 24.\v"
        "Examples:\n"
        "  tilejudge lab compare --html compare.html\n"
        "  tilejudge lab compare --depth 20 --search all --heuristic manhattan\n"
        "  tilejudge lab compare --size 4x4 --depth 10-30 --count 5 --search idastar --csv\n"
        "  echo 6,1,8,4,0,2,7,3,5 | tilejudge lab compare --goal blank-first --search bfs,dfs"};

[[nodiscard]] static bool generate_boards(const struct arguments *arguments,
                                          struct case_list *cases, struct error *error)
{
    bool is_default_depth = arguments->search.depth_kind == DEPTH_ANY;
    long step = arguments->step ? arguments->step : is_default_depth ? 2 : 1;
    struct range depths = {6, 24};
    CLEANUP(board_source_release) struct board_source source = {};
    if (!search_options_init_source(&arguments->search, arguments->jobs, &source, &depths, error))
        return false;
    for (long depth = depths.min; depth <= depths.max; depth += step)
        if (!board_source_generate(&source, (struct range){depth, depth}, arguments->count, cases,
                                   error))
            return false;
    return true;
}

[[nodiscard]] static bool write_reports(const struct arguments *arguments,
                                        const struct search_comparison *comparison,
                                        struct error *error)
{
    if (arguments->json)
        json_print(stdout, search_comparison_to_json(comparison));
    else if (arguments->csv)
        search_comparison_print_csv(comparison, stdout);
    else
        search_comparison_print(comparison, stdout);
    return !arguments->html || search_comparison_write_page(comparison, arguments->html, error);
}

enum status run_lab_compare(int argc, char **argv)
{
    struct arguments arguments = {.count = DEFAULT_COUNT,
                                  .nodes = DEFAULT_NODES,
                                  .memory_bytes = 512 * MIB,
                                  .jobs = get_core_count()};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    struct search_options *search = &arguments.search;
    if (search->searches.count == 0)
        search->searches = (struct selection){{SEARCH_BFS, SEARCH_ASTAR}, 2};
    if (search->heuristics.count == 0)
        search->heuristics = (struct selection){{HEURISTIC_MISPLACED, HEURISTIC_MANHATTAN}, 2};

    struct method methods[MAX_METHODS];
    CLEANUP(case_list_release) struct case_list cases = {};
    bool has_boards = search_options_have_boards(search);
    CLEANUP(search_comparison_release)
    struct search_comparison comparison = {
        .cases = &cases,
        .generated = !has_boards,
        .run_length = has_boards ? 1 : (size_t)arguments.count,
        .methods = methods,
        .method_count = search_options_get_methods(search, methods),
        .limits = {arguments.nodes, arguments.memory_bytes},
        .jobs = arguments.jobs,
    };
    struct error error;
    bool ok = report_file_check(arguments.html, &error) &&
              (has_boards ? search_options_load(search, &cases, &error)
                          : generate_boards(&arguments, &cases, &error)) &&
              search_comparison_run(&comparison, &error) &&
              write_reports(&arguments, &comparison, &error);
    return ok ? STATUS_OK : report_error(&error);
}
