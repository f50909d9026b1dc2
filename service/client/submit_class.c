#include "service/client/submit_class.h"

#include <stdlib.h>

#include "common/i18n/translate.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/progress.h"

[[nodiscard]] static bool fetch_roster(struct client *client, struct roster *roster,
                                       struct error *error)
{
    CLEANUP(reply_release) struct reply students = {}, file = {};
    struct client_request get_students = {.path = "/students"}, get_file = {.path = "/roster.csv"};
    return client_call_with_retry(client, &get_students, &students, error) &&
           client_call_with_retry(client, &get_file, &file, error) &&
           roster_parse(roster, "the course's roster", text_get_string(&file.body),
                        file.body.length, nullptr,
                        json_string_value(json_object_get(students.json, "roster_columns")), error);
}

static struct digest hash_sources(const struct sources *sources)
{
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < sources->count; i++) {
        hash_add_string(&hash, sources->items[i].name);
        hash_add(&hash, text_get_string(&sources->items[i].bytes), sources->items[i].bytes.length);
    }
    return hash_finish(&hash);
}

/* `id` stays 0 if there is nothing to submit. */
[[nodiscard]] static bool send_student(struct client *client, const char *assignment,
                                       const struct class_plan *plan, const struct student *student,
                                       int64_t *id, struct error *error)
{
    if (!roster_is_entry(student->entry))
        return true; /* the plan has warned of it */
    CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
    if (!student_load(student, &plan->files, &loaded, error))
        return false;
    if (loaded.kind != SUBMISSION_PROGRAM) {
        report_warning("not-submitted", "service.not-submitted", "%s is left out: %p",
                       student->name, NESTED(&loaded.reason));
        return true;
    }
    struct digest key = hash_sources(&loaded.sources);
    const char *student_id = student->id && *student->id ? student->id : student->name;
    if (student->late)
        report_warning("late-work", "service.marked-late",
                       "the work of %s is marked as late, but what staff submit counts as "
                       "on time; adjust the score if need be",
                       student->name);
    struct submission_request request = {assignment, &loaded.sources, student_id, key.hex};
    return submit_send(client, &request, id, error);
}

[[nodiscard]] static bool collect_results(struct client *client, const struct students *students,
                                          const int64_t ids[], struct class_results *results,
                                          struct error *error)
{
    struct progress progress;
    progress_start(&progress, translate("progress.grading", "grading"), students->count);
    results->items = ALLOCATE(struct job_result, students->count);
    bool ok = true;
    for (size_t i = 0; ok && i < students->count; i++) {
        progress_advance(&progress, 1);
        if (!ids[i])
            continue;
        struct job_result *result = &results->items[results->count++];
        ok = submit_wait(client, ids[i], result, error);
        free(result->submission.name);
        result->submission.name = string_copy(students->items[i].name);
        result->submission.student_id = string_copy(students->items[i].id);
    }
    progress_finish(&progress);
    return ok;
}

bool submit_class(struct client *client, const char *assignment, const struct plan_request *request,
                  struct class_results *results, struct error *error)
{
    *results = (struct class_results){};
    CLEANUP(roster_release) struct roster roster = {};
    CLEANUP(class_plan_release) struct class_plan plan = {};
    if (!fetch_roster(client, &roster, error) || !class_plan_init(&plan, request, &roster, error))
        return false;
    CLEANUP(pointer_free) int64_t *ids = ALLOCATE(int64_t, plan.students.count);
    for (size_t i = 0; i < plan.students.count; i++) {
        const struct student *student = &plan.students.items[i];
        if (student->upload && !send_student(client, assignment, &plan, student, &ids[i], error))
            return false;
        results->skipped_count += student->upload && !ids[i];
    }
    return collect_results(client, &plan.students, ids, results, error) &&
           (results->count > 0 || fail_at(error, request->path, 0, "service.no-programs",
                                          "it holds no program of any student on the roster"));
}

void class_results_release(struct class_results *results)
{
    for (size_t i = 0; i < results->count; i++)
        job_result_release(&results->items[i]);
    free(results->items);
    *results = (struct class_results){};
}
