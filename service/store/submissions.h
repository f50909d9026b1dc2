/* Stored submissions, their files and their results. Access control is up to the caller. */
#pragma once

#include "judge/grade/record.h"
#include "judge/language/source/sources.h"
#include "service/store/student_assignment.h"

struct new_submission {
    struct student_key key;
    int64_t submitted_at;
    const char *staff;           /* who submits for the student, or nullptr */
    const char *idempotency_key; /* may be nullptr */
    const char *language;        /* that a worker needs; "" if the files' names do not tell */
    const struct sources *sources;
};

/* These two are for use inside one transaction, after student_assignment_lock. */

/* Sets `id` to the submission with the same idempotency key, or to 0. */
[[nodiscard]] bool submissions_find_key(struct database *database,
                                        const struct new_submission *submission, int64_t *id,
                                        struct error *error);
[[nodiscard]] bool submissions_add(struct database *database,
                                   const struct new_submission *submission, int64_t *id,
                                   struct error *error);

enum submission_state { SUBMISSION_QUEUED, SUBMISSION_RUNNING, SUBMISSION_DONE };
extern const char *const submission_state_names[];

/* The strings belong to the list that holds it. */
struct stored_submission {
    int64_t id;
    struct student_key key;
    int64_t submitted_at;
    const char *staff;
    enum submission_state state; /* not done during a regrade, although it has a result */
    enum verdict verdict;        /* VERDICT_NOT_JUDGED until the first result */
    double score;                /* as graded, before any penalty */
    double max_score;
    int64_t finished_at;
    const char *problem; /* the digest that gave the result, or nullptr */
    const char *fault;   /* why its last job was aborted, or nullptr */
    int64_t job;         /* these three apply unless it is done */
    int64_t rank;
    const char *language;
};

static inline bool submission_has_result(const struct stored_submission *submission)
{
    return submission->verdict != VERDICT_JE && submission->verdict != VERDICT_NOT_JUDGED;
}

struct submission_list {
    struct stored_submission *items;
    size_t count;
    struct rows rows;
};

/* A list of one, or of none. */
[[nodiscard]] bool submissions_get(struct database *database, int64_t id,
                                   struct submission_list *list, struct error *error);
/* Lists up to `limit` submissions, newest first, that precede the id `before` unless it is 0. */
[[nodiscard]] bool submissions_list_page(struct database *database, struct student_key key,
                                         int64_t before, int64_t limit,
                                         struct submission_list *list, struct error *error);
/* The newest submission that has a result, if any. */
[[nodiscard]] bool submissions_get_last_graded(struct database *database, struct student_key key,
                                               struct submission_list *list, struct error *error);
/* The candidates for the best score after penalties: the best one on time, if any, followed by the
 * late ones that scored at least as much. */
[[nodiscard]] bool submissions_list_best(struct database *database, struct student_key key,
                                         int64_t due_at, struct submission_list *list,
                                         struct error *error);
/* The newest `limit` submissions whose last job was aborted. */
[[nodiscard]] bool submissions_list_faulted(struct database *database, int64_t limit,
                                            struct submission_list *list, struct error *error);
void submission_list_release(struct submission_list *list);

/* One `id` column: the submissions that finished after `time` on the database's clock. */
[[nodiscard]] bool submissions_list_finished(struct database *database, int64_t time,
                                             struct rows *rows, struct error *error);

/* Rows of number, name and size; with `contents`, of content too. */
[[nodiscard]] bool submission_list_files(struct database *database, int64_t id, bool contents,
                                         struct rows *rows, struct error *error);
/* No row, or one with the content. */
[[nodiscard]] bool submission_get_file(struct database *database, int64_t id, int64_t number,
                                       struct rows *rows, struct error *error);
/* Loads the unredacted record of a submission that has a result. */
[[nodiscard]] bool submission_get_result(struct database *database, int64_t id,
                                         struct submission_record *record, struct error *error);
