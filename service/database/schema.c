#include "service/database/schema.h"

#include "common/database/migration.h"
#include "common/database/sqlite.h"
#include "service/database/postgres.h"

/* Times are milliseconds since 1970. */
static const char *const version_1[] = {
    /* `expires_at` is 0 for a token, and a time for a browser's session. */
    "CREATE TABLE tokens (hash TEXT PRIMARY KEY, role TEXT NOT NULL, name TEXT NOT NULL,"
    " created_at BIGINT NOT NULL, expires_at BIGINT NOT NULL)",
    "CREATE INDEX tokens_by_owner ON tokens (role, name, expires_at)",

    /* One student's attempts, and what staff granted them. Submitting locks this row, so that
     * attempts are counted one at a time. `adjustment` is NULL, 'score' or 'change'. */
    "CREATE TABLE terms (assignment TEXT NOT NULL, student TEXT NOT NULL,"
    " attempts_used BIGINT NOT NULL DEFAULT 0,"
    " due_at BIGINT NOT NULL DEFAULT 0, extra_attempts BIGINT NOT NULL DEFAULT 0,"
    " adjustment TEXT, points DOUBLE PRECISION NOT NULL DEFAULT 0, reason TEXT,"
    " bytes_used BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (assignment, student))",

    /* `verdict` is NULL until the first result. `staff` names whoever submitted for the student.
     * `problem` is the problem's revision for the result, and `fault` is why the last job was
     * aborted. */
    "CREATE TABLE submissions (id {serial}, assignment TEXT NOT NULL, student TEXT NOT NULL,"
    " submitted_at BIGINT NOT NULL, staff TEXT, idempotency_key TEXT, language TEXT NOT NULL,"
    " verdict TEXT, score DOUBLE PRECISION NOT NULL DEFAULT 0,"
    " max_score DOUBLE PRECISION NOT NULL DEFAULT 0, finished_at BIGINT NOT NULL DEFAULT 0,"
    " problem TEXT, fault TEXT)",
    "CREATE INDEX submissions_by_student ON submissions (assignment, student, submitted_at, id)",
    "CREATE INDEX submissions_by_score ON submissions (assignment, student, score, id)"
    " WHERE verdict <> 'JE'",
    "CREATE UNIQUE INDEX submissions_by_key ON submissions (assignment, student, idempotency_key)"
    " WHERE idempotency_key IS NOT NULL",
    "CREATE INDEX submissions_by_finish ON submissions (finished_at)",
    "CREATE INDEX submissions_with_faults ON submissions (id) WHERE fault IS NOT NULL",

    "CREATE TABLE files (submission BIGINT NOT NULL REFERENCES submissions,"
    " number BIGINT NOT NULL, name TEXT NOT NULL, size BIGINT NOT NULL, content {bytes} NOT NULL,"
    " PRIMARY KEY (submission, number))",

    /* `record` is the JSON of the whole record, with nothing redacted. */
    "CREATE TABLE results (submission BIGINT PRIMARY KEY REFERENCES submissions,"
    " record TEXT NOT NULL)",

    /* Only unfinished work. `lease_until` is 0 while a job waits. */
    "CREATE TABLE jobs (id {serial}, submission BIGINT NOT NULL UNIQUE, assignment TEXT NOT NULL,"
    " student TEXT NOT NULL, language TEXT NOT NULL, rank BIGINT NOT NULL,"
    " attempt BIGINT NOT NULL DEFAULT 0, failures BIGINT NOT NULL DEFAULT 0,"
    " lease_until BIGINT NOT NULL DEFAULT 0, worker TEXT)",
    "CREATE INDEX jobs_waiting ON jobs (rank, id) WHERE lease_until = 0",
    "CREATE INDEX jobs_running ON jobs (lease_until) WHERE lease_until > 0",
    "CREATE INDEX jobs_by_student ON jobs (student, rank)",

    "CREATE TABLE workers (name TEXT PRIMARY KEY, version TEXT NOT NULL, slots BIGINT NOT NULL,"
    " languages TEXT NOT NULL, fault TEXT, alive_until BIGINT NOT NULL)",
    nullptr,
};

static const struct schema schema = {
    .migrations = (const char *const *const[]){version_1, nullptr},
    .get_version =
        (const char *const[]){"{lock_schema}",
                              "CREATE TABLE IF NOT EXISTS schema_version (version BIGINT)",
                              "SELECT max(version) FROM schema_version", nullptr},
    .set_version = "INSERT INTO schema_version SELECT",
};

struct database *schema_connect(const char *location, struct error *error)
{
    return database_create(
        database_is_postgres(location) ? &postgres_engine : &sqlite_shared_engine, location, error);
}

struct database *schema_open(const char *location, struct error *error)
{
    struct database *database = schema_connect(location, error);
    if (!database || database_migrate(database, &schema, error))
        return database;
    database_destroy(database);
    return nullptr;
}
