#include "judge/report/submission_page.h"

#include "common/cleanup.h"
#include "common/fs/report_file.h"
#include "common/i18n/message_json.h"
#include "judge/grade/record_json.h"
#include "judge/report/group_notes.h"
#include "judge/report/student_view.h"

json_t *page_problem_to_json(const struct problem_record *problem)
{
    json_t *verdicts = json_object();
    for (enum verdict verdict = VERDICT_AC; verdict <= VERDICT_JE; verdict++) {
        CLEANUP(message_release) struct message label = {};
        message_add_static(&label, verdict_get_label(verdict));
        message_to_json(verdicts, verdict_get_name(verdict), &label);
    }
    json_t *data = problem_record_to_json(problem);
    json_object_set_new(data, "letters", json_from_string(problem->letters));
    json_object_set_new(data, "verdicts", verdicts);
    return data;
}

json_t *submission_notes_to_json(const struct submission_record *record)
{
    json_t *notes = json_array();
    for (size_t i = 0; i < record->group_count; i++) {
        CLEANUP(message_release) struct message note = {};
        explain_group(&note, record, i);
        if (!message_is_empty(&note))
            json_array_append_new(notes, message_to_json(json_object(), "message", &note));
    }
    return notes;
}

void submission_page_shell_init(struct page_shell *shell)
{
    page_shell_init(shell, "judge/report/web/submission");
}

void submission_page_add(struct text *html, const struct page_shell *shell,
                         const struct problem_record *problem,
                         const struct submission_record *record)
{
    CLEANUP(pointer_free) char *title = string_printf("%s: %s", record->name, problem->title);
    CLEANUP(student_view_release) struct submission_record view = {};
    student_view_init(&view, record);
    json_t *data =
        json_pack("{s:o, s:o, s:o}", "problem", page_problem_to_json(problem), "submission",
                  submission_record_to_json(&view), "notes", submission_notes_to_json(&view));
    page_add(html, shell, title, data);
}

bool submission_page_write(const char *path, const struct problem_record *problem,
                           const struct submission_record *record, struct error *error)
{
    CLEANUP(page_shell_release) struct page_shell shell = {};
    CLEANUP(text_release) struct text html = {};
    submission_page_shell_init(&shell);
    submission_page_add(&html, &shell, problem, record);
    return report_file_write(path, &html, error);
}
