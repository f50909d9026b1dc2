#include "class/class.h"

#include "class/class_run.h"
#include "class/report/student_files.h"
#include "class/store/history.h"
#include "class/store/update.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/fs/within_directory.h"
#include "common/text/name_list.h"
#include "judge/problem/unexpected_files.h"

/* Without the previous results, --update would give 0 to every student who is not in the input. */
[[nodiscard]] static bool check_history_present(const struct class_run *run, struct error *error)
{
    CLEANUP(pointer_free) char *grades = path_join(run->request->out, "grades.csv");
    return !run->request->update || run->history.count > 0 || !path_is_file(grades) ||
           fail(error, ERROR_INPUT, "class.history-missing",
                "--update cannot keep the grades of %s, since results.sqlite and results.json hold "
                "no results; restore one of them, or grade the whole class without --update",
                grades);
}

/* An unreadable results.json is an error only with --update. */
[[nodiscard]] static bool load_history(struct class_run *run, struct error *error)
{
    if (!history_load(&run->history, &run->store, error))
        return false;
    if (history_import(&run->history, run->request->out, error))
        return check_history_present(run, error);
    if (run->request->update || error->code != ERROR_INPUT)
        return false;
    CLEANUP(message_release) struct message reason = error_to_message(error);
    report_warning_message("earlier-results-unreadable", &reason);
    return true;
}

[[nodiscard]] static bool merge_with_history(struct class_run *run, struct error *error)
{
    struct students *students = &run->plan.students;
    if (!class_files_compute_digest(&run->plan.files, &run->download, error))
        return false;
    history_link(&run->history, students, &run->roster, &run->download);
    if (!run->request->update) {
        warn_of_dropped_results(&run->history, students);
        return true;
    }
    CLEANUP(submission_record_release) struct submission_record empty_record = {};
    grader_reject(run->grader, "", SUBMISSION_MISSING, "", &empty_record);
    CLEANUP(pointer_free) char *groups = describe_groups(&empty_record);
    return keep_previous_results(&run->history, students, run->request->roster != nullptr, groups,
                                 run->tests->digest.hex, error) &&
           class_run_check_not_empty(run, error);
}

/* Warns if the previous run had --adjust or --late-penalty and this one omits it. */
static void warn_of_omitted_options(const struct class_run *run)
{
    bool had_late_penalty = false;
    for (size_t i = 0; i < run->history.count; i++)
        had_late_penalty |= run->history.items[i].listed && run->history.items[i].has_late_penalty;
    CLEANUP(name_list_release) struct name_list unadjusted = {}, unpenalised = {};
    for (size_t i = 0; i < run->plan.students.count; i++) {
        const struct student *student = &run->plan.students.items[i];
        if (class_run_keeps_result(run, student))
            continue;
        if (student->previous && student->previous->listed && student->previous->has_adjustment &&
            !adjustments_find(&run->adjustments, student->entry))
            name_list_add(&unadjusted, student->name);
        if (student->late && had_late_penalty && !run->request->has_late_penalty)
            name_list_add(&unpenalised, student->name);
    }
    if (unadjusted.count)
        report_warning("adjustment-lapsed", "class.adjustment-lapsed",
                       "%zu earlier {adjustment is|adjustments are} not given again with "
                       "--adjust, and no longer {counts|count}: %s",
                       unadjusted.count, name_list_get_text(&unadjusted));
    if (unpenalised.count)
        report_warning("penalty-lapsed", "class.penalty-lapsed",
                       "the last run had a --late-penalty and this one has none, so %zu late "
                       "{student loses|students lose} nothing: %s",
                       unpenalised.count, name_list_get_text(&unpenalised));
}

/* A run removes the copies in OUT/sources that it does not write again, so they cannot be its
 * input. */
[[nodiscard]] static bool check_input_location(const struct class_request *request,
                                               struct error *error)
{
    CLEANUP(pointer_free) char *sources = path_join(request->out, SOURCES_DIRECTORY);
    CLEANUP(pointer_free) char *real_sources = realpath(sources, nullptr);
    CLEANUP(pointer_free) char *real_input = realpath(request->submissions, nullptr);
    return !real_sources || !real_input || !path_is_within(real_input, real_sources) ||
           fail(error, ERROR_INPUT, "class.input-in-sources",
                "%s is where a run writes its copies of the sources, so --class cannot be in it; "
                "choose another --out",
                sources);
}

bool grade_class(struct grader *grader, const struct testset *tests,
                 const struct class_request *request, struct class_totals *totals,
                 struct error *error)
{
    CLEANUP(class_run_release)
    struct class_run run = {.request = request, .grader = grader, .tests = tests};
    *totals = (struct class_totals){};
    if (!check_input_location(request, error) || !store_init(&run.store, request->out, error))
        return false;
    languages_hide(&grader->machine.languages, request->submissions);
    languages_hide(&grader->machine.languages, request->out);
    warning_log_init(&run.log);
    unexpected_files_warn(grader->problem);
    if (problem_seed_is_public(grader->problem))
        report_warning("public-seed", "class.public-seed",
                       "this problem's seed is public, so students can build its tests unless "
                       "you give a secret --seed; 'tilejudge new' makes a problem with its own");
    if (!class_run_read(&run, request->out, error) || !load_history(&run, error) ||
        !merge_with_history(&run, error) || !class_run_match_adjustments(&run, error) ||
        !prepare_output(&run, error))
        return false;
    warn_of_omitted_options(&run);
    request->show_plan(request->context, &run.inference);
    bool ok = judge_students(&run, grader, error) && write_results(&run, error);
    *totals = run.totals;
    return ok;
}
