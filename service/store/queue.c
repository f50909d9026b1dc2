#include "service/store/queue.h"

#include "common/cleanup.h"

bool queue_count_pending(struct database *database, const char *student, int64_t *count,
                         struct error *error)
{
    const char *sql = "SELECT count(*) FROM jobs WHERE student = $1 AND rank < $2";
    return database_query_integer(database, SQL(sql, sql_text(student), sql_integer(REGRADE_RANK)),
                                  count, error);
}

bool queue_add(struct database *database, int64_t submission, int64_t waiting, struct error *error)
{
    return database_run(database,
                        SQL("INSERT INTO jobs (submission, assignment, student, language, rank)"
                            " SELECT id, assignment, student, language, submitted_at + $2"
                            " FROM submissions WHERE id = $1",
                            sql_integer(submission), sql_integer(waiting * RANK_PENALTY_MS)),
                        error);
}

bool queue_regrade(struct database *database, const char *assignment, const char *student,
                   int64_t *count, struct error *error)
{
    /* Incrementing `attempt` revokes a running job's lease, since its worker has the old
     * problem. */
    CLEANUP(rows_release) struct rows rows = {};
    bool ok = database_query(
        database,
        SQL("INSERT INTO jobs (submission, assignment, student, language, rank)"
            " SELECT id, assignment, student, language, $3 FROM submissions"
            " WHERE assignment = $1 AND ($2 IS NULL OR student = $2) ORDER BY id DESC"
            " ON CONFLICT (submission) DO UPDATE"
            " SET attempt = jobs.attempt + 1, failures = 0, lease_until = 0 RETURNING id",
            sql_text(assignment), sql_text(student), sql_integer(REGRADE_RANK)),
        &rows, error);
    *count = (int64_t)rows.count;
    return ok;
}

bool queue_claim(struct database *database, const struct claim *claim, struct rows *job,
                 struct error *error)
{
    return database_query(
        database,
        SQL("UPDATE jobs SET attempt = attempt + 1, lease_until = {now} + $1, worker = $2"
            " WHERE id = (SELECT id FROM jobs j WHERE lease_until = 0"
            "  AND (language = '' OR {find}($3, ',' || language || ',') > 0)"
            "  AND {find}($4, ',' || assignment || ',') > 0"
            "  AND (failures = 0 OR worker <> $2 OR NOT EXISTS (SELECT 1 FROM workers"
            "   WHERE name <> $2 AND alive_until > {now} AND fault IS NULL AND languages <> ','"
            "   AND (j.language = '' OR {find}(languages, ',' || j.language || ',') > 0)))"
            "  ORDER BY rank, id LIMIT 1 {skip_locked})"
            " RETURNING id, attempt, submission, assignment, student",
            sql_integer(claim->lease_ms), sql_text(claim->worker), sql_text(claim->languages),
            sql_text(claim->assignments)),
        job, error);
}

/* An expired lease can be renewed or finished until another worker claims the job, so a server
 * outage wastes no work. Renewing it undoes the failure that the expiry counted. */
bool queue_renew(struct database *database, struct lease lease, int64_t lease_ms,
                 int64_t *submission, struct error *error)
{
    return database_query_integer(
        database,
        SQL("UPDATE jobs SET lease_until = {now} + $3,"
            " failures = failures - CASE lease_until WHEN 0 THEN 1 ELSE 0 END"
            " WHERE id = $1 AND attempt = $2 RETURNING submission",
            sql_integer(lease.job), sql_integer(lease.attempt), sql_integer(lease_ms)),
        submission, error);
}

[[nodiscard]] static bool store_outcome(struct database *database, int64_t submission,
                                        const struct job_outcome *outcome, struct error *error)
{
    return database_run(database,
                        SQL("INSERT INTO results (submission, record) VALUES ($1, $2)"
                            " ON CONFLICT (submission) DO UPDATE SET record = excluded.record",
                            sql_integer(submission), sql_text(outcome->record)),
                        error) &&
           database_run(database,
                        SQL("UPDATE submissions SET verdict = $2, score = $3, max_score = $4,"
                            " problem = $5, fault = NULL, finished_at = {now} WHERE id = $1",
                            sql_integer(submission), sql_text(outcome->verdict),
                            sql_real(outcome->score), sql_real(outcome->max_score),
                            sql_text(outcome->problem)),
                        error);
}

bool queue_finish(struct database *database, struct lease lease, const struct job_outcome *outcome,
                  int64_t *submission, struct error *error)
{
    if (!database_begin(database, error))
        return false;
    bool ok = database_query_integer(
                  database,
                  SQL("DELETE FROM jobs WHERE id = $1 AND attempt = $2 RETURNING submission",
                      sql_integer(lease.job), sql_integer(lease.attempt)),
                  submission, error) &&
              (!*submission || store_outcome(database, *submission, outcome, error));
    return database_end(database, ok, error);
}

/* Deletes those of `jobs` (columns: submission, failures) that have reached MAX_FAILURES. A regrade
 * keeps its previous result; any other submission becomes JE, and its attempt is refunded. */
[[nodiscard]] static bool abort_failed_jobs(struct database *database, const struct rows *jobs,
                                            const char *fault, struct error *error)
{
    for (size_t i = 0; i < jobs->count; i++) {
        struct value submission = *rows_get_value(jobs, i, "submission");
        if (rows_get_integer(jobs, i, "failures") < MAX_FAILURES)
            continue;
        if (!database_run(database, SQL("DELETE FROM jobs WHERE submission = $1", submission),
                          error) ||
            !database_run(database,
                          SQL("UPDATE terms SET attempts_used = attempts_used - 1"
                              " WHERE (assignment, student) = (SELECT assignment, student"
                              "  FROM submissions WHERE id = $1 AND verdict IS NULL"
                              "  AND staff IS NULL)",
                              submission),
                          error) ||
            !database_run(database,
                          SQL("UPDATE submissions SET verdict = coalesce(verdict, 'JE'),"
                              " fault = $2, finished_at = {now} WHERE id = $1",
                              submission, sql_text(fault)),
                          error))
            return false;
    }
    return true;
}

bool queue_release_job(struct database *database, struct lease lease, const char *fault,
                       const char *language, int64_t *submission, struct error *error)
{
    if (!database_begin(database, error))
        return false;
    CLEANUP(rows_release) struct rows jobs = {};
    bool ok = database_query(database,
                             SQL("UPDATE jobs SET attempt = attempt + 1, lease_until = 0,"
                                 " failures = failures + $3, language = coalesce($4, language)"
                                 " WHERE id = $1 AND attempt = $2 RETURNING submission, failures",
                                 sql_integer(lease.job), sql_integer(lease.attempt),
                                 sql_integer(fault != nullptr), sql_text(language)),
                             &jobs, error) &&
              (!fault || abort_failed_jobs(database, &jobs, fault, error));
    *submission = jobs.count ? rows_get_integer(&jobs, 0, "submission") : 0;
    return database_end(database, ok, error);
}

bool queue_expire(struct database *database, size_t *count, struct error *error)
{
    *count = 0;
    int64_t has_expired;
    const char *probe = "SELECT 1 FROM jobs WHERE lease_until > 0 AND lease_until < {now} LIMIT 1";
    if (!database_query_integer(database, PLAIN_SQL(probe), &has_expired, error))
        return false;
    if (!has_expired)
        return true;
    if (!database_begin(database, error))
        return false;
    CLEANUP(rows_release) struct rows jobs = {};
    bool ok = database_query(database,
                             PLAIN_SQL("UPDATE jobs SET lease_until = 0, failures = failures + 1"
                                       " WHERE id IN (SELECT id FROM jobs WHERE lease_until > 0"
                                       "  AND lease_until < {now} {skip_locked})"
                                       " RETURNING submission, failures"),
                             &jobs, error) &&
              abort_failed_jobs(database, &jobs, "its worker stopped answering", error);
    *count = jobs.count;
    return database_end(database, ok, error);
}

bool queue_get_position(struct database *database, int64_t job, int64_t rank, int64_t *position,
                        struct error *error)
{
    const char *sql =
        "SELECT count(*) + 1 FROM jobs WHERE lease_until = 0 AND (rank, id) < ($1, $2)";
    return database_query_integer(database, SQL(sql, sql_integer(rank), sql_integer(job)), position,
                                  error);
}

bool queue_summarize(struct database *database, struct rows *rows, struct error *error)
{
    return database_query(
        database,
        SQL("SELECT assignment, language,"
            " count(*) FILTER (WHERE lease_until = 0 AND rank < $1) AS waiting,"
            " count(*) FILTER (WHERE lease_until = 0 AND rank >= $1) AS regrades,"
            " count(*) FILTER (WHERE lease_until > 0) AS running"
            " FROM jobs GROUP BY assignment, language ORDER BY assignment, language",
            sql_integer(REGRADE_RANK)),
        rows, error);
}
