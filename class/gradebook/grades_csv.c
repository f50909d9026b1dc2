#include "class/gradebook/grades_csv.h"

#include "common/cleanup.h"
#include "common/text/escape.h"
#include "judge/grade/score_changes.h"
#include "judge/report/labels.h"

static void add_cell(struct text *csv, const char *cell)
{
    text_add_char(csv, ',');
    text_add_cell(csv, cell ? cell : "");
}

void grades_add_header(struct text *csv, const struct group_record groups[], size_t group_count)
{
    /* Without a byte-order mark, Excel reads the file in the computer's legacy encoding. */
    text_add(csv, "\xef\xbb\xbf"
                  "name,student_id,verdict,score,max_score,handed_in,language,note,page");
    for (size_t i = 0; i < group_count; i++) {
        CLEANUP(pointer_free) char *heading = string_printf("group_%s", groups[i].name);
        add_cell(csv, heading);
    }
    text_add(csv, "\r\n");
}

/* Leaves the cell empty unless `is_grade`, so that no gradebook imports it as 0. */
static void add_score(struct text *csv, bool is_grade, double score)
{
    text_printf(csv, ",%s", is_grade ? format_score(score).text : "");
}

/* Teachers pass the notes on to students, so a note names a test but does not quote it. */
static void add_note(struct text *csv, const struct submission_record *record)
{
    const struct test_record *failure = find_first_failure(record, false);
    CLEANUP(text_release) struct text note = {};
    text_add(&note, get_outcome_label(record).english);
    if (record->kind != SUBMISSION_PROGRAM && !message_is_empty(&record->message))
        text_printf(&note, ": %s", message_get_text(&record->message));
    else if (failure && record->verdict != VERDICT_JE)
        text_printf(&note, " on %s", failure->name);
    if (!message_is_empty(&record->lenient))
        text_printf(&note, " (lenient: %s)", message_get_text(&record->lenient));
    CLEANUP(message_release) struct message changes = {};
    score_explain(record, &changes);
    if (!message_is_empty(&changes))
        text_printf(&note, ". %s", message_get_text(&changes));
    add_cell(csv, note.data);
}

void grades_add_row(struct text *csv, const struct submission_record *record, const char *page)
{
    text_add_cell(csv, record->name);
    add_cell(csv, record->student_id);
    text_printf(csv, ",%s", verdict_get_name(record->verdict));
    add_score(csv, score_is_a_grade(record), record->score);
    text_printf(csv, ",%s,%s", format_score(record->max_score).text,
                submission_kind_names[record->kind]);
    add_cell(csv, record->language);
    add_note(csv, record);
    add_cell(csv, page);
    for (size_t i = 0; i < record->group_count; i++)
        add_score(csv, record->verdict != VERDICT_JE, record->groups[i].score);
    text_add(csv, "\r\n");
}
