#include "service/database/import.h"

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "service/database/schema.h"

constexpr int BATCH_ROWS = 32;

/* In foreign-key order. `workers` is omitted, since heartbeats refill it. */
static const char *const tables[] = {"tokens", "terms", "submissions", "files", "results", "jobs"};

/* The first column is SQLite's rowid, which is not copied. */
[[nodiscard]] static bool insert_rows(struct database *target, const char *table, struct rows *rows,
                                      struct error *error)
{
    CLEANUP(text_release) struct text sql = {};
    text_printf(&sql, "INSERT INTO %s VALUES (", table);
    for (size_t column = 1; column < rows->column_count; column++)
        text_printf(&sql, "$%zu%s", column, column + 1 < rows->column_count ? ", " : ")");
    for (size_t row = 0; row < rows->count; row++) {
        struct value *cells = rows->cells + row * rows->column_count;
        for (size_t column = 1; column < rows->column_count; column++)
            if (cells[column].is_null)
                cells[column].type = VALUE_TEXT; /* only text columns are nullable */
        if (!database_run(target, (struct sql){sql.data, cells + 1, rows->column_count - 1}, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool copy_table(struct database *target, struct database *source,
                                     const char *table, struct error *error)
{
    CLEANUP(pointer_free) char *probe = string_printf("SELECT 1 FROM %s LIMIT 1", table);
    CLEANUP(pointer_free)
    char *batch =
        string_printf("SELECT rowid AS copied, * FROM %s WHERE rowid > $1 ORDER BY rowid LIMIT %d",
                      table, BATCH_ROWS);
    int64_t has_rows;
    if (!database_query_integer(target, PLAIN_SQL(probe), &has_rows, error))
        return false;
    if (has_rows)
        return fail(error, ERROR_INPUT, "service.import-not-empty",
                    "the target database already has rows in '%s'", table);
    for (int64_t last_id = 0;;) {
        CLEANUP(rows_release) struct rows rows = {};
        if (!database_query(source, SQL(batch, sql_integer(last_id)), &rows, error) ||
            !insert_rows(target, table, &rows, error))
            return false;
        if (rows.count == 0)
            return true;
        last_id = rows_get_integer(&rows, rows.count - 1, "copied");
    }
}

/* Sequences resume from SQLite's values, since a worker may still hold the id of a deleted job. */
[[nodiscard]] static bool copy_counters(struct database *target, struct database *source,
                                        struct error *error)
{
    CLEANUP(rows_release) struct rows counters = {};
    if (!database_query(source, PLAIN_SQL("SELECT name, seq FROM sqlite_sequence"), &counters,
                        error))
        return false;
    for (size_t i = 0; i < counters.count; i++)
        if (!database_run(target,
                          SQL("SELECT setval(pg_get_serial_sequence($1, 'id'), $2 + 1, false)",
                              *rows_get_value(&counters, i, "name"),
                              *rows_get_value(&counters, i, "seq")),
                          error))
            return false;
    return true;
}

[[nodiscard]] static bool copy_all(struct database *target, struct database *source,
                                   int64_t *submissions, struct error *error)
{
    /* One snapshot of the source, however long the copy takes. */
    if (!database_run(source, PLAIN_SQL("BEGIN"), error))
        return false;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        if (!copy_table(target, source, tables[i], error))
            return false;
    return copy_counters(target, source, error) &&
           database_query_integer(target, PLAIN_SQL("SELECT count(*) FROM submissions"),
                                  submissions, error);
}

bool database_import(struct database *target, const char *path, int64_t *submissions,
                     struct error *error)
{
    if (!path_is_file(path))
        return fail(error, ERROR_INPUT, "service.import-no-file",
                    "there is no SQLite file '%s' to import", path);
    struct database *source = schema_open(path, error);
    bool ok = source && database_begin(target, error) &&
              database_end(target, copy_all(target, source, submissions, error), error);
    database_destroy(source);
    return ok;
}
