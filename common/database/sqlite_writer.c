#include "common/database/sqlite_writer.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/text.h"

constexpr int MAX_SAVEPOINTS_PER_COMMIT = 32;

/* A finished transaction that waits for the shared commit. */
struct pending {
    struct pending *next;
    struct error *error;
    bool is_finished;
    bool ok;
};

struct sqlite_writer {
    struct sqlite_writer *next; /* writers_lock guards these three */
    char *path;
    int reference_count;
    atomic_int queued_count; /* the threads that wait for `lock` */
    pthread_mutex_t lock;    /* held from begin to end; guards the members below */
    pthread_cond_t finished;
    sqlite3 *connection;
    int savepoint_count; /* in the open transaction; 0 if there is none */
    struct pending *pending;
};

static pthread_mutex_t writers_lock = PTHREAD_MUTEX_INITIALIZER;
static struct sqlite_writer *writers;

bool fail_sqlite(sqlite3 *connection, struct error *error)
{
    int status = sqlite3_errcode(connection), error_number = sqlite3_system_errno(connection);
    bool is_damaged = status == SQLITE_NOTADB || status == SQLITE_CORRUPT;
    CLEANUP(message_release) struct message detail = message_from_text(sqlite3_errmsg(connection));
    /* A full disk is only "disk I/O error" when the -shm file cannot grow. */
    if (status == SQLITE_IOERR && error_number != 0) {
        message_add_text(&detail, ": ");
        message_add_errno(&detail, error_number);
    }
    return fail(error, is_damaged ? ERROR_INTERNAL : ERROR_RETRY, "database.failed",
                "the database failed: %p", NESTED(&detail));
}

bool sqlite_execute(sqlite3 *connection, const char *sql, struct error *error)
{
    return sqlite3_exec(connection, sql, nullptr, nullptr, nullptr) == SQLITE_OK ||
           fail_sqlite(connection, error);
}

void sqlite_roll_back(sqlite3 *connection)
{
    if (!sqlite3_get_autocommit(connection))
        sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
}

bool sqlite_connect(const char *path, sqlite3 **connection, struct error *error)
{
    /* Not by open and close: closing any descriptor of a file drops all of this process's locks. */
    if (mknod(path, S_IFREG | 0600, 0) != 0 && errno != EEXIST)
        return fail_errno(error, "database.cannot-create", "cannot create %s", path);
    int status =
        sqlite3_open_v2(path, connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    sqlite3_busy_timeout(*connection, BUSY_TIMEOUT_MS);
    /* When two processes switch a new file to WAL at once, one gets SQLITE_BUSY immediately. */
    for (int attempt = 0; status == SQLITE_OK || (status == SQLITE_BUSY && attempt < 5);
         attempt++) {
        sqlite3_sleep(attempt * 100);
        status = sqlite3_exec(*connection,
                              "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                              "PRAGMA foreign_keys = ON; PRAGMA cache_size = -512;"
                              "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16777216",
                              nullptr, nullptr, nullptr);
        if (status == SQLITE_OK)
            return true;
    }
    if (status == SQLITE_NOTADB || status == SQLITE_CANTOPEN || status == SQLITE_READONLY)
        return fail(error, ERROR_INPUT, "database.cannot-open", "cannot open %s: %s", path,
                    sqlite3_errmsg(*connection));
    return fail_sqlite(*connection, error);
}

struct sqlite_writer *sqlite_writer_create(const char *path, struct error *error)
{
    pthread_mutex_lock(&writers_lock);
    struct sqlite_writer *writer = writers;
    while (writer && !string_equals(writer->path, path))
        writer = writer->next;
    sqlite3 *connection = nullptr;
    if (writer) {
        writer->reference_count++;
    } else if (sqlite_connect(path, &connection, error)) {
        writer = ALLOCATE(struct sqlite_writer, 1);
        *writer = (struct sqlite_writer){.next = writers,
                                         .path = string_copy(path),
                                         .reference_count = 1,
                                         .lock = PTHREAD_MUTEX_INITIALIZER,
                                         .finished = PTHREAD_COND_INITIALIZER,
                                         .connection = connection};
        writers = writer;
    } else {
        sqlite3_close(connection);
    }
    pthread_mutex_unlock(&writers_lock);
    return writer;
}

void sqlite_writer_destroy(struct sqlite_writer *writer)
{
    pthread_mutex_lock(&writers_lock);
    if (writer && --writer->reference_count == 0) {
        struct sqlite_writer **link = &writers;
        while (*link != writer)
            link = &(*link)->next;
        *link = writer->next;
        sqlite3_close(writer->connection);
        free(writer->path);
        free(writer);
    }
    pthread_mutex_unlock(&writers_lock);
}

/* Commits, or rolls back if `failure` is not nullptr, and wakes every pending thread. */
static void finish_transaction(struct sqlite_writer *writer, const struct error *failure)
{
    struct error commit_error;
    if (!failure && !sqlite_execute(writer->connection, "COMMIT", &commit_error))
        failure = &commit_error;
    sqlite_roll_back(writer->connection);
    for (struct pending *pending = writer->pending; pending; pending = pending->next) {
        pending->is_finished = true;
        pending->ok = !failure;
        if (failure)
            *pending->error = *failure;
    }
    writer->pending = nullptr;
    writer->savepoint_count = 0;
    pthread_cond_broadcast(&writer->finished);
}

sqlite3 *sqlite_writer_begin(struct sqlite_writer *writer, struct error *error)
{
    writer->queued_count++;
    pthread_mutex_lock(&writer->lock);
    writer->queued_count--;
    if (sqlite_execute(writer->connection,
                       writer->savepoint_count++ ? "SAVEPOINT work"
                                                 : "BEGIN IMMEDIATE; SAVEPOINT work",
                       error))
        return writer->connection;
    finish_transaction(writer, error);
    pthread_mutex_unlock(&writer->lock);
    return nullptr;
}

bool sqlite_writer_end(struct sqlite_writer *writer, bool commit,
                       const struct error *statement_error, struct error *error)
{
    struct pending waiter = {.next = writer->pending, .error = error};
    if (commit)
        writer->pending = &waiter;
    /* This fails if SQLite has rolled back the whole transaction by itself, as on a full disk. The
     * previous savepoints are then lost too, and `statement_error` is the cause. */
    struct error failure;
    if (!sqlite_execute(writer->connection,
                        commit ? "RELEASE work" : "ROLLBACK TO work; RELEASE work", &failure))
        finish_transaction(writer, statement_error ? statement_error : &failure);
    else if (writer->queued_count == 0 || writer->savepoint_count >= MAX_SAVEPOINTS_PER_COMMIT)
        finish_transaction(writer, nullptr);
    while (commit && !waiter.is_finished)
        pthread_cond_wait(&writer->finished, &writer->lock);
    pthread_mutex_unlock(&writer->lock);
    return !commit || waiter.ok;
}

void sqlite_writer_finalize(struct sqlite_writer *writer, sqlite3_stmt *statement)
{
    pthread_mutex_lock(&writer->lock);
    sqlite3_finalize(statement);
    pthread_mutex_unlock(&writer->lock);
}
