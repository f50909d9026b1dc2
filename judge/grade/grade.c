#include "judge/grade/grade.h"

#include <pthread.h>
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/progress.h"
#include "judge/grade/diagnosis/diagnose.h"
#include "judge/grade/score.h"

struct active_submission {
    size_t index;
    struct submission_record record;   /* `tests` is parallel to the test set until finished */
    struct test_observation *observed; /* parallel to `record.tests` */
    struct built_submission built;
    unsigned layers;
    size_t next_test;
    size_t finished_count;
    size_t *last_needed; /* by group: later test indices are skipped */
};

/* Each slot has a thread that builds a submission and runs its tests. When no submission is left to
 * start, a thread steals single tests from the others, so that one slow program does not leave
 * cores idle. */
struct grading_queue {
    struct grader *grader;
    const struct testset *tests;
    const struct grading *grading;
    struct progress progress;
    struct error *error;

    pthread_mutex_t lock; /* guards what follows and all submissions; not held during runs */
    pthread_cond_t built;
    size_t next_submission;
    int compiling_count;
    struct active_submission **open; /* by slot: its submission, while tests remain */
    bool failed;
};

static void deliver(struct grading_queue *queue, struct active_submission *active)
{
    const struct grading *grading = queue->grading;
    if (queue->failed)
        submission_record_release(&active->record);
    else
        queue->failed =
            !grading->deliver(grading->context, active->index, &active->record, queue->error);
    free(active->observed);
    free(active->last_needed);
    free(active);
}

bool submission_compile(struct grader *grader, int slot, const struct submission *submission,
                        struct built_submission *built, struct submission_record *record)
{
    if (message_is_empty(&submission->refusal))
        return grader_compile(grader, slot, submission->name, &submission->sources, built, record);
    grader_reject(grader, submission->name, SUBMISSION_REFUSED, "", record);
    message_append(&record->message, &submission->refusal);
    return false;
}

static void start_submission(struct grading_queue *queue, int slot)
{
    const struct grading *grading = queue->grading;
    size_t index = queue->next_submission++;
    CLEANUP(submission_release) struct submission submission = {};
    if (!grading->fetch(grading->context, index, &submission, queue->error)) {
        queue->failed = true;
        return;
    }
    struct active_submission *active = ALLOCATE(struct active_submission, 1);
    struct submission_record *record = &active->record;
    active->index = index;

    queue->compiling_count++;
    pthread_mutex_unlock(&queue->lock);
    bool compiled = submission_compile(queue->grader, slot, &submission, &active->built, record);
    pthread_mutex_lock(&queue->lock);
    queue->compiling_count--;
    pthread_cond_broadcast(&queue->built);

    progress_advance(&queue->progress, compiled ? 1 : 1 + queue->tests->count);
    if (!compiled) {
        deliver(queue, active);
        return;
    }
    record->tests = ALLOCATE(struct test_record, queue->tests->count);
    active->observed = ALLOCATE(struct test_observation, queue->tests->count);
    active->last_needed = ALLOCATE(size_t, record->group_count);
    for (size_t i = 0; i < record->group_count; i++)
        active->last_needed[i] = SIZE_MAX;
    queue->open[slot] = active;
}

static bool is_needed(const struct grading_queue *queue, const struct active_submission *active,
                      size_t index)
{
    return !queue->failed && index <= active->last_needed[queue->tests->tests[index].group];
}

static void finish_submission(struct grading_queue *queue, int slot,
                              struct active_submission *active)
{
    /* A test after a group's first failure may already have started. It is dropped, so that the
     * record does not depend on the number of slots. */
    struct submission_record *record = &active->record;
    for (size_t i = 0; i < queue->tests->count; i++) {
        if (is_needed(queue, active, i)) {
            active->observed[record->test_count] = active->observed[i];
            record->tests[record->test_count++] = record->tests[i];
        } else {
            test_record_release(&record->tests[i]);
        }
    }
    for (enum sandbox_layer layer = 0; layer < LAYER_COUNT; layer++)
        if (active->layers & 1u << layer)
            strings_add(&record->layers, sandbox_get_layer_name(layer));
    score_submission(record, &queue->grader->problem->plan);
    /* No other thread uses this submission now, and a diagnosis may run the program again. */
    pthread_mutex_unlock(&queue->lock);
    diagnose_submission(queue->grader, slot, &active->built, queue->tests, active->observed,
                        record);
    pthread_mutex_lock(&queue->lock);
    built_submission_release(&active->built);
    deliver(queue, active);
}

static void run_test(struct grading_queue *queue, int slot, struct active_submission *active,
                     size_t index)
{
    struct grader *grader = queue->grader;
    const struct test *test = &queue->tests->tests[index];
    struct test_record *record = &active->record.tests[index];
    pthread_mutex_unlock(&queue->lock);
    struct test_outcome outcome =
        grader_observe_test(grader, slot, &active->built, test, record, &active->observed[index]);
    pthread_mutex_lock(&queue->lock);

    active->layers |= outcome.layers;
    if (record->verdict == VERDICT_AC)
        record->score = 1;
    else if (outcome.near_miss)
        record->score = grader->problem->plan.groups[test->group].partial_credit;
    if (grader->options.stop_early && record->score <= 0 && is_needed(queue, active, index))
        active->last_needed[test->group] = index;
}

static void run_next_test(struct grading_queue *queue, int slot, int owner)
{
    struct active_submission *active = queue->open[owner];
    size_t index = active->next_test++;
    if (active->next_test == queue->tests->count)
        queue->open[owner] = nullptr;
    if (is_needed(queue, active, index))
        run_test(queue, slot, active, index);
    progress_advance(&queue->progress, 1);
    if (++active->finished_count == queue->tests->count)
        finish_submission(queue, slot, active);
}

/* Returns a slot whose submission has tests left to start, or -1. */
static int find_busy_slot(const struct grading_queue *queue)
{
    for (int owner = 0; owner < queue->grader->machine.slot_count; owner++)
        if (queue->open[owner])
            return owner;
    return -1;
}

static bool run_slot(void *context, size_t, int slot)
{
    struct grading_queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    for (;;) {
        int owner = find_busy_slot(queue);
        if (queue->open[slot])
            run_next_test(queue, slot, slot);
        else if (!queue->failed && queue->next_submission < queue->grading->count)
            start_submission(queue, slot);
        else if (owner >= 0)
            run_next_test(queue, slot, owner);
        else if (queue->compiling_count > 0)
            pthread_cond_wait(&queue->built, &queue->lock);
        else
            break;
    }
    pthread_mutex_unlock(&queue->lock);
    return true;
}

bool grade_many(struct grader *grader, const struct testset *tests, const struct grading *grading,
                struct error *error)
{
    int slots = grader->machine.slot_count;
    struct grading_queue queue = {
        .grader = grader,
        .tests = tests,
        .grading = grading,
        .error = error,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .built = PTHREAD_COND_INITIALIZER,
        .open = ALLOCATE(struct active_submission *, slots),
    };
    progress_start(&queue.progress, translate("progress.grading", "grading"),
                   grading->count * (1 + tests->count));
    (void)parallel_for(slots, (size_t)slots, run_slot, &queue);
    progress_finish(&queue.progress);
    free(queue.open);
    return !queue.failed;
}

struct submission_arrays {
    const struct submission *submissions;
    struct submission_record *records;
};

[[nodiscard]] static bool fetch_copy(void *context, size_t index, struct submission *copy,
                                     struct error *)
{
    const struct submission *submission =
        &((struct submission_arrays *)context)->submissions[index];
    copy->name = string_copy(submission->name);
    copy->refusal = message_copy(&submission->refusal);
    sources_copy(&copy->sources, &submission->sources);
    return true;
}

[[nodiscard]] static bool store_record(void *context, size_t index,
                                       struct submission_record *record, struct error *)
{
    ((struct submission_arrays *)context)->records[index] = *record;
    return true;
}

bool grade_all(struct grader *grader, const struct testset *tests,
               const struct submission submissions[], size_t count,
               struct submission_record records[], struct error *error)
{
    struct submission_arrays submission_arrays = {submissions, records};
    return grade_many(grader, tests,
                      &(struct grading){count, &submission_arrays, fetch_copy, store_record},
                      error);
}

bool submission_load(struct submission *submission, const struct grader *grader, const char *path,
                     struct error *error)
{
    *submission = (struct submission){.name = string_copy(path)};
    if (sources_load(&submission->sources, &grader->machine.languages, path, error))
        return true;
    if (error->code == ERROR_STUDENT)
        submission->refusal = error_to_message(error);
    return error->code == ERROR_STUDENT;
}

void submission_release(struct submission *submission)
{
    free(submission->name);
    message_release(&submission->refusal);
    sources_release(&submission->sources);
    *submission = (struct submission){};
}

enum status verdict_to_exit_status(enum verdict verdict)
{
    if (verdict == VERDICT_JE || verdict == VERDICT_NOT_JUDGED)
        return STATUS_JUDGE_ERROR;
    return verdict == VERDICT_AC ? STATUS_OK : STATUS_REJECTED;
}

bool verdict_meets_expectation(enum verdict verdict, enum expectation expected)
{
    switch (expected) {
    case EXPECT_ACCEPTED:
        return verdict == VERDICT_AC;
    case EXPECT_WRONG_ANSWER:
        return verdict == VERDICT_WA || verdict == VERDICT_OLE;
    case EXPECT_TIME_LIMIT:
        return verdict == VERDICT_TLE;
    case EXPECT_RUN_TIME_ERROR:
        return verdict == VERDICT_RE || verdict == VERDICT_MLE || verdict == VERDICT_RF;
    }
    return false;
}
