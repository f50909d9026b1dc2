#include "service/store/student_assignment.h"

#include <stdlib.h>

#include "common/cleanup.h"

#define COLUMNS "attempts_used, bytes_used, due_at, extra_attempts, adjustment, points, reason"

[[nodiscard]] static bool query_row(struct database *database, const char *sql,
                                    struct student_key key, struct student_assignment *student,
                                    struct error *error)
{
    *student = (struct student_assignment){};
    CLEANUP(rows_release) struct rows rows = {};
    bool ok = database_query(database, SQL(sql, SQL_KEY(key)), &rows, error);
    if (rows.count) {
        const char *adjustment = rows_get_text(&rows, 0, "adjustment");
        *student = (struct student_assignment){
            .attempts_used = rows_get_integer(&rows, 0, "attempts_used"),
            .bytes_used = rows_get_integer(&rows, 0, "bytes_used"),
            .due_at = rows_get_integer(&rows, 0, "due_at"),
            .extra_attempts = rows_get_integer(&rows, 0, "extra_attempts"),
            .adjusted = adjustment != nullptr,
            .replaces = adjustment && string_equals(adjustment, "score"),
            .points = rows_get_real(&rows, 0, "points"),
            .reason = string_copy(rows_get_text(&rows, 0, "reason")),
        };
    }
    return ok;
}

bool student_assignment_load(struct database *database, struct student_key key,
                             struct student_assignment *student, struct error *error)
{
    return query_row(database,
                     "SELECT " COLUMNS " FROM terms WHERE assignment = $1 AND student = $2", key,
                     student, error);
}

bool student_assignment_lock(struct database *database, struct student_key key,
                             struct student_assignment *student, struct error *error)
{
    return query_row(database,
                     "INSERT INTO terms (assignment, student) VALUES ($1, $2)"
                     " ON CONFLICT (assignment, student) DO UPDATE SET due_at = terms.due_at"
                     " RETURNING " COLUMNS,
                     key, student, error);
}

void student_assignment_release(struct student_assignment *student)
{
    free(student->reason);
    *student = (struct student_assignment){};
}

bool assignment_list_students(struct database *database, const char *assignment, struct rows *rows,
                              struct error *error)
{
    const char *sql = "SELECT student FROM terms WHERE assignment = $1 ORDER BY student";
    return database_query(database, SQL(sql, sql_text(assignment)), rows, error);
}

bool student_use_attempt(struct database *database, struct student_key key, size_t bytes,
                         struct error *error)
{
    return database_run(database,
                        SQL("UPDATE terms SET attempts_used = attempts_used + 1,"
                            " bytes_used = bytes_used + $3 WHERE assignment = $1 AND student = $2",
                            SQL_KEY(key), sql_integer((int64_t)bytes)),
                        error);
}

bool student_store_extension(struct database *database, struct student_key key,
                             const struct student_assignment *student, struct error *error)
{
    return database_run(database,
                        SQL("INSERT INTO terms (assignment, student, due_at, extra_attempts)"
                            " VALUES ($1, $2, $3, $4) ON CONFLICT (assignment, student)"
                            " DO UPDATE SET due_at = $3, extra_attempts = $4",
                            SQL_KEY(key), sql_integer(student->due_at),
                            sql_integer(student->extra_attempts)),
                        error);
}

bool student_store_adjustment(struct database *database, struct student_key key,
                              const struct student_assignment *student, struct error *error)
{
    const char *kind = !student->adjusted ? nullptr : student->replaces ? "score" : "change";
    return database_run(database,
                        SQL("INSERT INTO terms (assignment, student, adjustment, points, reason)"
                            " VALUES ($1, $2, $3, $4, $5) ON CONFLICT (assignment, student)"
                            " DO UPDATE SET adjustment = $3, points = $4, reason = $5",
                            SQL_KEY(key), sql_text(kind), sql_real(student->points),
                            sql_text(student->reason)),
                        error);
}
