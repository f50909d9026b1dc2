#include <math.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/os/table.h"
#include "common/text/unicode.h"
#include "common/text/units.h"
#include "lab/audit.h"

#define INDENT "    "

constexpr int NAME_COLUMNS = 18;

/* Draws one board, or two side by side. `right` may be NO_NODE. */
static void draw_boards(struct audit_boards *boards, int32_t left, int32_t right, FILE *stream)
{
    CLEANUP(text_release) struct text first = {}, second = {};
    board_add_grid(&first, audit_get_board(boards, left), LAB_BLANK, INDENT);
    if (right != NO_NODE)
        board_add_grid(&second, audit_get_board(boards, right), LAB_BLANK, "");
    int rows = boards->goal->rows;
    const char *a = text_get_string(&first), *b = text_get_string(&second);
    for (int row = 0; row < rows; row++) {
        int a_length = (int)strcspn(a, "\n"), b_length = (int)strcspn(b, "\n");
        const char *separator = b_length == 0           ? ""
                                : row == (rows - 1) / 2 ? "   ->   "
                                                        : "        ";
        fprintf(stream, "%.*s%s%.*s\n", a_length, a, separator, b_length, b);
        a += a_length + 1;
        b += b_length + (b_length > 0);
    }
}

/* `detail` says how the property fails; it is empty if the property holds. */
static void print_property(const char *name, struct text *detail, bool proved, FILE *stream)
{
    int padding = NAME_COLUMNS - (int)get_display_width(name);
    fprintf(stream, "%s%*s", name, padding > 1 ? padding : 1, "");
    if (detail->length)
        terminal_print(stream, STYLE_BAD, "lab.no", "no");
    else if (proved)
        terminal_print(stream, STYLE_GOOD, "lab.yes", "yes");
    else
        terminal_print(stream, STYLE_GOOD, "audit.on-sample", "on these boards");
    fprintf(stream, "%s\n", text_get_string(detail));
    text_release(detail);
}

static void print_properties(const struct heuristic_audit *audit, FILE *stream)
{
    const struct findings *findings = &audit->findings;
    long boards = findings->overestimates.count, moves = findings->inconsistencies.count;
    struct text detail = {};
    if (!findings->zero_at_goal)
        text_print(&detail, "audit.goal-detail", ": it is %.10g", audit->run.estimates[0]);
    print_property(translate("audit.zero-at-goal", "zero at the goal"), &detail, true, stream);
    if (boards)
        text_print(&detail, "audit.admissible-detail", ": it overestimates %s {board|boards}",
                   format_count(boards).text);
    print_property(translate("audit.admissible", "admissible"), &detail, audit->boards.complete,
                   stream);
    if (moves)
        text_print(&detail, "audit.consistent-detail",
                   ": it falls by more than 1 on %s {move|moves}", format_count(moves).text);
    print_property(translate("audit.consistent", "consistent"), &detail, audit->boards.complete,
                   stream);
}

static void print_counterexamples(struct heuristic_audit *audit, FILE *stream)
{
    const char *const directions[] = {
        translate("audit.up", "up"),
        translate("audit.down", "down"),
        translate("audit.left", "left"),
        translate("audit.right", "right"),
    };
    const double *estimates = audit->run.estimates;
    struct violation overestimate = audit->findings.overestimates,
                     inconsistency = audit->findings.inconsistencies;
    if (!audit->findings.zero_at_goal && !(overestimate.count && overestimate.board == 0)) {
        terminal_print(stream, STYLE_PLAIN, "audit.goal-example",
                       "\nThe estimate of the goal is %.10g:\n", estimates[0]);
        draw_boards(&audit->boards, 0, NO_NODE, stream);
    }
    if (overestimate.count) {
        int distance = audit_get_distance(&audit->boards, overestimate.board);
        terminal_print(
            stream, STYLE_PLAIN, "audit.overestimate-example",
            "\nThe shallowest overestimate needs %d {move|moves}, and its estimate is %.10g:\n",
            distance, estimates[overestimate.board]);
        draw_boards(&audit->boards, overestimate.board, NO_NODE, stream);
    }
    if (inconsistency.count) {
        terminal_print(
            stream, STYLE_PLAIN, "audit.inconsistency-example",
            "\nThe shallowest inconsistency: the blank goes %s, and the estimate falls from "
            "%.10g to %.10g:\n",
            directions[inconsistency.move], estimates[inconsistency.board],
            estimates[inconsistency.neighbour]);
        draw_boards(&audit->boards, inconsistency.board, inconsistency.neighbour, stream);
    }
}

static void add_cost_cell(struct table *table, struct search_cost cost)
{
    if (cost.known)
        table_add_cell(table, STYLE_PLAIN, "%s", format_count(llround(cost.expanded)).text);
    else
        table_print_cell(table, STYLE_DIM, "lab.unknown", "unknown");
}

static void print_baselines(const struct heuristic_audit *audit, FILE *stream)
{
    const char *const headings[] = {
        translate("lab.column-heuristic", "heuristic"),
        translate("audit.column-expands", "A* expands"),
        translate("audit.column-higher", "yours is higher on"),
        translate("audit.column-lower", "lower on"),
        translate("audit.column-dominates", "yours dominates it"),
    };
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "lrrrl", headings);
    for (int i = 0; i < BASELINE_COUNT; i++) {
        const struct baseline_comparison *baseline = &audit->findings.baselines[i];
        table_add_cell(&table, STYLE_PLAIN, "%s", lab_heuristic_names[baseline->kind]);
        add_cost_cell(&table, baseline->cost);
        table_add_cell(&table, STYLE_PLAIN, "%s", format_count(baseline->higher).text);
        table_add_cell(&table, STYLE_PLAIN, "%s", format_count(baseline->lower.count).text);
        table_add_cell(&table, STYLE_PLAIN, "%s",
                       baseline->lower.count ? translate("lab.no", "no")
                       : baseline->higher    ? translate("lab.yes", "yes")
                                             : translate("audit.equal", "they are equal"));
    }
    table_print_cell(&table, STYLE_BOLD, "audit.yours", "yours");
    add_cost_cell(&table, audit->findings.cost);
    for (int column = 2; column < 5; column++)
        table_add_cell(&table, STYLE_PLAIN, "%s", "");
    fputc('\n', stream);
    table_write(&table, stream, "");
}

static void print_notes(const struct heuristic_audit *audit, FILE *stream)
{
    struct search_cost cost = audit->findings.cost;
    long board_count = (long)audit->boards.probes.count;
    terminal_print(stream, STYLE_PLAIN, "audit.trials",
                   "\nA* ran on %ld boards that need %ld moves, and the counts are means.\n",
                   board_count, audit->boards.probe_depth);
    if (!cost.known)
        terminal_print(stream, STYLE_PLAIN, "audit.too-far",
                       "With this heuristic it spreads too far to be counted.\n");
    else if (cost.shortest < board_count)
        terminal_print(stream, STYLE_PLAIN, "audit.missed",
                       "With this heuristic it missed the shortest path on %ld of them.\n",
                       board_count - cost.shortest);
    if (audit->findings.overestimates.count)
        terminal_print(stream, STYLE_PLAIN, "audit.higher",
                       "Higher estimates are better only while they are admissible.\n");
    if (!audit->boards.complete)
        terminal_print(stream, STYLE_WARNING, "audit.no-proof",
                       "This is no proof: a board outside the sample may still be wrong.\n");
}

static void print_failure(const struct heuristic_run *run, FILE *stream)
{
    const char *errors = text_get_string(&run->errors);
    terminal_printf(stream, STYLE_BAD, "%s", verdict_get_name(run->verdict));
    fputs(": ", stream);
    terminal_print_message(stream, STYLE_PLAIN, &run->message);
    fputc('\n', stream);
    if (*errors)
        terminal_print(stream, STYLE_DIM, "audit.stderr", "\nIts standard error:\n%s%s", errors,
                       string_ends_with(errors, "\n") ? "" : "\n");
}

void heuristic_audit_print(struct heuristic_audit *audit, FILE *stream)
{
    const struct audit_boards *boards = &audit->boards;
    CLEANUP(text_release) struct text name = {};
    text_add_printable(&name, audit->source, strlen(audit->source), false);
    struct short_string count = format_count(boards->count);
    int rows = boards->goal->rows, columns = boards->goal->columns;
    if (boards->complete)
        terminal_print(stream, STYLE_BOLD, "audit.title-all",
                       "%s on all %s solvable %dx%d boards\n\n", text_get_string(&name), count.text,
                       rows, columns);
    else
        terminal_print(stream, STYLE_BOLD, "audit.title-sample",
                       "%s on a sample of %s solvable %dx%d boards\n\n", text_get_string(&name),
                       count.text, rows, columns);
    if (audit->run.verdict != VERDICT_AC) {
        print_failure(&audit->run, stream);
        return;
    }
    print_properties(audit, stream);
    print_counterexamples(audit, stream);
    print_baselines(audit, stream);
    print_notes(audit, stream);
}
