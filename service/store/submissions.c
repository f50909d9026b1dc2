#include "service/store/submissions.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "judge/grade/record_json.h"

const char *const submission_state_names[] = {"queued", "running", "done", nullptr};

bool submissions_find_key(struct database *database, const struct new_submission *submission,
                          int64_t *id, struct error *error)
{
    *id = 0;
    return !submission->idempotency_key ||
           database_query_integer(database,
                                  SQL("SELECT id FROM submissions WHERE assignment = $1"
                                      " AND student = $2 AND idempotency_key = $3",
                                      SQL_KEY(submission->key),
                                      sql_text(submission->idempotency_key)),
                                  id, error);
}

bool submissions_add(struct database *database, const struct new_submission *submission,
                     int64_t *id, struct error *error)
{
    bool ok = database_query_integer(
        database,
        SQL("INSERT INTO submissions (assignment, student, submitted_at, staff, idempotency_key,"
            " language) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id",
            SQL_KEY(submission->key), sql_integer(submission->submitted_at),
            sql_text(submission->staff), sql_text(submission->idempotency_key),
            sql_text(submission->language)),
        id, error);
    for (size_t i = 0; ok && i < submission->sources->count; i++) {
        const struct source *source = &submission->sources->items[i];
        ok = database_run(database,
                          SQL("INSERT INTO files (submission, number, name, size, content)"
                              " VALUES ($1, $2, $3, $4, $5)",
                              sql_integer(*id), sql_integer((int64_t)i + 1), sql_text(source->name),
                              sql_integer((int64_t)source->bytes.length),
                              sql_bytes(source->bytes.data, source->bytes.length)),
                          error);
    }
    return ok;
}

#define SELECT_SUBMISSIONS                                                                  \
    "SELECT s.id, s.assignment, s.student, submitted_at, staff, verdict, score, max_score," \
    " finished_at, problem, fault, j.id AS job, rank, j.language, lease_until"              \
    " FROM submissions s LEFT JOIN jobs j ON j.submission = s.id "

static struct stored_submission read_submission(const struct rows *rows, size_t row)
{
    int64_t job = rows_get_integer(rows, row, "job");
    bool leased = rows_get_integer(rows, row, "lease_until") > 0;
    return (struct stored_submission){
        .id = rows_get_integer(rows, row, "id"),
        .key = {rows_get_text(rows, row, "assignment"), rows_get_text(rows, row, "student")},
        .submitted_at = rows_get_integer(rows, row, "submitted_at"),
        .staff = rows_get_text(rows, row, "staff"),
        .state = !job     ? SUBMISSION_DONE
                 : leased ? SUBMISSION_RUNNING
                          : SUBMISSION_QUEUED,
        .verdict = verdict_from_name(rows_get_text(rows, row, "verdict")),
        .score = rows_get_real(rows, row, "score"),
        .max_score = rows_get_real(rows, row, "max_score"),
        .finished_at = rows_get_integer(rows, row, "finished_at"),
        .problem = rows_get_text(rows, row, "problem"),
        .fault = rows_get_text(rows, row, "fault"),
        .job = job,
        .rank = rows_get_integer(rows, row, "rank"),
        .language = rows_get_text(rows, row, "language"),
    };
}

[[nodiscard]] static bool load_list(struct database *database, struct sql sql,
                                    struct submission_list *list, struct error *error)
{
    *list = (struct submission_list){};
    if (!database_query(database, sql, &list->rows, error))
        return false;
    list->count = list->rows.count;
    list->items = ALLOCATE(struct stored_submission, list->count);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = read_submission(&list->rows, i);
    return true;
}

bool submissions_get(struct database *database, int64_t id, struct submission_list *list,
                     struct error *error)
{
    return load_list(database, SQL(SELECT_SUBMISSIONS "WHERE s.id = $1", sql_integer(id)), list,
                     error);
}

#define SELECT_BY_STUDENT SELECT_SUBMISSIONS "WHERE s.assignment = $1 AND s.student = $2 "
#define NEWEST_FIRST " ORDER BY submitted_at DESC, s.id DESC "

bool submissions_list_page(struct database *database, struct student_key key, int64_t before,
                           int64_t limit, struct submission_list *list, struct error *error)
{
    const char *sql = SELECT_BY_STUDENT NEWEST_FIRST "LIMIT $3";
    if (before)
        sql =
            SELECT_BY_STUDENT "AND (submitted_at, s.id) < (SELECT submitted_at, id FROM submissions"
                              " WHERE id = $4 AND student = $2)" NEWEST_FIRST "LIMIT $3";
    return load_list(database, SQL(sql, SQL_KEY(key), sql_integer(limit), sql_integer(before)),
                     list, error);
}

bool submissions_get_last_graded(struct database *database, struct student_key key,
                                 struct submission_list *list, struct error *error)
{
    return load_list(database,
                     SQL(SELECT_BY_STUDENT "AND coalesce(verdict, 'JE') <> 'JE'" NEWEST_FIRST
                                           "LIMIT 1",
                         SQL_KEY(key)),
                     list, error);
}

bool submissions_list_best(struct database *database, struct student_key key, int64_t due_at,
                           struct submission_list *list, struct error *error)
{
    int64_t on_time;
    return database_query_integer(
               database,
               SQL("SELECT id FROM submissions WHERE assignment = $1 AND student = $2"
                   " AND verdict <> 'JE' AND (submitted_at <= $3 OR staff IS NOT NULL)"
                   " ORDER BY score DESC, id DESC LIMIT 1",
                   SQL_KEY(key), sql_integer(due_at)),
               &on_time, error) &&
           load_list(database,
                     SQL(SELECT_BY_STUDENT
                         "AND verdict <> 'JE' AND (score, s.id) >="
                         " (coalesce((SELECT score FROM submissions WHERE id = $3), -1),"
                         " $3) ORDER BY score, s.id",
                         SQL_KEY(key), sql_integer(on_time)),
                     list, error);
}

bool submissions_list_faulted(struct database *database, int64_t limit,
                              struct submission_list *list, struct error *error)
{
    const char *sql = SELECT_SUBMISSIONS "WHERE fault IS NOT NULL ORDER BY s.id DESC LIMIT $1";
    return load_list(database, SQL(sql, sql_integer(limit)), list, error);
}

void submission_list_release(struct submission_list *list)
{
    free(list->items);
    rows_release(&list->rows);
    *list = (struct submission_list){};
}

bool submissions_list_finished(struct database *database, int64_t time, struct rows *rows,
                               struct error *error)
{
    const char *sql = "SELECT id FROM submissions WHERE finished_at > $1";
    return database_query(database, SQL(sql, sql_integer(time)), rows, error);
}

bool submission_list_files(struct database *database, int64_t id, bool contents, struct rows *rows,
                           struct error *error)
{
    const char *sql =
        contents
            ? "SELECT number, name, size, content FROM files WHERE submission = $1 ORDER BY number"
            : "SELECT number, name, size FROM files WHERE submission = $1 ORDER BY number";
    return database_query(database, SQL(sql, sql_integer(id)), rows, error);
}

bool submission_get_file(struct database *database, int64_t id, int64_t number, struct rows *rows,
                         struct error *error)
{
    const char *sql = "SELECT content FROM files WHERE submission = $1 AND number = $2";
    return database_query(database, SQL(sql, sql_integer(id), sql_integer(number)), rows, error);
}

bool submission_get_result(struct database *database, int64_t id, struct submission_record *record,
                           struct error *error)
{
    CLEANUP(rows_release) struct rows rows = {};
    const char *sql = "SELECT record FROM results WHERE submission = $1";
    if (!database_query(database, SQL(sql, sql_integer(id)), &rows, error))
        return false;
    CLEANUP(json_decrefp)
    json_t *stored =
        rows.count ? json_loads(rows_get_text(&rows, 0, "record"), 0, nullptr) : nullptr;
    return (stored && submission_record_from_json(record, stored)) ||
           fail(error, ERROR_INTERNAL, "service.corrupt-result",
                "the stored result of submission %ld is corrupt", (long)id);
}
