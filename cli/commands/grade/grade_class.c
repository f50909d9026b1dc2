#include "cli/commands/grade/grade_class.h"

#include "class/gradebook/gradebook.h"
#include "class/preview.h"
#include "common/cleanup.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "judge/grade/score_changes.h"
#include "judge/report/terminal.h"

/* Prints `message` with its line breaks escaped, and releases it. */
static void print_line(struct message *message)
{
    CLEANUP(pointer_free) char *line = message_translate_printable(message, false);
    puts(line);
    message_release(message);
}

static void print_inference(const struct class_inference *inference)
{
    struct message line = {};
    message_add(&line, "class.layout", "Layout: %s (%p)", class_layout_names[inference->layout],
                NESTED(inference->layout_reason));
    print_line(&line);
    if (inference->roster_columns.length) {
        message_add(&line, "class.roster-columns", "Roster columns: %s",
                    inference->roster_columns.data);
        print_line(&line);
    }
    if (inference->gradebook_column) {
        message_add(&line, "class.gradebook-column", "Gradebook column: %s",
                    inference->gradebook_column);
        print_line(&line);
    }
    putchar('\n');
    fflush(stdout);
}

/* Grading. */

struct class_summary {
    bool json;
    struct table table;
    struct table changes; /* a row for each score that was changed */
    size_t verdicts[VERDICT_COUNT];
    enum status status;
};

static void show_plan(void *context, const struct class_inference *inference)
{
    const struct class_summary *summary = context;
    if (!summary->json)
        print_inference(inference);
}

static void show_record(void *context, const struct submission_record *record)
{
    struct class_summary *summary = context;
    summary_add(&summary->table, record);
    summary->verdicts[record->verdict]++;
    if (verdict_to_exit_status(record->verdict) > summary->status)
        summary->status = verdict_to_exit_status(record->verdict);
    if (score_is_changed(record)) {
        CLEANUP(message_release) struct message note = {};
        score_explain(record, &note);
        CLEANUP(pointer_free) char *text = message_translate(&note);
        table_add_cell(&summary->changes, STYLE_PLAIN, "%s", record->name);
        table_add_cell(&summary->changes, STYLE_DIM, "%s", text);
    }
}

static void print_report_paths(const struct class_request *request)
{
    const char *const names[] = {"index.html", "grades.csv",
                                 request->also.gradebook ? GRADEBOOK_NAME : nullptr, nullptr};
    CLEANUP(text_release) struct text paths = {};
    for (const char *const *name = names; *name; name++) {
        CLEANUP(pointer_free) char *path = path_join(request->out, *name);
        text_printf(&paths, "%s%s", paths.length ? ", " : "", path);
    }
    terminal_print(stdout, STYLE_PLAIN, "class.reports", "Reports: %s", paths.data);
    putchar('\n');
}

static void print_summary(const struct class_summary *summary, const struct class_totals *totals)
{
    table_write(&summary->table, stdout, "");
    putchar('\n');
    if (summary->changes.count) {
        table_write(&summary->changes, stdout, "");
        putchar('\n');
    }
    terminal_print(stdout, STYLE_PLAIN, "class.students",
                   "%zu {student|students}:", totals->students);
    for (enum verdict verdict = VERDICT_AC; verdict <= VERDICT_JE; verdict++)
        if (summary->verdicts[verdict])
            terminal_printf(stdout, verdict_get_style(verdict), " %zu %s ",
                            summary->verdicts[verdict], verdict_get_name(verdict));
    if (totals->kept)
        terminal_print(stdout, STYLE_PLAIN, "class.totals-kept",
                       "(%zu judged now, %zu reused, %zu kept)", totals->judged, totals->reused,
                       totals->kept);
    else
        terminal_print(stdout, STYLE_PLAIN, "class.totals", "(%zu judged now, %zu reused)",
                       totals->judged, totals->reused);
    putchar('\n');
}

[[nodiscard]] static bool print_results(const char *directory, struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, "results.json");
    FILE *file = fopen(path, "rbe");
    char block[BUFSIZ];
    for (size_t count; file && (count = fread(block, 1, sizeof block, file));)
        fwrite(block, 1, count, stdout);
    bool ok = (file && !ferror(file)) || fail_on_file(error, FILE_READ, path);
    if (file)
        fclose(file);
    return ok;
}

enum status run_class(struct grader *grader, const struct testset *tests,
                      struct class_request request, bool json)
{
    struct class_summary summary = {.json = json};
    summary_init(&summary.table);
    table_init(&summary.changes, "ll", nullptr);
    request.show_plan = show_plan;
    request.show_record = show_record;
    request.context = &summary;
    struct error error;
    struct class_totals totals;
    bool ok = grade_class(grader, tests, &request, &totals, &error);
    if (ok && json) {
        ok = print_results(request.out, &error);
    } else if (ok) {
        print_summary(&summary, &totals);
        print_report_paths(&request);
    }
    table_release(&summary.table);
    table_release(&summary.changes);
    return ok ? summary.status : report_error(&error);
}

/* The dry run. */

static void print_student(const struct student_preview *row)
{
    const struct student *student = row->student;
    const char *match = match_kind_to_string(student->matched_by);
    struct message line = message_from_text(student->name);
    if (student->id)
        message_add(&line, "dry-run.id", " (%s)", student->id);
    if (match && string_equals(match, "id"))
        message_add(&line, "dry-run.by-id", ", matched by id");
    else if (match && string_equals(match, "name"))
        message_add(&line, "dry-run.by-name", ", matched by name");
    else if (match)
        message_add(&line, "dry-run.by-part", ", matched by a part of the name");
    if (student->late)
        message_add(&line, "dry-run.late", ", late");
    if (row->entry)
        message_add(&line, "dry-run.entry", ": runs %s (%s)", row->entry, row->language);
    else
        message_add(&line, "dry-run.no-program", ": %p", NESTED(&row->reason));
    print_line(&line);
    for (size_t i = 0; i < row->paths.count; i++) {
        message_add_text(&line, "    ");
        message_add_text(&line, row->paths.items[i]);
        print_line(&line);
    }
}

enum status dry_run_class(const struct grader *grader, const struct class_request *request,
                          bool json)
{
    struct error error;
    CLEANUP(class_preview_release) struct class_preview preview = {};
    if (!class_preview_init(&preview, grader, request, &error))
        return report_error(&error);
    if (json) {
        json_print(stdout, class_preview_to_json(&preview));
        return STATUS_OK;
    }
    print_inference(&preview.run.inference);
    size_t program_count = 0;
    for (size_t i = 0; i < preview.count; i++) {
        print_student(&preview.students[i]);
        program_count += preview.students[i].entry != nullptr;
    }
    putchar('\n');
    terminal_print(stdout, STYLE_PLAIN, "dry-run.totals",
                   "%zu {student|students}, %zu with a program. Nothing was graded or written.",
                   preview.count, program_count);
    putchar('\n');
    return STATUS_OK;
}
