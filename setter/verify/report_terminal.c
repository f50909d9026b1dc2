#include "common/cleanup.h"
#include "judge/report/terminal.h"
#include "setter/verify/report.h"

static void add_depths(struct table *table, const struct rules *rules,
                       const struct coverage *coverage)
{
    CLEANUP(text_release) struct text text = {};
    for (long first = 0, last = 0; first <= coverage->max_depth; first = ++last) {
        if (coverage->depth_histogram[first] == 0)
            continue;
        while (last < coverage->max_depth && coverage->depth_histogram[last + 1] > 0)
            last++;
        text_printf(&text, "%s%ld", text.length ? ", " : "", first);
        if (last > first)
            text_printf(&text, "-%ld", last);
    }
    if (coverage->required_depth >= 0)
        text_print(&text, "verify.of-depths", " (of %ld-%ld)",
                   rules->min_depth > 0 ? rules->min_depth : 0, coverage->required_depth);
    if (coverage->unmeasured > 0)
        text_print(&text, "verify.unmeasured", "%s%s not measured", text.length ? "; " : "",
                   format_count(coverage->unmeasured).text);
    table_print_cell(table, STYLE_DIM, "verify.label-depths", "depths");
    table_add_cell(table, STYLE_PLAIN, "%s",
                   text.length ? text.data : translate("verify.no-depths", "none"));
}

static void add_mistakes(struct table *table, const struct verification *result)
{
    size_t caught = 0;
    for (size_t i = 0; i < result->mistake_count; i++)
        caught += result->mistakes[i].missed == 0;
    table_print_cell(table, STYLE_DIM, "verify.label-mistakes", "mistakes");
    table_print_cell(table, STYLE_PLAIN, "verify.mistakes-caught",
                     "%zu of %zu known ones caught in every variant", caught,
                     result->mistake_count);
    for (size_t i = 0; i < result->mistake_count; i++) {
        const struct mistake_report *mistake = &result->mistakes[i];
        if (mistake->missed == 0)
            continue;
        table_add_cell(table, STYLE_PLAIN, "%s", "");
        table_print_cell(table, STYLE_WARNING, "verify.variants-missed", "%s, %d of %d missed: %s",
                         mistake->name, mistake->missed, mistake->models, mistake->description);
    }
}

static void add_range(struct text *text, struct range range)
{
    text_add(text, format_count(range.min).text);
    if (range.max > range.min)
        text_printf(text, "-%s", format_count(range.max).text);
}

/* Rows and columns as a group's `size` writes them, such as "2-9x2-9". */
static void add_size(struct text *text, struct range rows, struct range columns)
{
    add_range(text, rows);
    text_add_char(text, 'x');
    add_range(text, columns);
}

static void add_sizes_and_cases(struct table *table, const struct rules *rules,
                                const struct coverage *coverage)
{
    CLEANUP(text_release) struct text sizes = {}, cases = {};
    add_size(&sizes, coverage->rows, coverage->columns);
    if (coverage->cells == 0) {
        CLEANUP(text_release) struct text allowed = {};
        add_size(&allowed, rules->rows, rules->columns);
        text_print(&sizes, "verify.of-sizes", " (of %s), the largest %dx%d", allowed.data,
                   coverage->largest.rows, coverage->largest.columns);
    }
    add_range(&cases, coverage->cases);
    text_print(&cases, "verify.per-test", " in a test");
    if (rules->cases != CASES_ONE && rules->max_cases != NO_LIMIT)
        text_print(&cases, "verify.of-cases", " (of up to %s)",
                   format_count(rules->max_cases).text);
    table_print_cell(table, STYLE_DIM, "verify.label-sizes", "sizes");
    table_add_cell(table, STYLE_PLAIN, "%s", sizes.data);
    table_print_cell(table, STYLE_DIM, "verify.label-cases", "cases");
    table_add_cell(table, STYLE_PLAIN, "%s", cases.data);
}

static void print_tests(FILE *stream, const struct rules *rules, const struct verification *result)
{
    const struct coverage *coverage = &result->coverage;
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "ll", nullptr);
    if (result->existing_inputs > 0) {
        table_print_cell(&table, STYLE_DIM, "verify.label-files", "files");
        table_print_cell(
            &table, STYLE_PLAIN, "verify.input-files",
            "%zu of %ld inputs legal, %ld of them spaced differently; %ld {answer|answers} checked",
            result->test_count, result->existing_inputs, result->respaced_inputs,
            result->answers_checked);
    }
    table_print_cell(&table, STYLE_DIM, "verify.label-boards", "boards");
    table_print_cell(&table, STYLE_PLAIN, "verify.board-counts",
                     "%s: %s distinct, %s solved, %s unsolvable",
                     format_count(coverage->boards).text, format_count(coverage->distinct).text,
                     format_count(coverage->solved).text, format_count(coverage->unsolvable).text);
    add_sizes_and_cases(&table, rules, coverage);
    add_depths(&table, rules, coverage);
    if (coverage->cells > 0) {
        table_print_cell(&table, STYLE_DIM, "verify.label-blank", "blank");
        table_print_cell(&table, STYLE_PLAIN, "verify.blank-cells", "in %ld of %ld cells",
                         coverage->blank_cells, coverage->cells);
    }
    table_print_cell(&table, STYLE_DIM, "verify.label-jury", "jury");
    table_print_cell(&table, STYLE_PLAIN, "verify.jury-checks",
                     "%s {path|paths} replayed, %s {answer|answers} compared between two solvers",
                     format_count(result->replayed).text, format_count(result->cross_checked).text);
    table_print_cell(&table, STYLE_DIM, "verify.label-checker", "checker");
    table_print_cell(&table, STYLE_PLAIN, "verify.checker-tried", "tried on %s damaged answers",
                     format_count(result->mutated_answers).text);
    add_mistakes(&table, result);
    fputc('\n', stream);
    table_write(&table, stream, "  ");
}

static void add_sample(struct table *table, const struct sample_result *sample)
{
    table_add_cell(table, STYLE_PLAIN, "%s", sample->name);
    if (sample->skipped)
        table_print_cell(table, STYLE_WARNING, "verify.skipped", "skipped");
    else
        table_add_cell(table,
                       verdict_meets_expectation(sample->verdict, sample->expected) ? STYLE_GOOD
                                                                                    : STYLE_BAD,
                       "%s", verdict_get_name(sample->verdict));
    if (!sample->slowest_test) {
        for (int i = 0; i < 4; i++)
            table_add_cell(table, STYLE_DIM, "-");
        return;
    }
    const char *prefix = sample->stopped ? "> " : "";
    table_add_cell(table, STYLE_PLAIN, "%s%s", prefix, format_duration(sample->cpu_ms).text);
    table_add_cell(table, STYLE_PLAIN, "%s", format_duration(sample->limit_ms).text);
    table_add_cell(table, STYLE_PLAIN, "%s%ld%%", prefix,
                   (long)(100 * sample->cpu_ms / sample->limit_ms));
    table_add_cell(table, STYLE_PLAIN, "%s", sample->slowest_test);
}

static void print_samples(FILE *stream, const struct verification *result)
{
    const char *const headings[] = {translate("verify.submission", "submission"),
                                    translate("verify.verdict", "verdict"),
                                    translate("verify.time", "time"),
                                    translate("verify.limit", "limit"),
                                    translate("verify.used", "used"),
                                    translate("verify.slowest-test", "slowest test")};
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "llrrrl", headings);
    for (size_t i = 0; i < result->sample_count; i++)
        add_sample(&table, &result->samples[i]);
    fputc('\n', stream);
    table_write(&table, stream, "  ");
}

static void print_findings(FILE *stream, const struct verification *result, enum severity severity)
{
    bool fault = severity == SEVERITY_FAULT;
    for (size_t i = 0; i < result->finding_count; i++) {
        if (result->findings[i].severity != severity)
            continue;
        terminal_printf(stream, fault ? STYLE_BAD : STYLE_WARNING, "%s",
                        fault ? translate("verify.fault", "fault: ")
                              : translate("verify.warning", "warning: "));
        terminal_print_message(stream, STYLE_PLAIN, &result->findings[i].message);
        fputc('\n', stream);
    }
}

static void print_written(FILE *stream, const struct written_tests *written)
{
    if (written->tests == 0)
        terminal_print(stream, STYLE_PLAIN, "verify.nothing-written",
                       "There is no test to add, so nothing was written.\n");
    else
        terminal_print(stream, STYLE_PLAIN, "verify.written",
                       "Wrote %ld {test|tests} with %s {board|boards} to %s\n", written->tests,
                       format_count(written->boards).text, written->directory);
}

void print_verification(FILE *stream, const struct problem *problem,
                        const struct verification *result, bool strict)
{
    terminal_print(stream, STYLE_BOLD, "verify.heading", "%s: %zu {test|tests} (digest %.12s)\n",
                   problem->name, result->test_count, result->tests_hash.hex);
    if (result->readable && !problem->rules.estimate)
        print_tests(stream, &problem->rules, result);
    if (result->sample_count > 0)
        print_samples(stream, result);
    fputc('\n', stream);
    print_findings(stream, result, SEVERITY_WARNING);
    print_findings(stream, result, SEVERITY_FAULT);
    if (result->written.directory)
        print_written(stream, &result->written);

    bool passed = verification_passed(result, strict);
    long faults = count_findings(result, SEVERITY_FAULT);
    long warnings = count_findings(result, SEVERITY_WARNING);
    terminal_print(stream, passed ? STYLE_GOOD : STYLE_BAD, "verify.summary",
                   "%s: %ld {fault|faults}, %ld {warning|warnings}\n",
                   passed ? translate("verify.passed", "passed")
                          : translate("verify.failed", "failed"),
                   faults, warnings);
}
