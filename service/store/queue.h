/* The job queue, in the table `jobs`. A claim leases the job with the lowest rank and increments
 * `attempt`, the fencing token for renewing, finishing and releasing. An expired lease counts as a
 * failure and requeues the job; after MAX_FAILURES the submission is JE. The transaction that
 * stores a result deletes its job. */
#pragma once

#include "common/database/database.h"

constexpr int MAX_FAILURES = 3;
constexpr int RANK_PENALTY_MS = 60000;

/* Regrades rank behind every submission. */
constexpr int64_t REGRADE_RANK = INT64_C(1) << 62;

struct lease {
    int64_t job;
    int64_t attempt;
};

/* Counts the student's unfinished jobs, excluding regrades. */
[[nodiscard]] bool queue_count_pending(struct database *database, const char *student,
                                       int64_t *count, struct error *error);
/* Queues a new submission, at its time plus RANK_PENALTY_MS for each of its student's `waiting`
 * jobs. For use inside the transaction that stores it. */
[[nodiscard]] bool queue_add(struct database *database, int64_t submission, int64_t waiting,
                             struct error *error);
/* Queues the assignment's submissions again, or with `student` that student's, and restarts those
 * that are running. Their results stay until new ones replace them. */
[[nodiscard]] bool queue_regrade(struct database *database, const char *assignment,
                                 const char *student, int64_t *count, struct error *error);

/* Lists are written ",a,b,". */
struct claim {
    const char *worker;
    const char *languages;
    const char *assignments;
    int64_t lease_ms;
};

/* Fills `job` with no row, or one with id, attempt, submission, assignment and student. A worker
 * cannot reclaim a job that it just failed while another worker could run it, or one broken machine
 * would turn the whole queue into JE. */
[[nodiscard]] bool queue_claim(struct database *database, const struct claim *claim,
                               struct rows *job, struct error *error);

/* The next three set `submission` to the job's, or to 0 if `lease` is no longer current. */

[[nodiscard]] bool queue_renew(struct database *database, struct lease lease, int64_t lease_ms,
                               int64_t *submission, struct error *error);

struct job_outcome {
    const char *verdict;
    double score;
    double max_score;
    const char *problem; /* its digest */
    const char *record;  /* JSON */
};

[[nodiscard]] bool queue_finish(struct database *database, struct lease lease,
                                const struct job_outcome *outcome, int64_t *submission,
                                struct error *error);
/* Requeues the job. A non-null `fault` counts as a failure. A non-null `language` restricts the job
 * to workers that have it. */
[[nodiscard]] bool queue_release_job(struct database *database, struct lease lease,
                                     const char *fault, const char *language, int64_t *submission,
                                     struct error *error);

/* Requeues the jobs whose lease has expired, and counts them. */
[[nodiscard]] bool queue_expire(struct database *database, size_t *count, struct error *error);

/* `position` is 1-based, among the waiting jobs. */
[[nodiscard]] bool queue_get_position(struct database *database, int64_t job, int64_t rank,
                                      int64_t *position, struct error *error);
/* Rows of assignment, language, waiting, regrades and running. */
[[nodiscard]] bool queue_summarize(struct database *database, struct rows *rows,
                                   struct error *error);
