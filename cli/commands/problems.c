#include "cli/command.h"
#include "common/os/table.h"
#include "common/text/json.h"
#include "common/text/units.h"
#include "judge/problem/problem.h"

constexpr int OPTION_JSON = FIRST_LONG_OPTION;

static const struct argp_option options[] = {
    {"json", OPTION_JSON, nullptr, 0, "Print JSON, which also gives each problem's directory", 0},
    {},
};

static error_t parse_option(int key, char *, struct argp_state *state)
{
    if (key != OPTION_JSON)
        return ARGP_ERR_UNKNOWN;
    *(bool *)state->input = true;
    return 0;
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .doc = "Lists the bundled problems. Any command takes their names as PROBLEM.\v"
           "Example:\n"
           "  tilejudge problems",
};

static void add_board(struct table *table, const struct rules *rules)
{
    struct range rows = rules->rows, columns = rules->columns;
    if (rows.min == rows.max && columns.min == columns.max)
        table_add_cell(table, STYLE_PLAIN, "%ldx%ld", rows.max, columns.max);
    else
        table_add_cell(table, STYLE_PLAIN, "up to %ldx%ld", rows.max, columns.max);
}

static const char *describe_answer(const struct rules *rules)
{
    static const char *const paths[] = {
        [ACCEPT_ANY] = "any path",
        [ACCEPT_SHORTEST] = "shortest path",
        [ACCEPT_FIRST_SHORTEST] = "first shortest",
    };
    if (rules->estimate)
        return "estimate";
    if (rules_require_path(rules))
        return paths[rules->accept];
    return rules_require_count(rules) ? "least count" : "solvable or not";
}

static void add_problem(const struct problem *problem, struct table *table, json_t *list)
{
    const struct problem_limits *limits = &problem->limits;
    table_add_cell(table, STYLE_BOLD, "%s", problem->name);
    add_board(table, &problem->rules);
    table_add_cell(table, STYLE_PLAIN, "%s", describe_answer(&problem->rules));
    table_add_cell(table, STYLE_PLAIN, "%s", format_duration(limits->time_ms).text);
    table_add_cell(table, STYLE_PLAIN, "%s", format_size(limits->memory_bytes).text);
    table_add_cell(table, STYLE_PLAIN, "%s", problem->title);
    json_array_append_new(list, json_pack("{so so so}", "name", json_from_string(problem->name),
                                          "title", json_from_string(problem->title), "folder",
                                          json_from_string(problem->directory)));
}

static enum status run(int argc, char **argv)
{
    bool json = false;
    argp_parse(&parser, argc, argv, 0, nullptr, &json);
    struct error error;
    CLEANUP(strings_release) struct strings names = {};
    if (!problem_list_bundled(&names, &error))
        return report_error(&error);
    CLEANUP(json_decrefp) json_t *list = json_array();
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "lllrrl",
               (const char *[]){"problem", "board", "answer", "time", "memory", "title"});
    for (size_t i = 0; i < names.count; i++) {
        CLEANUP(problem_release) struct problem problem = {};
        CLEANUP(pointer_free) char *directory = problem_find_bundled_directory(names.items[i]);
        if (!problem_init(&problem, directory ? directory : names.items[i], &error))
            return report_error(&error);
        add_problem(&problem, &table, list);
    }
    if (json)
        json_print(stdout, json_pack("{si sO}", "format", 1, "problems", list));
    else
        table_write(&table, stdout, "");
    return STATUS_OK;
}

const struct command problems_command = {"problems", "list the bundled problems", SECTION_OTHER,
                                         run};
