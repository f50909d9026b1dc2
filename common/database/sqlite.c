#include "common/database/sqlite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#include "common/cleanup.h"
#include "common/database/engine.h"
#include "common/database/sqlite_writer.h"
#include "common/text/units.h"

struct session {
    sqlite3 *reader;
    struct sqlite_writer *writer;
    sqlite3 *write_connection; /* the writer's connection, during this session's transaction */
};

static const struct sql_macro macros[] = {
    {"{now}", "CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)"},
    {"{serial}", "INTEGER PRIMARY KEY AUTOINCREMENT"},
    {"{bytes}", "BLOB"},
    {"{skip_locked}", ""},
    {"{find}", "instr"},
    {"{lock_schema}", "SELECT 1"},
    {nullptr, nullptr},
};

/* A statement belongs to one connection. Each is prepared when it is first needed. */
struct prepared {
    sqlite3_stmt *on_reader;
    sqlite3_stmt *on_writer;
};

[[nodiscard]] static bool open_shared(struct database *database, const char *path,
                                      struct error *error)
{
    struct session *session = database->connection = ALLOCATE(struct session, 1);
    session->writer = sqlite_writer_create(path, error);
    return session->writer && sqlite_connect(path, &session->reader, error);
}

static void close_shared(struct database *database)
{
    struct session *session = database->connection;
    for (size_t i = 0; i < database->slot_count; i++) {
        struct prepared *prepared = database->slots[i].prepared;
        sqlite3_finalize(prepared->on_reader);
        sqlite_writer_finalize(session->writer, prepared->on_writer);
        free(prepared);
    }
    sqlite3_close(session->reader);
    sqlite_writer_destroy(session->writer);
    free(session);
}

static int bind_value(sqlite3_stmt *statement, int index, const struct value *value)
{
    if (value->is_null)
        return sqlite3_bind_null(statement, index);
    switch (value->type) {
    case VALUE_INTEGER:
        return sqlite3_bind_int64(statement, index, value->integer);
    case VALUE_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case VALUE_TEXT:
        return sqlite3_bind_text64(statement, index, value->data, value->length, SQLITE_STATIC,
                                   SQLITE_UTF8);
    default:
        return sqlite3_bind_blob64(statement, index, value->data, value->length, SQLITE_STATIC);
    }
}

/* To SQLite, $2 is a name, and its index is the order of its first appearance. */
static int bind_values(sqlite3_stmt *statement, struct sql sql)
{
    int status = SQLITE_OK;
    for (int i = 1; status == SQLITE_OK && i <= sqlite3_bind_parameter_count(statement); i++) {
        size_t number = strtoul(sqlite3_bind_parameter_name(statement, i) + 1, nullptr, 10);
        status = number >= 1 && number <= sql.count
                     ? bind_value(statement, i, &sql.values[number - 1])
                     : SQLITE_RANGE;
    }
    return status;
}

static struct value read_cell(sqlite3_stmt *statement, int column)
{
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL)
        return (struct value){.is_null = true};
    if (type == SQLITE_INTEGER)
        return sql_integer(sqlite3_column_int64(statement, column));
    if (type == SQLITE_FLOAT)
        return sql_real(sqlite3_column_double(statement, column));
    const void *bytes = sqlite3_column_blob(statement, column);
    return value_from_bytes(type == SQLITE_TEXT ? VALUE_TEXT : VALUE_BYTES, bytes,
                            (size_t)sqlite3_column_bytes(statement, column));
}

[[nodiscard]] static bool read_rows(sqlite3_stmt *statement, struct rows *rows)
{
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        int columns = sqlite3_column_count(statement);
        for (int column = (int)rows->column_count; column < columns; column++)
            rows_add_column(rows, sqlite3_column_name(statement, column));
        struct value *row = rows_add_row(rows);
        for (int column = 0; column < columns; column++)
            row[column] = read_cell(statement, column);
    }
    return status == SQLITE_DONE;
}

[[nodiscard]] static bool prepare_statement(sqlite3 *connection, const char *sql,
                                            sqlite3_stmt **statement, struct error *error)
{
    return *statement ||
           sqlite3_prepare_v3(connection, sql, -1, SQLITE_PREPARE_PERSISTENT, statement, nullptr) ==
               SQLITE_OK ||
           fail_sqlite(connection, error);
}

[[nodiscard]] static bool run_statement(sqlite3_stmt *statement, struct sql sql, struct rows *rows,
                                        struct error *error)
{
    bool ok = (bind_values(statement, sql) == SQLITE_OK && read_rows(statement, rows)) ||
              fail_sqlite(sqlite3_db_handle(statement), error);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return ok;
}

[[nodiscard]] static bool begin_shared(struct database *database, struct error *error)
{
    struct session *session = database->connection;
    session->write_connection = sqlite_writer_begin(session->writer, error);
    return session->write_connection != nullptr;
}

[[nodiscard]] static bool end_shared(struct database *database, bool commit, struct error *error)
{
    struct session *session = database->connection;
    session->write_connection = nullptr;
    return sqlite_writer_end(session->writer, commit,
                             database->has_failed ? &database->first_error : nullptr, error);
}

[[nodiscard]] static bool query_shared(struct database *database, struct statement_slot *slot,
                                       struct sql sql, struct rows *rows, struct error *error)
{
    struct session *session = database->connection;
    if (!slot->prepared)
        slot->prepared = ALLOCATE(struct prepared, 1);
    struct prepared *prepared = slot->prepared;
    if (session->write_connection)
        return prepare_statement(session->write_connection, slot->sql, &prepared->on_writer,
                                 error) &&
               run_statement(prepared->on_writer, sql, rows, error);
    if (!prepare_statement(session->reader, slot->sql, &prepared->on_reader, error))
        return false;
    if (sqlite3_stmt_readonly(prepared->on_reader))
        return run_statement(prepared->on_reader, sql, rows, error);
    return database_begin(database, error) &&
           database_end(database, database_query(database, sql, rows, error), error);
}

[[nodiscard]] static bool check_free_space(struct database *database, int64_t min_bytes,
                                           struct error *error)
{
    const struct session *session = database->connection;
    const char *path = sqlite3_db_filename(session->reader, "main");
    struct statvfs disk;
    if (statvfs(path, &disk) != 0)
        return fail(error, ERROR_RETRY, "database.statvfs-failed",
                    "cannot get the free space for %s: %s", path, strerror(errno));
    /* A file system without a size reports 0 blocks. */
    int64_t available_bytes = (int64_t)(disk.f_bavail * disk.f_frsize);
    return disk.f_blocks == 0 || available_bytes >= min_bytes ||
           fail(error, ERROR_RETRY, "database.disk-full", "%s: the disk is full (%s available)",
                path, format_size(available_bytes).text);
}

const struct engine sqlite_shared_engine = {
    .macros = macros,
    .open = open_shared,
    .close = close_shared,
    .query = query_shared,
    .begin = begin_shared,
    .end = end_shared,
    .check_free_space = check_free_space,
};

/* The exclusive engine. Its `connection` is a sqlite3, and a slot's `prepared` a sqlite3_stmt. */

[[nodiscard]] static bool open_exclusive(struct database *database, const char *path,
                                         struct error *error)
{
    /* SQLite would read a relative name that starts with "file:" as a URI. */
    CLEANUP(pointer_free) char *name = string_printf("%s%s", path[0] == '/' ? "" : "./", path);
    sqlite3 *connection;
    int status = sqlite3_open(name, &connection);
    database->connection = connection;
    if (status != SQLITE_OK)
        return fail_sqlite(connection, error);
    sqlite3_busy_timeout(connection, BUSY_TIMEOUT_MS);
    return sqlite_execute(connection,
                          "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL;"
                          "PRAGMA foreign_keys = ON",
                          error);
}

static void close_exclusive(struct database *database)
{
    for (size_t i = 0; i < database->slot_count; i++)
        sqlite3_finalize(database->slots[i].prepared);
    sqlite3_close(database->connection);
}

[[nodiscard]] static bool query_exclusive(struct database *database, struct statement_slot *slot,
                                          struct sql sql, struct rows *rows, struct error *error)
{
    sqlite3_stmt *statement = slot->prepared;
    if (!prepare_statement(database->connection, slot->sql, &statement, error))
        return false;
    slot->prepared = statement;
    return run_statement(statement, sql, rows, error);
}

[[nodiscard]] static bool begin_exclusive(struct database *database, struct error *error)
{
    /* Switching to WAL rewrites the header, so it waits until the caller has decided to write. */
    return sqlite_execute(database->connection, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE",
                          error);
}

[[nodiscard]] static bool end_exclusive(struct database *database, bool commit, struct error *error)
{
    bool ok = !commit || sqlite_execute(database->connection, "COMMIT", error);
    sqlite_roll_back(database->connection);
    return ok;
}

const struct engine sqlite_exclusive_engine = {
    .macros = macros,
    .open = open_exclusive,
    .close = close_exclusive,
    .query = query_exclusive,
    .begin = begin_exclusive,
    .end = end_exclusive,
};
