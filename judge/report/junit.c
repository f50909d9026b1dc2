#include "judge/report/junit.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/report_file.h"
#include "common/i18n/translate.h"
#include "common/text/escape.h"
#include "judge/grade/score_changes.h"
#include "judge/report/labels.h"
#include "judge/report/student_view.h"
#include "judge/report/terminal.h"

/* A suite's cases, which are counted before its start tag can be written. */
struct suite {
    const struct submission_record *record;
    char *name;
    struct text cases;
    size_t tests, failures, errors, skipped;
    int64_t cpu_ms;
};

static void add_attribute(struct text *xml, const char *name, const char *value)
{
    text_printf(xml, " %s=\"", name);
    text_add_markup(xml, value, false);
    text_add_char(xml, '"');
}

static void add_time(struct text *xml, int64_t milliseconds)
{
    text_printf(xml, " time=\"%ld.%03ld\"", (long)(milliseconds / 1000),
                (long)(milliseconds % 1000));
}

/* Leaves the start tag open. */
static void start_case(struct suite *suite, const char *name, int64_t cpu_ms)
{
    text_add(&suite->cases, "    <testcase");
    add_attribute(&suite->cases, "classname", suite->name);
    add_attribute(&suite->cases, "name", name);
    add_time(&suite->cases, cpu_ms);
    suite->tests++;
    suite->cpu_ms += cpu_ms;
}

static void end_failed_case(struct suite *suite, enum verdict verdict, const char *message,
                            const char *details)
{
    const char *tag = verdict == VERDICT_JE ? "error" : "failure";
    *(verdict == VERDICT_JE ? &suite->errors : &suite->failures) += 1;
    text_printf(&suite->cases, ">\n      <%s", tag);
    add_attribute(&suite->cases, "type", verdict_get_name(verdict));
    add_attribute(&suite->cases, "message", message);
    text_add_char(&suite->cases, '>');
    text_add_markup(&suite->cases, details, true);
    text_printf(&suite->cases, "</%s>\n    </testcase>\n", tag);
}

static void add_test(struct suite *suite, const struct test_record *test)
{
    start_case(suite, test->name, test->cpu_ms);
    if (test->verdict == VERDICT_AC) {
        text_add(&suite->cases, "/>\n");
        return;
    }
    CLEANUP(text_release) struct text details = {};
    /* Scripts read JUnit, so it is always in English. */
    const struct catalogue *previous = translate_set_override(&english_catalogue);
    text_add_failure(&details, test);
    translate_set_override(previous);
    end_failed_case(suite, test->verdict,
                    message_is_empty(&test->message) ? verdict_get_label(test->verdict).english
                                                     : message_get_text(&test->message),
                    text_get_string(&details));
}

/* The record does not name the tests that were not run, so one case stands for them. */
static void add_skipped(struct suite *suite, const struct group_record *group)
{
    start_case(suite, group->name, 0);
    suite->skipped++;
    text_printf(&suite->cases,
                ">\n      <skipped message=\"%zu more test%s not run\"/>\n    </testcase>\n",
                group->skipped, group->skipped == 1 ? "" : "s");
}

static void add_cases(struct suite *suite)
{
    const struct submission_record *record = suite->record;
    if (record->verdict != VERDICT_AC &&
        (!message_is_empty(&record->message) || !find_first_failure(record, false))) {
        start_case(suite, "submission", 0);
        end_failed_case(suite, record->verdict, get_outcome_label(record).english,
                        message_get_text(&record->message));
    }
    for (size_t i = 0; i < record->test_count; i++)
        add_test(suite, &record->tests[i]);
    for (size_t i = 0; i < record->group_count; i++)
        if (record->groups[i].skipped)
            add_skipped(suite, &record->groups[i]);
}

static void add_property(struct text *xml, const char *name, const char *value)
{
    text_add(xml, "      <property");
    add_attribute(xml, "name", name);
    add_attribute(xml, "value", value);
    text_add(xml, "/>\n");
}

void junit_add_suite(struct text *xml, const struct submission_record *record)
{
    CLEANUP(student_view_release) struct submission_record view = {};
    student_view_init(&view, record);
    struct suite suite = {.record = &view, .name = format_student_label(record)};
    add_cases(&suite);

    text_add(xml, "  <testsuite");
    add_attribute(xml, "name", suite.name);
    text_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"", suite.tests,
                suite.failures, suite.errors, suite.skipped);
    add_time(xml, suite.cpu_ms);
    text_add(xml, ">\n    <properties>\n");
    add_property(xml, "verdict", verdict_get_name(view.verdict));
    add_property(xml, "score", format_score(view.score).text);
    add_property(xml, "max_score", format_score(view.max_score).text);
    if (view.entry)
        add_property(xml, "entry", view.entry);
    if (score_is_changed(record)) {
        CLEANUP(message_release) struct message note = {};
        score_explain(record, &note);
        add_property(xml, "original_score", format_score(score_get_original(record)).text);
        add_property(xml, "score_note", message_get_text(&note));
    }
    text_printf(xml, "    </properties>\n%s  </testsuite>\n", text_get_string(&suite.cases));
    text_release(&suite.cases);
    free(suite.name);
}

void junit_add_start(struct text *xml, const struct problem_record *problem)
{
    text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                  "<!-- generator=\"tilejudge\" -->\n<testsuites");
    add_attribute(xml, "name", problem->name);
    text_add(xml, ">\n");
}

void junit_add_end(struct text *xml)
{
    text_add(xml, "</testsuites>\n");
}

bool junit_write(const char *path, const struct problem_record *problem,
                 const struct submission_record records[], size_t count, struct error *error)
{
    CLEANUP(text_release) struct text xml = {};
    junit_add_start(&xml, problem);
    for (size_t i = 0; i < count; i++)
        junit_add_suite(&xml, &records[i]);
    junit_add_end(&xml);
    return report_file_write(path, &xml, error);
}
