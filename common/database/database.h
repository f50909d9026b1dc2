/* One set of SQL on SQLite and on PostgreSQL.
 *
 * Statements number their values $1, $2 and so on. Dialect differences are written as macros:
 *
 *   {now}          the database's clock, in milliseconds since 1970
 *   {serial}       the type of an auto-incremented key that is never reused
 *   {bytes}        the type of a binary column
 *   {skip_locked}  after a SELECT: lock its rows, and skip those that are locked
 *   {find}         the function (text, part) that gives the part's position, or 0
 *   {lock_schema}  a statement that keeps other migrations out until the transaction ends
 *
 * A damaged SQLite file is ERROR_INTERNAL. Every other failure of a statement is ERROR_RETRY. */
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/memory.h"
#include "common/text/text.h"

enum value_type { VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BYTES };

struct value {
    enum value_type type;
    bool is_null;
    int64_t integer;
    double real;
    const char *data; /* of text and bytes; in a result, a NUL follows it */
    size_t length;
};

struct value sql_integer(int64_t integer);
struct value sql_real(double real);
/* `text` must be valid UTF-8. nullptr is SQL's NULL. */
struct value sql_text(const char *text);
struct value sql_bytes(const void *bytes, size_t count);

struct sql {
    const char *text;
    const struct value *values;
    size_t count;
};

#define SQL(text, ...) \
    ((struct sql){text, (struct value[]){__VA_ARGS__}, COUNT_OF(((struct value[]){__VA_ARGS__}))})
#define PLAIN_SQL(text) ((struct sql){text, nullptr, 0})

/* A result set in memory. All zero is the empty set. */
struct rows {
    char **names;
    size_t column_count;
    struct value *cells; /* row by row */
    size_t count;
    size_t capacity;
};

/* The column must exist. SQL's NULL reads as 0 or nullptr. */
const struct value *rows_get_value(const struct rows *rows, size_t row, const char *column);
int64_t rows_get_integer(const struct rows *rows, size_t row, const char *column);
double rows_get_real(const struct rows *rows, size_t row, const char *column);
const char *rows_get_text(const struct rows *rows, size_t row, const char *column);
void rows_release(struct rows *rows);

/* A connection, for one thread at a time. */
struct database;

struct engine;

/* `location` is a path or a URL, as `engine` requires. Returns nullptr on failure. */
[[nodiscard]] struct database *database_create(const struct engine *engine, const char *location,
                                               struct error *error);
void database_destroy(struct database *database);

/* Fills the empty `rows`, unless it is nullptr or the statement fails. */
[[nodiscard]] bool database_query(struct database *database, struct sql sql, struct rows *rows,
                                  struct error *error);
[[nodiscard]] bool database_run(struct database *database, struct sql sql, struct error *error);
/* Sets `integer` to the first cell of the result, or to 0 if there is no row. */
[[nodiscard]] bool database_query_integer(struct database *database, struct sql sql,
                                          int64_t *integer, struct error *error);

/* Starts a transaction that will write. Once one of its statements fails, every later statement and
 * the commit fail with that first error. */
[[nodiscard]] bool database_begin(struct database *database, struct error *error);
/* Commits if `ok`; otherwise rolls back and keeps `error`. True once the commit is durable. */
[[nodiscard]] bool database_end(struct database *database, bool ok, struct error *error);

/* Outside a transaction: fails if the database's disk has less than `min_bytes` available. */
[[nodiscard]] bool database_check_free_space(struct database *database, int64_t min_bytes,
                                             struct error *error);

/* Notifications between processes, which may be lost. SQLite has none. */

/* Subscribes, again after a reconnection. Returns the socket to poll, or -1. */
int database_listen(struct database *database);
[[nodiscard]] bool database_notify(struct database *database, const char *payload,
                                   struct error *error);
/* Appends the payloads that have arrived, each followed by a space. */
void database_take_notifications(struct database *database, struct text *payloads);
