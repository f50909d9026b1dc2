#include "class/class_run.h"

#include <stdlib.h>

#include "class/intake/extensions.h"
#include "class/store/update.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/i18n/message_json.h"

[[nodiscard]] static bool prepare_gradebook(struct class_run *run, struct error *error)
{
    const struct problem *problem = run->grader->problem;
    double max_score = 0;
    for (size_t i = 0; i < problem->plan.group_count; i++)
        max_score += (double)problem->plan.groups[i].points;
    return gradebook_init(&run->gradebook, &run->roster, run->request->column, problem->name,
                          max_score, error) ||
           error_to_false(error_add_position(error, run->request->roster, 0));
}

/* Rejects one student's own archive, for which --update would store a student named "main". */
[[nodiscard]] static bool check_is_class(const struct class_run *run, struct error *error)
{
    for (size_t i = 0; i < run->plan.students.count; i++)
        if (run->plan.students.items[i].matched_by != MATCH_NONE)
            return true;
    CLEANUP(pointer_free) char *name = path_copy_basename(run->request->submissions);
    if (name_is_archive(name))
        name[name_get_stem_length(name)] = '\0';
    struct match match = match_text(&run->roster, name);
    return match.kind == MATCH_NONE ||
           fail_at(
               error, run->request->submissions, 0, "class.one-student",
               "it is named after %s, but nothing in it is named after a student; if it is that "
               "student's work, put it into a directory, and give the directory to --class",
               run->roster.entries[match.entry].name);
}

bool class_run_check_not_empty(const struct class_run *run, struct error *error)
{
    return run->plan.students.count > 0 ||
           fail_at(error, run->request->submissions, 0, "class.empty", "it holds no submissions");
}

bool class_run_read(struct class_run *run, const char *spool_directory, struct error *error)
{
    const struct class_request *request = run->request;
    struct plan_request plan_request = {
        .path = request->submissions,
        .layout = request->layout,
        .languages = &run->grader->machine.languages,
        .spool_directory = spool_directory,
        .excluded = {request->out, request->roster, request->adjust},
    };
    if ((request->roster &&
         !roster_load(&run->roster, request->roster, request->roster_columns, error)) ||
        (request->adjust && !adjustments_load(&run->adjustments, request->adjust, error)) ||
        (request->also.gradebook && !prepare_gradebook(run, error)) ||
        !class_plan_init(&run->plan, &plan_request, &run->roster, error) ||
        !(request->update ? check_is_class(run, error) : class_run_check_not_empty(run, error)))
        return false;
    if (request->late_penalty > 0 && run->plan.uploads.layout != LAYOUT_CANVAS &&
        !run->roster.has_late_status)
        report_warning("lateness-unknown", "class.lateness-unknown",
                       "nothing in this download is marked as late, which only Canvas's names "
                       "and Moodle's worksheet in English do; use --adjust for late work");
    run->inference = (struct class_inference){
        .layout = run->plan.uploads.layout,
        .layout_reason = &run->plan.uploads.reason,
        .gradebook_column =
            request->also.gradebook ? gradebook_get_heading(&run->gradebook) : nullptr,
    };
    if (run->roster.csv.count)
        roster_columns_describe(&run->roster.columns, &run->inference.roster_columns);
    return true;
}

bool class_run_match_adjustments(struct class_run *run, struct error *error)
{
    for (size_t i = 0; i < run->plan.students.count; i++) {
        struct student *student = &run->plan.students.items[i];
        if (student->entry == ROSTER_NOT_FOUND)
            student->entry = roster_add(&run->roster, student->name, student->id);
    }
    return adjustments_match(&run->adjustments, &run->roster, error);
}

bool class_run_keeps_result(const struct class_run *run, const struct student *student)
{
    return run->request->update && student_has_only_previous_work(student);
}

json_t *class_inference_to_json(const struct class_inference *inference)
{
    json_t *object = json_pack("{s:s}", "layout", class_layout_names[inference->layout]);
    message_to_json(object, "layout_reason", inference->layout_reason);
    if (inference->roster_columns.length)
        json_object_set_new(object, "roster_columns",
                            json_from_string(inference->roster_columns.data));
    if (inference->gradebook_column)
        json_object_set_new(object, "gradebook_column",
                            json_from_string(inference->gradebook_column));
    return object;
}

void class_run_release(struct class_run *run)
{
    free(run->keys);
    problem_record_release(&run->problem);
    managed_directory_release(&run->output);
    history_release(&run->history);
    store_release(&run->store);
    text_release(&run->inference.roster_columns);
    class_plan_release(&run->plan);
    gradebook_release(&run->gradebook);
    adjustments_release(&run->adjustments);
    roster_release(&run->roster);
    warning_log_release(&run->log);
}
