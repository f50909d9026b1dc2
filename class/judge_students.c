/* Judges the programs of a class that the store does not have yet. */
#include "class/class_run.h"

#include <stdlib.h>

#include "class/store/result_key.h"
#include "common/cleanup.h"
#include "common/memory.h"

/* A student whose program is identical to that of student `original`. */
struct duplicate {
    size_t student;
    size_t original;
};

struct judge_queue {
    struct class_run *run;
    struct grader *grader;
    struct digest shared;
    size_t *students; /* the indexes of those to judge next */
    size_t count;
    struct string_map originals; /* from a program key to its first student's index */
    struct duplicate *duplicates;
    size_t duplicate_count;
};

[[nodiscard]] static bool queue_program(struct judge_queue *queue, size_t index,
                                        const struct sources *sources, struct error *error)
{
    struct class_run *run = queue->run;
    struct digest program = compute_program_key(queue->grader, &queue->shared, sources);
    run->keys[index] =
        compute_result_key(&program, run->plan.students.items[index].upload->label, sources);
    bool reusable;
    if (!store_can_reuse(&run->store, &run->keys[index], &reusable, error))
        return false;
    size_t original = *string_map_insert(&queue->originals, program.hex, index);
    if (reusable) {
        run->totals.reused++;
        return true;
    }
    run->totals.judged++;
    if (original != index)
        queue->duplicates[queue->duplicate_count++] = (struct duplicate){index, original};
    else
        queue->students[queue->count++] = index;
    return true;
}

[[nodiscard]] static bool queue_if_needed(struct judge_queue *queue, size_t index,
                                          struct error *error)
{
    struct class_run *run = queue->run;
    const struct student *student = &run->plan.students.items[index];
    if (class_run_keeps_result(run, student)) {
        run->totals.kept++;
        return true;
    }
    CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
    return student_load(student, &run->plan.files, &loaded, error) &&
           (loaded.kind != SUBMISSION_PROGRAM ||
            queue_program(queue, index, &loaded.sources, error));
}

[[nodiscard]] static bool load_queued_submission(void *context, size_t position,
                                                 struct submission *submission, struct error *error)
{
    const struct judge_queue *queue = context;
    const struct class_plan *plan = &queue->run->plan;
    const struct upload *upload = plan->students.items[queue->students[position]].upload;
    struct loaded_upload loaded;
    bool ok = upload_load(upload, &plan->files, &loaded, error);
    *submission =
        (struct submission){.name = string_copy(upload->label), .sources = loaded.sources};
    message_release(&loaded.reason);
    return ok;
}

[[nodiscard]] static bool store_queued_record(void *context, size_t position,
                                              struct submission_record *record, struct error *error)
{
    const struct judge_queue *queue = context;
    struct class_run *run = queue->run;
    bool ok = store_put(&run->store, &run->keys[queue->students[position]], record, error);
    submission_record_release(record);
    return ok;
}

[[nodiscard]] static bool judge_queued(struct judge_queue *queue, struct error *error)
{
    bool ok = queue->count == 0 ||
              grade_many(queue->grader, queue->run->tests,
                         &(struct grading){queue->count, queue, load_queued_submission,
                                           store_queued_record},
                         error);
    queue->count = 0;
    return ok;
}

/* Whether `record` has output of a compiler or a runtime, which may contain a file name. */
static bool record_may_name_files(const struct submission_record *record)
{
    for (size_t i = 0; i < record->test_count; i++) {
        const struct evidence *evidence = record->tests[i].evidence;
        if (evidence && evidence->errors && *evidence->errors)
            return true;
    }
    return !message_is_empty(&record->message);
}

/* Copies the original's record. Queues the duplicate instead if that record is not reusable, or
 * could reveal the name of the original's file. */
[[nodiscard]] static bool copy_result(struct judge_queue *queue, struct duplicate duplicate,
                                      struct error *error)
{
    struct class_run *run = queue->run;
    const struct digest *original_key = &run->keys[duplicate.original];
    bool reusable;
    CLEANUP(submission_record_release) struct submission_record record = {};
    const struct upload *upload = run->plan.students.items[duplicate.student].upload;
    CLEANUP(loaded_upload_release) struct loaded_upload loaded = {};
    if (!store_can_reuse(&run->store, original_key, &reusable, error) ||
        !store_get(&run->store, original_key, &record, error) ||
        !upload_load(upload, &run->plan.files, &loaded, error))
        return false;
    const struct sources *sources = &loaded.sources;
    bool renamed =
        sources->count == 1 && record.entry && !string_equals(record.entry, sources->items[0].name);
    if (!record.entry || !reusable || (renamed && record_may_name_files(&record))) {
        queue->students[queue->count++] = duplicate.student;
        return true;
    }
    struct submission_record copy = record;
    copy.name = upload->label;
    copy.entry = renamed ? sources->items[0].name : record.entry;
    return store_put(&run->store, &run->keys[duplicate.student], &copy, error);
}

static void judge_queue_release(struct judge_queue *queue)
{
    free(queue->students);
    free(queue->duplicates);
    string_map_release(&queue->originals);
}

bool judge_students(struct class_run *run, struct grader *grader, struct error *error)
{
    size_t count = run->totals.students = run->plan.students.count;
    run->keys = ALLOCATE(struct digest, count);
    CLEANUP(judge_queue_release)
    struct judge_queue queue = {.run = run,
                                .grader = grader,
                                .shared = compute_class_key(grader, run->tests),
                                .students = ALLOCATE(size_t, count),
                                .duplicates = ALLOCATE(struct duplicate, count)};
    for (size_t i = 0; i < count; i++)
        if (!queue_if_needed(&queue, i, error))
            return false;
    if (!judge_queued(&queue, error))
        return false;
    for (size_t i = 0; i < queue.duplicate_count; i++)
        if (!copy_result(&queue, queue.duplicates[i], error))
            return false;
    return judge_queued(&queue, error);
}
