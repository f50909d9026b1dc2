/* Makes each student's final record, and writes it to the history and to every report. */
#include "class/class_run.h"

#include <sys/stat.h>

#include "class/report/class_report.h"
#include "class/report/student_files.h"
#include "class/store/update.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/text/name_list.h"
#include "judge/grade/score_changes.h"
#include "judge/problem/test_directory.h"
#include "judge/report/labels.h"

static bool is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

[[nodiscard]] static bool add_sources(struct class_run *run, struct error *error)
{
    CLEANUP(strings_release) struct strings directories = {};
    CLEANUP(name_list_release) struct name_list missing = {};
    source_directories_assign_names(&run->plan.students, &directories);
    for (size_t i = 0; i < directories.count; i++) {
        const struct student *student = &run->plan.students.items[i];
        CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
        bool is_kept = class_run_keeps_result(run, student);
        if (is_kept ? !history_get_sources(&run->history, student->previous, &loaded.sources, error)
                    : !student_load(student, &run->plan.files, &loaded, error))
            return false;
        if ((is_kept ? student->previous->handed_in : loaded.kind) != SUBMISSION_PROGRAM)
            continue;
        if (loaded.sources.count == 0)
            name_list_add(&missing, student->name);
        if (!source_directory_add(&run->output, directories.items[i], &loaded.sources, error))
            return false;
    }
    if (missing.count)
        report_warning("sources-missing", "class.sources-missing",
                       "sources/ lacks %zu {student|students} whose files this directory does not "
                       "have: %s",
                       missing.count, name_list_get_text(&missing));
    return true;
}

static struct class_report_options get_report_options(const struct class_run *run)
{
    return (struct class_report_options){.junit = run->request->also.junit,
                                         .gradescope = run->request->also.gradescope,
                                         .warnings = run->log.warnings};
}

/* `build` may share the output directory. */
static bool is_report_name(const char *name)
{
    return !is_test_file_name(name);
}

bool prepare_output(struct class_run *run, struct error *error)
{
    const struct class_request *request = run->request;
    CLEANUP(pointer_free) char *gradebook = path_join(request->out, GRADEBOOK_NAME);
    if (request->roster && is_same_file(request->roster, gradebook))
        return fail_at(error, gradebook, 0, "class.roster-is-gradebook",
                       "this run may replace it; copy it elsewhere to use it as the roster");
    CLEANUP(strings_release) struct strings labels = {};
    for (size_t i = 0; i < run->plan.students.count; i++) {
        const struct student *student = &run->plan.students.items[i];
        struct submission_record record = {.name = student->name, .student_id = student->id};
        strings_add_owned(&labels, format_student_label(&record));
    }
    return managed_directory_init(&run->output, request->out, is_report_name,
                                  output_directory_advice, error) &&
           class_report_check(&run->output, &labels, get_report_options(run), error) &&
           (!request->also.gradebook ||
            managed_directory_check(&run->output, GRADEBOOK_NAME, error)) &&
           (!request->also.sources || add_sources(run, error));
}

/* Fills `record` and `loaded`. */
[[nodiscard]] static bool load_record(struct class_run *run, size_t index,
                                      struct loaded_upload *loaded,
                                      struct submission_record *record, struct error *error)
{
    const struct student *student = &run->plan.students.items[index];
    if (class_run_keeps_result(run, student))
        return history_get_record(&run->history, student->previous, record, error);
    if (!student_load(student, &run->plan.files, loaded, error))
        return false;
    if (loaded->kind != SUBMISSION_PROGRAM) {
        grader_reject(run->grader, student->name, loaded->kind, "", record);
        message_release(&record->message);
        record->message = message_take(&loaded->reason);
    } else if (!store_get(&run->store, &run->keys[index], record, error)) {
        return false;
    }
    record->matched_by = string_copy(match_kind_to_string(student->matched_by));
    record->late = student->late;
    return true;
}

/* A kept record keeps its penalty and its adjustment, unless this run gives new ones. */
static void finish_record(const struct class_run *run, const struct student *student,
                          struct submission_record *record)
{
    free(record->name);
    free(record->student_id);
    record->name = string_copy(student->name);
    record->student_id = string_copy(student->id);
    if (run->request->has_late_penalty)
        score_set_late_penalty(record, run->request->late_penalty);
    const struct adjustment *adjustment = adjustments_find(&run->adjustments, student->entry);
    if (adjustment)
        score_set_adjustment(record, adjustment);
}

static void warn_of_record(const struct class_run *run, const struct student *student,
                           const struct submission_record *record)
{
    if (record->verdict == VERDICT_JE)
        report_warning("judge-error", "class.judge-error",
                       "%s: judge error, which the next run retries: %p", record->name,
                       NESTED(&record->message));
    if (student->previous && record->source_hash &&
        history_has_newer_source(student->previous, record->source_hash))
        report_warning("older-work", "class.older-work",
                       "the grade of %s is for older work than this directory has seen; if the "
                       "later work counts, grade its download again with --update",
                       record->name);
    if (record->kind == SUBMISSION_SEVERAL_PROGRAMS && student->upload &&
        student->upload->file_count > run->plan.files.count / 2 &&
        student->upload->layout == LAYOUT_FILES && !student->id)
        report_warning("one-large-folder", "class.one-large-folder",
                       "'%s' holds most of the files and is taken for one student; if it holds "
                       "the class, give it to --class, or give a --roster or --layout files",
                       student->upload->label);
}

[[nodiscard]] static bool update_history(struct class_run *run, const struct student *student,
                                         const struct submission_record *record,
                                         const struct sources *sources, struct error *error)
{
    const struct previous_result *previous = student->previous;
    if (class_run_keeps_result(run, student))
        return history_put(&run->history, previous, record, error);
    if (student_has_only_previous_work(student) && previous->handed_in != SUBMISSION_MISSING)
        return true; /* The row stays for a later --update. */
    if (previous && !history_remove(&run->history, previous, error))
        return false;
    if (!student->upload && !record->adjustment.reason)
        return true;
    /* A student who only has an adjustment belongs to no download. */
    struct previous_result origin = {
        .upload = student->upload ? *student->upload : (struct upload){.layout = LAYOUT_FILES},
        .download = student->upload ? run->download.hex : nullptr,
        .tests_hash = run->problem.tests_hash.hex,
        .source_hashes = previous ? previous->source_hashes : "",
    };
    return history_add(&run->history, origin, record, sources, error);
}

/* `students` is sorted by name, so equal names are adjacent. */
static bool has_namesake(const struct students *students, size_t index)
{
    const struct student *student = &students->items[index];
    return (index > 0 && string_equals(student[-1].name, student->name)) ||
           (index + 1 < students->count && string_equals(student[1].name, student->name));
}

static void show_record(const struct class_run *run, size_t index,
                        const struct submission_record *record)
{
    CLEANUP(pointer_free) char *label = format_student_label(record);
    struct submission_record shown = *record;
    if (has_namesake(&run->plan.students, index))
        shown.name = label;
    run->request->show_record(run->request->context, &shown);
}

[[nodiscard]] static bool write_student(struct class_run *run, struct class_report *report,
                                        size_t index, struct error *error)
{
    const struct student *student = &run->plan.students.items[index];
    CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
    CLEANUP(submission_record_release) struct submission_record record = {};
    if (!load_record(run, index, &loaded, &record, error))
        return false;
    finish_record(run, student, &record);
    warn_of_record(run, student, &record);
    gradebook_set(&run->gradebook, student->entry, &record);
    show_record(run, index, &record);
    return update_history(run, student, &record, &loaded.sources, error) &&
           class_report_add(report, &record, error);
}

[[nodiscard]] static bool write_students(struct class_run *run, struct class_report *report,
                                         struct error *error)
{
    struct history *history = &run->history;
    if (!history_begin(history, error))
        return false;
    for (size_t i = 0; i < history->count; i++)
        if (history->items[i].superseded && !history_remove(history, &history->items[i], error))
            return false;
    for (size_t i = 0; i < run->plan.students.count; i++)
        if (!write_student(run, report, i, error))
            return false;
    return true;
}

[[nodiscard]] static bool add_gradebook(struct class_run *run, struct error *error)
{
    CLEANUP(text_release) struct text bytes = {};
    return gradebook_write(&run->gradebook, &bytes, error) &&
           managed_directory_add(&run->output, GRADEBOOK_NAME, &bytes, error);
}

bool write_results(struct class_run *run, struct error *error)
{
    grader_describe(run->grader, run->tests, &run->problem);
    CLEANUP(json_decrefp) json_t *inferred = class_inference_to_json(&run->inference);
    struct class_report_options options = get_report_options(run);
    options.inferred = inferred;
    struct class_report *report = class_report_create(&run->output, &run->problem, options, error);
    bool ok = report && write_students(run, report, error) &&
              (!run->request->also.gradebook || add_gradebook(run, error)) &&
              store_end(&run->store, true, error) &&
              class_report_commit(report, run->totals.reused, error);
    class_report_destroy(report);
    return ok;
}
