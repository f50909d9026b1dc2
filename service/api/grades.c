/* An assignment's class-wide routes: the live page's data, grades.csv and the gradebook. Each is
 * written by class/ from one record at a time. */
#include <stdlib.h>

#include "class/gradebook/gradebook.h"
#include "class/gradebook/grades_csv.h"
#include "class/report/class_page.h"
#include "class/warning_log.h"
#include "common/os/clock.h"
#include "common/text/escape.h"
#include "judge/grade/record_json.h"
#include "service/api/handlers.h"
#include "service/api/view.h"

/* The minimum interval between two reads of the class for one waiting request. A read is slow and
 * every submission wakes the request, so each open page would otherwise occupy a thread. */
constexpr int CLASS_PAUSE_SECONDS = 2;

struct graded_student {
    const struct roster_entry *entry; /* nullptr in a course without a roster */
    const struct grade_status *status;
    const struct stored_submission *latest; /* may be nullptr */
    const struct submission_record *record;
    const char *link; /* to the submission, among the service's pages */
};

typedef void student_visitor(void *context, const struct api_call *, const struct graded_student *);

/* A student whose submissions are all queued or failed gets JE, which no gradebook exports as 0. */
[[nodiscard]] static bool visit_student(struct api_call *call, const char *id,
                                        student_visitor *visit, void *context, struct error *error)
{
    CLEANUP(grade_status_release) struct grade_status status = {};
    CLEANUP(submission_list_release) struct submission_list latest = {};
    CLEANUP(result_view_release) struct result_view view = {};
    struct student_key key = {call->assignment->name, id};
    if (!grade_status_init(&status, call->database, call->assignment, id, error) ||
        !submissions_list_page(call->database, key, 0, 1, &latest, error))
        return false;
    const struct stored_submission *last = latest.count ? latest.items : nullptr;
    const struct stored_submission *shown = status.counted ? status.counted : last;
    if (!result_view_init(&view, call, &status, shown, error))
        return false;
    const struct roster_entry *entry = course_find_student(call->course, id);
    struct submission_record record = view.shown;
    record.name = entry ? entry->name : (char *)id;
    record.student_id = (char *)id;
    char link[48] = "";
    if (shown)
        snprintf(link, sizeof link, "#/submissions/%ld", (long)shown->id);
    visit(context, call, &(struct graded_student){entry, &status, last, &record, link});
    return true;
}

/* Visits the roster in order or, without a roster, every student who has submitted. */
[[nodiscard]] static bool visit_class(struct api_call *call, student_visitor *visit, void *context,
                                      struct error *error)
{
    const struct course *course = call->course;
    CLEANUP(rows_release) struct rows submitters = {};
    if (!course->has_roster &&
        !assignment_list_students(call->database, call->assignment->name, &submitters, error))
        return false;
    for (size_t i = 0; i < course->roster.count + submitters.count; i++) {
        const char *id = course->has_roster ? course_get_student_id(&course->roster.entries[i])
                                            : rows_get_text(&submitters, i, "student");
        if (course_has_student(course, id) && !visit_student(call, id, visit, context, error))
            return false;
    }
    return true;
}

static bool respond_with_csv(struct api_call *call, const char *kind, const struct text *csv)
{
    CLEANUP(pointer_free) char *name = string_printf("%s-%s.csv", call->assignment->name, kind);
    respond_csv(call->response, name, csv);
    return true;
}

struct grades_table {
    const struct submission_record *empty; /* its groups are the columns */
    const char *url;
    struct text *csv;
};

/* A result from before a change to the problem may have other groups than the columns. */
static void add_grades_row(void *context, const struct api_call *,
                           const struct graded_student *student)
{
    struct grades_table *table = context;
    struct submission_record record = *student->record;
    record.group_count = table->empty->group_count;
    record.groups = ALLOCATE(struct group_record, record.group_count);
    for (size_t i = 0; i < record.group_count; i++)
        for (size_t j = 0; j < student->record->group_count; j++)
            if (string_equals(student->record->groups[j].name, table->empty->groups[i].name))
                record.groups[i] = student->record->groups[j];
    CLEANUP(pointer_free) char *page = string_printf("%s/%s", table->url, student->link);
    grades_add_row(table->csv, &record, *student->link ? page : "");
    free(record.groups);
}

bool get_grades(struct api_call *call, struct error *error)
{
    CLEANUP(submission_record_release) struct submission_record empty = {};
    CLEANUP(pointer_free) char *url = call_get_url(call);
    CLEANUP(text_release) struct text csv = {};
    if (!description_copy_empty_record(&call->assignment->description, &empty, error))
        return false;
    grades_add_header(&csv, empty.groups, empty.group_count);
    struct grades_table table = {&empty, url, &csv};
    return visit_class(call, add_grades_row, &table, error) &&
           respond_with_csv(call, "grades", &csv);
}

static void fill_gradebook_cell(void *book, const struct api_call *call,
                                const struct graded_student *student)
{
    gradebook_set(book, (size_t)(student->entry - call->course->roster.entries), student->record);
}

bool get_gradebook(struct api_call *call, struct error *error)
{
    const struct assignment *assignment = call->assignment;
    CLEANUP(warning_log_release) struct warning_log log = {};
    warning_log_init(&log);
    CLEANUP(gradebook_release) struct gradebook book = {};
    CLEANUP(text_release) struct text csv = {};
    if (!call_check_roster(call, error) ||
        !gradebook_init(&book, &call->course->roster, request_get_query(call->request, "column"),
                        assignment->name, assignment->description.max_score, error) ||
        !visit_class(call, fill_gradebook_cell, &book, error) ||
        !gradebook_write(&book, &csv, error))
        return false;
    if (request_get_query(call->request, "warnings"))
        return call_respond(call, 200, json_pack("{s:O}", "warnings", log.warnings));
    return respond_with_csv(call, "gradebook", &csv);
}

struct live_class {
    struct class_page page;
    struct text data;
    json_t *progress; /* by student id: the grade status and the latest submission */
};

static void live_class_release(struct live_class *class)
{
    class_page_release(&class->page);
    text_release(&class->data);
    json_decref(class->progress);
}

static void add_class_row(void *context, const struct api_call *call,
                          const struct graded_student *student)
{
    struct live_class *class = context;
    const struct grade_status *status = student->status;
    CLEANUP(json_decrefp) json_t *record = submission_record_to_json(student->record);
    class_page_add(&class->page, &class->data, student->record, record, student->link);
    json_object_set_new(
        class->progress, student->record->student_id,
        json_pack("{s:o, s:o?}", "standing", view_render_status(call, status), "latest",
                  student->latest ? view_render_summary(call, status, student->latest) : nullptr));
}

bool get_class(struct api_call *call, struct error *error)
{
    call_watch(call, TOPIC_GRADES);
    CLEANUP(live_class_release) struct live_class class = {.progress = json_object()};
    class_page_start(&class.page, &class.data, &call->assignment->description.problem);
    if (!visit_class(call, add_class_row, &class, error))
        return false;
    call->request->wait.not_before = clock_get_seconds() + CLASS_PAUSE_SECONDS;

    CLEANUP(text_release) struct text progress = {};
    text_add_json(&progress, json_incref(class.progress));
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, class.data.data);
    hash_add_string(&hash, progress.data);
    struct digest version = hash_finish(&hash);
    const char *client_version = request_get_query(call->request, "version");
    if (client_version && string_equals(client_version, version.hex) && call_can_wait(call))
        return true;
    CLEANUP(json_decrefp)
    json_t *extra = json_pack("{s:s, s:O}", "version", version.hex, "progress", class.progress);
    class_page_end(&class.page, &class.data, extra);
    respond_bytes(call->response, 200, "application/json", class.data.data, class.data.length);
    return true;
}
