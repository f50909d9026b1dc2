#include "lab/compare_output.h"

#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/os/table.h"
#include "common/text/units.h"
#include "judge/report/page.h"

static bool is_optimality_known(const struct search_comparison_row *row)
{
    return !row->stopped && row->depth != UNKNOWN_DEPTH;
}

static bool has_branching_factor(const struct search_comparison_row *row)
{
    return !row->stopped && row->branching_factor > 0;
}

/* The page rounds its figures itself, and rounding twice could change the last digit. */
enum precision { THREE_DECIMALS, UNROUNDED };

static json_t *number_to_json(bool known, double value, enum precision precision)
{
    if (!known)
        return json_null();
    return json_from_number(precision == UNROUNDED ? value : round(value * 1000) / 1000);
}

static json_t *row_to_json(const struct search_comparison *comparison,
                           const struct search_comparison_row *row, enum precision precision)
{
    bool optimal = row->optimal_count == row->case_count;
    // clang-format off
    return method_to_json(row->method, json_object(), json_pack(
        "{so sI so sb so so so so so so so so}",
        "board", comparison->generated ? json_null() : board_to_json(&row->cases->start),
        "boards", (json_int_t)row->case_count,
        "depth", json_from_optional_integer(row->depth != UNKNOWN_DEPTH, row->depth),
        "stopped", row->stopped != nullptr,
        "limit", json_from_string(row->stopped),
        "length", number_to_json(!row->stopped, row->length, precision),
        "optimal", is_optimality_known(row) ? json_boolean(optimal) : json_null(),
        "expanded", number_to_json(true, row->expanded, precision),
        "generated", number_to_json(true, row->generated, precision),
        "peak_frontier", number_to_json(true, row->peak_frontier, precision),
        "branching_factor",
            number_to_json(has_branching_factor(row), row->branching_factor, precision),
        "time_ms", number_to_json(true, row->time_ms, precision)));
    // clang-format on
}

static json_t *rows_to_json(const struct search_comparison *comparison, enum precision precision)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < comparison->row_count; i++)
        json_array_append_new(rows, row_to_json(comparison, &comparison->rows[i], precision));
    return json_pack("{si s{sI sI} so}", "format", LAB_FORMAT, "budget", "nodes",
                     (json_int_t)comparison->limits.nodes, "memory_kib",
                     (json_int_t)(comparison->limits.bytes / KIB), "rows", rows);
}

json_t *search_comparison_to_json(const struct search_comparison *comparison)
{
    return rows_to_json(comparison, THREE_DECIMALS);
}

/* Every string here is our own, and has no comma or quote. */
static void print_csv_line(json_t *row, bool is_header, FILE *stream)
{
    const char *key, *separator = "";
    json_t *value;
    json_object_foreach (row, key, value) {
        fputs(separator, stream);
        separator = ",";
        if (is_header || json_is_string(value))
            fputs(is_header ? key : json_string_value(value), stream);
        else if (json_is_number(value))
            fprintf(stream, "%.15g", json_number_value(value));
        else if (json_is_boolean(value))
            fputs(json_is_true(value) ? "true" : "false", stream);
    }
    fputc('\n', stream);
}

void search_comparison_print_csv(const struct search_comparison *comparison, FILE *stream)
{
    for (size_t i = 0; i < comparison->row_count; i++) {
        CLEANUP(json_decrefp)
        json_t *row = row_to_json(comparison, &comparison->rows[i], THREE_DECIMALS);
        if (i == 0)
            print_csv_line(row, true, stream);
        print_csv_line(row, false, stream);
    }
}

bool search_comparison_write_page(const struct search_comparison *comparison, const char *path,
                                  struct error *error)
{
    return page_write(path, "lab/web/compare", "Searches compared",
                      rows_to_json(comparison, UNROUNDED), error);
}

static void add_count(struct table *table, const struct search_comparison_row *row, double count)
{
    table_add_cell(table, row->stopped ? STYLE_DIM : STYLE_PLAIN, "%s",
                   format_count(llround(count)).text);
}

static void add_branching_factor(struct table *table, const struct search_comparison_row *row)
{
    if (has_branching_factor(row))
        table_add_cell(table, STYLE_PLAIN, "%.2f", row->branching_factor);
    else
        table_add_cell(table, STYLE_DIM, "-");
}

static void add_outcome(struct table *table, const struct search_comparison_row *row)
{
    if (row->stopped)
        table_print_cell(table, STYLE_WARNING, "lab.stopped", "stopped");
    else if (row->length == floor(row->length) || row->length >= 1000)
        add_count(table, row, row->length);
    else
        table_add_cell(table, STYLE_PLAIN, "%.1f", row->length);

    if (!is_optimality_known(row))
        table_add_cell(table, STYLE_DIM, "%s",
                       row->stopped ? "-" : translate("lab.unknown", "unknown"));
    else if (row->optimal_count == row->case_count)
        table_print_cell(table, STYLE_GOOD, "lab.yes", "yes");
    else if (row->case_count == 1)
        table_print_cell(table, STYLE_BAD, "lab.no", "no");
    else
        table_print_cell(table, STYLE_BAD, "lab.some-of", "%zu of %zu", row->optimal_count,
                         row->case_count);
}

/* Prints `rows` as a table, which has a depth column if `shows_means`. */
static void print_rows(const struct search_comparison_row *rows, size_t count, bool shows_means,
                       FILE *stream)
{
    const char *const headings[] = {
        translate("lab.column-depth", "depth"),
        translate("lab.column-search", "search"),
        translate("lab.column-heuristic", "heuristic"),
        translate("lab.column-length", "length"),
        translate("lab.column-optimal", "optimal"),
        translate("lab.column-expanded", "expanded"),
        translate("lab.column-generated", "generated"),
        translate("lab.column-frontier", "frontier"),
        "b*",
        "ms",
    };
    CLEANUP(table_release) struct table table = {};
    table_init(&table, shows_means ? "rllrlrrrrr" : "llrlrrrrr",
               shows_means ? headings : headings + 1);
    for (const struct search_comparison_row *row = rows; row < rows + count; row++) {
        const char *heuristic = method_get_heuristic_name(row->method);
        if (shows_means && row > rows && row->cases == row[-1].cases)
            table_add_cell(&table, STYLE_PLAIN, "%s", "");
        else if (shows_means)
            table_add_cell(&table, STYLE_BOLD, "%ld", row->depth);
        table_add_cell(&table, STYLE_PLAIN, "%s", search_names[row->method.search]);
        table_add_cell(&table, STYLE_PLAIN, "%s", heuristic ? heuristic : "-");
        add_outcome(&table, row);
        add_count(&table, row, row->expanded);
        add_count(&table, row, row->generated);
        add_count(&table, row, row->peak_frontier);
        add_branching_factor(&table, row);
        table_add_cell(&table, STYLE_DIM, "%.2f", row->time_ms);
    }
    table_write(&table, stream, "");
}

static void print_board_title(const struct search_comparison_row *row, FILE *stream)
{
    CLEANUP(text_release) struct text title = {};
    board_add_line(&title, &row->cases->start, LAB_BLANK);
    if (row->depth != UNKNOWN_DEPTH)
        text_print(&title, "lab.board-needs", " needs %ld {move|moves}", row->depth);
    terminal_printf(stream, STYLE_BOLD, "%s\n", title.data);
}

/* The textbook's layout: a line for each depth, and a pair of columns for each method. */
static void print_summary(const struct search_comparison *comparison, FILE *stream)
{
    size_t methods = comparison->method_count;
    char alignment[2 * SEARCH_KINDS * LAB_HEURISTICS + 2] = "";
    memset(alignment, 'r', 2 * methods + 1);
    CLEANUP(table_release) struct table table = {};
    table_init(&table, alignment, nullptr);
    table_print_cell(&table, STYLE_BOLD, "lab.column-depth", "depth");
    for (size_t i = 0; i < methods; i++) {
        const char *heuristic = method_get_heuristic_name(comparison->methods[i]);
        table_add_cell(&table, STYLE_BOLD, "  %s%s%s", search_names[comparison->methods[i].search],
                       heuristic ? " " : "", heuristic ? heuristic : "");
        table_add_cell(&table, STYLE_BOLD, "b*");
    }
    for (size_t i = 0; i < comparison->row_count; i++) {
        const struct search_comparison_row *row = &comparison->rows[i];
        if (i == 0 || row->cases != row[-1].cases)
            table_add_cell(&table, STYLE_PLAIN, "%ld", row->depth);
        if (row->stopped)
            table_print_cell(&table, STYLE_WARNING, "lab.stopped", "stopped");
        else
            add_count(&table, row, row->generated);
        add_branching_factor(&table, row);
    }
    terminal_print(stream, STYLE_BOLD, "lab.summary-title",
                   "\nNodes generated, and effective branching factor\n");
    table_write(&table, stream, "");
}

static bool has_reached_limit(const struct search_comparison *comparison, const char *limit)
{
    for (size_t i = 0; i < comparison->row_count; i++)
        if (comparison->rows[i].stopped && string_equals(comparison->rows[i].stopped, limit))
            return true;
    return false;
}

void search_comparison_print(const struct search_comparison *comparison, FILE *stream)
{
    size_t methods = comparison->method_count;
    if (comparison->generated) {
        const struct board *goal = &comparison->cases->items[0].goal;
        terminal_print(stream, STYLE_BOLD, "lab.means-title",
                       "Means over %zu {board|boards} of each depth, %dx%d\n",
                       comparison->run_length, goal->rows, goal->columns);
        print_rows(comparison->rows, comparison->row_count, true, stream);
        if (comparison->row_count > methods)
            print_summary(comparison, stream);
    }
    for (size_t i = 0; !comparison->generated && i < comparison->row_count; i += methods) {
        fputs(i ? "\n" : "", stream);
        print_board_title(&comparison->rows[i], stream);
        print_rows(&comparison->rows[i], methods, false, stream);
    }
    if (has_reached_limit(comparison, "nodes"))
        terminal_print(stream, STYLE_PLAIN, "lab.node-limit",
                       "\nA search was stopped after expanding %s nodes; --nodes raises that.\n",
                       format_count(comparison->limits.nodes).text);
    if (has_reached_limit(comparison, "memory"))
        terminal_print(stream, STYLE_PLAIN, "lab.memory-limit",
                       "\nA search was stopped at %s of memory; --memory raises that.\n",
                       format_size(comparison->limits.bytes).text);
}
