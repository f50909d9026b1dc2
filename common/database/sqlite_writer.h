/* The one connection through which all of a process's threads write to a SQLite file.
 *
 * SQLite has one writer at a time, and each commit waits for the disk. So transactions that queue
 * up behind one commit share the next: each runs as a savepoint in one open transaction, and the
 * last commits for all. None is reported as done before that commit is on disk. */
#pragma once

#include <sqlite3.h>

#include "common/error.h"

constexpr int BUSY_TIMEOUT_MS = 10000;

/* Opens a connection for sqlite_shared_engine. Close it even after failure. */
[[nodiscard]] bool sqlite_connect(const char *path, sqlite3 **connection, struct error *error);
[[nodiscard]] bool sqlite_execute(sqlite3 *connection, const char *sql, struct error *error);
/* Does nothing if no transaction is open. */
void sqlite_roll_back(sqlite3 *connection);
/* Sets `error` from the connection's last error, and returns false. */
[[nodiscard]] bool fail_sqlite(sqlite3 *connection, struct error *error);

struct sqlite_writer;

/* Returns the reference-counted writer for `path`, or nullptr. */
[[nodiscard]] struct sqlite_writer *sqlite_writer_create(const char *path, struct error *error);
void sqlite_writer_destroy(struct sqlite_writer *writer);

/* Locks the writer. Returns the connection to use until sqlite_writer_end, or nullptr. */
[[nodiscard]] sqlite3 *sqlite_writer_begin(struct sqlite_writer *writer, struct error *error);
/* `statement_error` is the first error of a statement since sqlite_writer_begin, or nullptr. */
[[nodiscard]] bool sqlite_writer_end(struct sqlite_writer *writer, bool commit,
                                     const struct error *statement_error, struct error *error);
/* Finalizes a statement of the writer's connection. The caller must not hold the lock. */
void sqlite_writer_finalize(struct sqlite_writer *writer, sqlite3_stmt *statement);
