#include "judge/report/gradescope.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/report_file.h"
#include "common/i18n/translate.h"
#include "common/text/escape.h"
#include "common/text/unicode.h"
#include "judge/grade/record_json.h"
#include "judge/grade/score_changes.h"
#include "judge/report/group_notes.h"
#include "judge/report/labels.h"
#include "judge/report/student_view.h"
#include "judge/report/terminal.h"

/* Gradescope would show every digit of a score, so it is rounded here. */
static json_t *score_to_json(double score)
{
    return json_from_number(strtod(format_score(score).text, nullptr));
}

static json_t *format_group_output(const struct submission_record *record, size_t index)
{
    const struct group_record *group = &record->groups[index];
    if (record->test_count == 0)
        return json_from_string(translate("gradescope.not-run", "Not run."));
    CLEANUP(text_release) struct text output = {};
    if (group->skipped)
        text_print(&output, "gradescope.passed-and-skipped",
                   "%zu of %zu {test|tests} passed, %zu not run.", group->passed, group->test_count,
                   group->skipped);
    else
        text_print(&output, "gradescope.passed", "%zu of %zu {test|tests} passed.", group->passed,
                   group->test_count);
    if (group->hidden)
        text_print(&output, "gradescope.hidden", " The tests of this group are hidden.");
    text_add_char(&output, '\n');
    for (size_t i = 0; i < record->test_count; i++)
        if (record->tests[i].group == index && record->tests[i].verdict != VERDICT_AC)
            text_add_failure(&output, &record->tests[i]);
    return json_from_string(text_get_string(&output));
}

static json_t *group_to_json(const struct submission_record *record, size_t index)
{
    const struct group_record *group = &record->groups[index];
    bool passed = group->passed == group->test_count;
    return json_pack("{s:o, s:o, s:o, s:s, s:s, s:o}", "name", json_from_string(group->name),
                     "score", score_to_json(group->score), "max_score",
                     score_to_json(group->max_score), "status", passed ? "passed" : "failed",
                     "visibility", "visible", "output", format_group_output(record, index));
}

static void add_diagnosis(struct text *output, const struct diagnosis *diagnosis)
{
    if (diagnosis->kind == DIAGNOSIS_NONE)
        return;
    text_print(output, "gradescope.diagnosis", "Diagnosis: %p", NESTED(&diagnosis->message));
    for (size_t i = 0; i < diagnosis->commands.count; i++)
        text_printf(output, "\n    %s", diagnosis->commands.items[i]);
    text_add(output, "\n\n");
}

/* Appends `message` as a paragraph, unless it is empty. */
static void add_paragraph(struct text *output, const struct message *message)
{
    if (message_is_empty(message))
        return;
    text_add(output, "\n\n");
    text_add_message(output, message);
}

static json_t *format_submission_output(const struct submission_record *record)
{
    CLEANUP(text_release) struct text raw = {}, output = {};
    add_diagnosis(&raw, &record->diagnosis);
    text_print(&raw, "gradescope.verdict", "Verdict: %s.",
               translate_static(get_outcome_label(record)));
    if (!score_is_a_grade(record))
        text_print(&raw, "gradescope.not-a-grade",
                   " This score is not a grade: ask for the program to be judged again.");
    CLEANUP(message_release) struct message score_note = {};
    score_explain(record, &score_note);
    add_paragraph(&raw, &score_note);
    for (size_t i = 0; i < record->group_count; i++) {
        CLEANUP(message_release) struct message note = {};
        explain_group(&note, record, i);
        add_paragraph(&raw, &note);
    }
    if (record->entry) {
        text_add(&raw, "\n\n");
        text_print(&raw, "gradescope.entry", "Entry file: %s", record->entry);
    }
    if (!message_is_empty(&record->lenient)) {
        text_add(&raw, "\n\n");
        text_print(&raw, "gradescope.lenient", "Compiled leniently: %p", NESTED(&record->lenient));
    }
    add_paragraph(&raw, &record->message);
    text_add_printable(&output, raw.data, raw.length, true);
    return json_from_string(text_get_string(&output));
}

void gradescope_add(struct text *json, const struct submission_record *record)
{
    CLEANUP(student_view_release) struct submission_record view = {};
    student_view_init(&view, record);
    json_t *tests = json_array();
    for (size_t i = 0; i < view.group_count; i++)
        json_array_append_new(tests, group_to_json(&view, i));
    json_t *extra_data = json_pack("{s:s, s:i, s:s}", "generator", "tilejudge", "format",
                                   RESULTS_FORMAT, "verdict", verdict_get_name(view.verdict));
    /* Each format is explicit, since Gradescope's default for the top-level output allows HTML. */
    text_add_json(json, json_pack("{s:o, s:o, s:o, s:s, s:s, s:s, s:s, s:o}", "extra_data",
                                  extra_data, "score", score_to_json(view.score), "output",
                                  format_submission_output(&view), "output_format", "text",
                                  "test_output_format", "text", "test_name_format", "text",
                                  "stdout_visibility", "hidden", "tests", tests));
    text_add_char(json, '\n');
}

bool gradescope_write(const char *path, const struct submission_record *record, struct error *error)
{
    CLEANUP(text_release) struct text json = {};
    gradescope_add(&json, record);
    return report_file_write(path, &json, error);
}
