#include "class/preview.h"

#include "common/cleanup.h"
#include "common/i18n/message_json.h"
#include "judge/grade/record_json.h"

static void set_program(struct student_preview *row, const struct grader *grader,
                        const struct sources *sources)
{
    struct selection selection = grader_select(grader, sources);
    if (selection.outcome == SELECTED_PROGRAM) {
        row->language = selection.language->name;
        row->entry = string_copy(sources->items[selection.entry].name);
    } else {
        row->handed_in = selection.outcome == SELECTED_SEVERAL_PROGRAMS
                             ? SUBMISSION_SEVERAL_PROGRAMS
                             : SUBMISSION_NO_SOURCE;
        row->reason = error_to_message(&selection.error);
    }
}

[[nodiscard]] static bool add_student(struct class_preview *preview, const struct student *student,
                                      struct error *error)
{
    CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
    if (!student_load(student, &preview->run.plan.files, &loaded, error))
        return false;
    struct student_preview *row = &preview->students[preview->count++];
    *row = (struct student_preview){.student = student, .handed_in = loaded.kind};
    const struct upload *upload = student->upload;
    for (size_t i = 0; upload && i < upload->file_count; i++)
        if (upload->files[i].file->kind != KIND_DIRECTORY)
            strings_add(&row->paths, upload->files[i].file->path);
    if (loaded.kind == SUBMISSION_PROGRAM)
        set_program(row, preview->run.grader, &loaded.sources);
    else
        row->reason = message_take(&loaded.reason);
    return true;
}

bool class_preview_init(struct class_preview *preview, const struct grader *grader,
                        const struct class_request *request, struct error *error)
{
    *preview = (struct class_preview){.run = {.request = request, .grader = grader}};
    struct class_run *run = &preview->run;
    warning_log_init(&run->log);
    /* With --update, an adjustment may name a student who is only in the history. */
    if (!class_run_read(run, nullptr, error) ||
        (!request->update && !class_run_match_adjustments(run, error)))
        return false;
    preview->students = ALLOCATE(struct student_preview, run->plan.students.count);
    for (size_t i = 0; i < run->plan.students.count; i++)
        if (!add_student(preview, &run->plan.students.items[i], error))
            return false;
    return true;
}

void class_preview_release(struct class_preview *preview)
{
    for (size_t i = 0; i < preview->count; i++) {
        strings_release(&preview->students[i].paths);
        free(preview->students[i].entry);
        message_release(&preview->students[i].reason);
    }
    free(preview->students);
    class_run_release(&preview->run);
}

static json_t *student_preview_to_json(const struct student_preview *row)
{
    const struct student *student = row->student;
    json_t *files = json_array();
    for (size_t i = 0; i < row->paths.count; i++)
        json_array_append_new(files, json_from_string(row->paths.items[i]));
    json_t *object = json_pack(
        "{s:o, s:o*, s:s*, s:b, s:s*, s:o, s:s*, s:o*}", "name", json_from_string(student->name),
        "student_id", student->id ? json_from_string(student->id) : nullptr, "matched_by",
        match_kind_to_string(student->matched_by), "late", student->late, "attempt",
        student->upload ? student->upload->attempt : nullptr, "files", files, "language",
        row->language, "entry", row->entry ? json_from_string(row->entry) : nullptr);
    if (!row->entry)
        message_to_json(object, "message", &row->reason);
    json_object_set_new(object, "handed_in", json_string(submission_kind_names[row->handed_in]));
    return object;
}

json_t *class_preview_to_json(const struct class_preview *preview)
{
    json_t *object = json_pack("{s:i}", "format", RESULTS_FORMAT), *students = json_array();
    json_object_update_new(object, class_inference_to_json(&preview->run.inference));
    for (size_t i = 0; i < preview->count; i++)
        json_array_append_new(students, student_preview_to_json(&preview->students[i]));
    json_object_set_new(object, "students", students);
    json_object_set(object, "warnings", preview->run.log.warnings);
    return object;
}
