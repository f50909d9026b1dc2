#include "lab/trace.h"

#include "cli/commands/lab/subcommands.h"
#include "cli/options/search_options.h"
#include "common/fs/files.h"
#include "common/fs/report_file.h"
#include "common/os/parallel.h"
#include "common/text/units.h"

enum { OPTION_NODES = FIRST_LONG_OPTION, OPTION_HTML, OPTION_JSON };
constexpr int DEFAULT_NODES = 2000;
constexpr int DEFAULT_DEPTH = 10;

struct arguments {
    struct search_options search;
    long nodes;
    const char *html;
    bool json;
};

static const struct argp_option options[] = {
    {"html", OPTION_HTML, "FILE", 0, "Where the page goes (default: trace.html)", 0},
    {"out", 0, nullptr, OPTION_ALIAS, nullptr, 0},
    {"json", OPTION_JSON, nullptr, 0, "Print the steps as JSON; a page is written only with --html",
     0},
    {"nodes", OPTION_NODES, "N", 0, "Stop after N expansions (default: 2000, at most 10000)", 0},
    {}};

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct arguments *arguments = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &arguments->search;
        return 0;
    case OPTION_NODES:
        arguments->nodes = parse_count(state, "--nodes", value, TRACE_MAX_NODES);
        return 0;
    case OPTION_HTML:
        arguments->html = value;
        return 0;
    case OPTION_JSON:
        arguments->json = true;
        return 0;
    case ARGP_KEY_END:
        if (arguments->search.searches.count > 1 || arguments->search.heuristics.count > 1)
            usage_error(state, "usage.one-search", "a trace shows one search with one heuristic");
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
    .doc = "Write a page that steps through one search, by default astar with manhattan. It takes "
           "the board in FILE or on standard input, or else generates one that needs 10 moves.\v"
           "Examples:\n"
           "  tilejudge lab trace --depth 14 --seed monday\n"
           "  echo 1 2 3 x 4 6 7 5 8 | tilejudge lab trace --search bfs --html bfs.html"};

[[nodiscard]] static bool find_board(const struct search_options *search, struct case_list *cases,
                                     struct error *error)
{
    if (search_options_have_boards(search))
        return search_options_load(search, cases, error) &&
               (cases->count == 1 ||
                fail_at(error, file_get_label(search->file), cases->items[1].line,
                        "lab.second-board", "a trace shows one board, and this is a second"));
    struct range depths = {DEFAULT_DEPTH, DEFAULT_DEPTH};
    CLEANUP(board_source_release) struct board_source source = {};
    return search_options_init_source(search, get_core_count(), &source, &depths, error) &&
           board_source_generate(&source, depths, 1, cases, error);
}

[[nodiscard]] static bool write_trace(const struct arguments *arguments,
                                      const struct puzzle_case *puzzle, struct error *error)
{
    struct method methods[MAX_METHODS];
    search_options_get_methods(&arguments->search, methods);
    struct search_limits limits = {arguments->nodes, GIB};
    CLEANUP(json_decrefp) json_t *trace = trace_search(methods[0], limits, puzzle, error);
    if (!trace || (arguments->html && !trace_write_page(trace, arguments->html, error)))
        return false;
    if (arguments->json) {
        json_print(stdout, json_incref(trace));
    } else {
        trace_print_summary(trace, stdout);
        terminal_print(stdout, STYLE_PLAIN, "lab.open-page", "open %s in a browser\n",
                       arguments->html);
    }
    return true;
}

enum status run_lab_trace(int argc, char **argv)
{
    struct arguments arguments = {.nodes = DEFAULT_NODES};
    argp_parse(&argp, argc, argv, 0, nullptr, &arguments);
    if (!arguments.html && !arguments.json)
        arguments.html = "trace.html";
    if (arguments.search.searches.count == 0)
        arguments.search.searches = (struct selection){{SEARCH_ASTAR}, 1};
    if (arguments.search.heuristics.count == 0)
        arguments.search.heuristics = (struct selection){{HEURISTIC_MANHATTAN}, 1};

    CLEANUP(case_list_release) struct case_list cases = {};
    struct error error;
    bool ok = report_file_check(arguments.html, &error) &&
              find_board(&arguments.search, &cases, &error) &&
              write_trace(&arguments, &cases.items[0], &error);
    return ok ? STATUS_OK : report_error(&error);
}
