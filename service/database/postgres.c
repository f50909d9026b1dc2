#include "service/database/postgres.h"

#include <libpq-fe.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/database/engine.h"

constexpr int MAX_VALUES = 16;

/* From PostgreSQL's catalogue of types, in which these numbers never change. */
constexpr int OID_BYTEA = 17;
constexpr int OID_INT8 = 20;
constexpr int OID_INT4 = 23;
constexpr int OID_TEXT = 25;
constexpr int OID_FLOAT8 = 701;

struct session {
    PGconn *connection;
    bool configured;
    bool listening;
};

/* Every statement has an index, but a plan prepared on an empty table would scan instead. The cost
 * that disables scans would trigger JIT. The timeouts release a stopped process's locks. */
static const char session_settings[] =
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off;"
    "SET default_transaction_isolation = 'read committed'; SET client_min_messages = error;"
    "SET lock_timeout = '15s'; SET idle_in_transaction_session_timeout = '10s'";

[[nodiscard]] static bool fail_postgres(const PGconn *connection, struct error *error)
{
    const char *message = PQerrorMessage(connection);
    CLEANUP(pointer_free)
    char *first_line = string_printf("%.*s", (int)strcspn(message, "\n"), message);
    CLEANUP(message_release) struct message cause = message_from_text(first_line);
    return fail(error, ERROR_RETRY, "database.failed", "the database failed: %p", NESTED(&cause));
}

/* Releases the result. */
[[nodiscard]] static bool check_result(const PGconn *connection, PGresult *result,
                                       struct error *error)
{
    bool ok = PQresultStatus(result) == PGRES_COMMAND_OK || fail_postgres(connection, error);
    PQclear(result);
    return ok;
}

[[nodiscard]] static bool execute_sql(const struct session *session, const char *sql,
                                      struct error *error)
{
    return check_result(session->connection, PQexec(session->connection, sql), error);
}

static bool is_disconnected(const PGconn *connection)
{
    struct pollfd socket = {.fd = PQsocket(connection), .events = POLLRDHUP};
    return PQstatus(connection) != CONNECTION_OK || poll(&socket, 1, 0) > 0;
}

/* Between transactions, replaces a connection that the server has closed. */
[[nodiscard]] static bool ensure_connected(struct database *database, struct error *error)
{
    struct session *session = database->connection;
    if (database->in_transaction)
        return true;
    if (is_disconnected(session->connection)) {
        PQreset(session->connection);
        session->configured = session->listening = false;
        for (size_t i = 0; i < database->slot_count; i++)
            database->slots[i].prepared = nullptr;
    }
    if (PQstatus(session->connection) != CONNECTION_OK)
        return fail_postgres(session->connection, error);
    session->configured = session->configured || execute_sql(session, session_settings, error);
    return session->configured;
}

static void ignore_notice(void *, const char *)
{
}

[[nodiscard]] static bool open_session(struct database *database, const char *url,
                                       struct error *error)
{
    struct session *session = database->connection = ALLOCATE(struct session, 1);
    /* libpq's own message would quote the URL, with its password. */
    PQconninfoOption *parsed = PQconninfoParse(url, nullptr);
    if (!parsed)
        return fail(error, ERROR_INPUT, "database.bad-url",
                    "the database's URL is malformed; expected "
                    "postgresql://USER@HOST:PORT/DATABASE");
    PQconninfoFree(parsed);
    /* The URL comes last, so that it can replace these. */
    const char *keys[] = {"connect_timeout",
                          "keepalives_idle",
                          "keepalives_interval",
                          "tcp_user_timeout",
                          "client_encoding",
                          "fallback_application_name",
                          "dbname",
                          nullptr};
    const char *values[] = {"5", "10", "5", "20000", "UTF8", "tilejudge", url, nullptr};
    session->connection = PQconnectdbParams(keys, values, true);
    if (PQstatus(session->connection) != CONNECTION_OK)
        return fail_postgres(session->connection, error);
    PQsetNoticeProcessor(session->connection, ignore_notice, nullptr);
    return ensure_connected(database, error);
}

static void close_session(struct database *database)
{
    struct session *session = database->connection;
    PQfinish(session->connection);
    free(session);
}

/* A statement's values, as libpq takes them. */
struct parameters {
    Oid types[MAX_VALUES];
    const char *data[MAX_VALUES];
    int lengths[MAX_VALUES];
    int is_binary[MAX_VALUES];
    char digits[MAX_VALUES][32];
};

static void set_parameter(struct parameters *parameters, size_t index, const struct value *value)
{
    static const Oid types[] = {[VALUE_INTEGER] = OID_INT8,
                                [VALUE_REAL] = OID_FLOAT8,
                                [VALUE_TEXT] = OID_TEXT,
                                [VALUE_BYTES] = OID_BYTEA};
    char *digits = parameters->digits[index];
    if (value->type == VALUE_INTEGER)
        snprintf(digits, sizeof parameters->digits[index], "%lld", (long long)value->integer);
    if (value->type == VALUE_REAL)
        snprintf(digits, sizeof parameters->digits[index], "%.17g", value->real);
    bool is_number = value->type == VALUE_INTEGER || value->type == VALUE_REAL;
    parameters->types[index] = types[value->type];
    parameters->data[index] = value->is_null ? nullptr : is_number ? digits : value->data;
    parameters->lengths[index] = (int)value->length;
    parameters->is_binary[index] = !is_number;
}

static struct value read_cell(const PGresult *result, int row, int column)
{
    if (PQgetisnull(result, row, column))
        return (struct value){.is_null = true};
    const char *text = PQgetvalue(result, row, column);
    Oid type = PQftype(result, column);
    if (type == OID_INT8 || type == OID_INT4)
        return sql_integer(strtoll(text, nullptr, 10));
    if (type == OID_FLOAT8)
        return sql_real(strtod(text, nullptr));
    if (type != OID_BYTEA)
        return value_from_bytes(VALUE_TEXT, text, (size_t)PQgetlength(result, row, column));
    size_t count = 0;
    unsigned char *bytes = PQunescapeBytea((const unsigned char *)text, &count);
    if (!bytes)
        abort(); /* out of memory */
    struct value cell = value_from_bytes(VALUE_BYTES, bytes, count);
    PQfreemem(bytes);
    return cell;
}

static void read_rows(const PGresult *result, struct rows *rows)
{
    for (int column = 0; column < PQnfields(result); column++)
        rows_add_column(rows, PQfname(result, column));
    for (int row = 0; row < PQntuples(result); row++) {
        struct value *cells = rows_add_row(rows);
        for (int column = 0; column < PQnfields(result); column++)
            cells[column] = read_cell(result, row, column);
    }
}

[[nodiscard]] static bool run_query(struct database *database, struct statement_slot *slot,
                                    struct sql sql, struct rows *rows, struct error *error)
{
    if (sql.count > MAX_VALUES)
        return fail(error, ERROR_INTERNAL, "database.too-many-parameters",
                    "a statement has more than %d parameters", MAX_VALUES);
    if (!ensure_connected(database, error))
        return false;
    PGconn *connection = ((struct session *)database->connection)->connection;
    struct parameters parameters;
    for (size_t i = 0; i < sql.count; i++)
        set_parameter(&parameters, i, &sql.values[i]);
    char name[32];
    snprintf(name, sizeof name, "s%zu", slot->number);
    int count = (int)sql.count;
    if (!slot->prepared &&
        !check_result(connection, PQprepare(connection, name, slot->sql, count, parameters.types),
                      error))
        return false;
    slot->prepared = connection;

    PGresult *result = PQexecPrepared(connection, name, count, parameters.data, parameters.lengths,
                                      parameters.is_binary, 0);
    ExecStatusType status = PQresultStatus(result);
    bool ok =
        status == PGRES_TUPLES_OK || status == PGRES_COMMAND_OK || fail_postgres(connection, error);
    if (ok)
        read_rows(result, rows);
    PQclear(result);
    return ok;
}

[[nodiscard]] static bool begin_transaction(struct database *database, struct error *error)
{
    return ensure_connected(database, error) && execute_sql(database->connection, "BEGIN", error);
}

[[nodiscard]] static bool end_transaction(struct database *database, bool commit,
                                          struct error *error)
{
    return execute_sql(database->connection, commit ? "COMMIT" : "ROLLBACK", error);
}

/* SQL cannot query the free space, so this fills a table of that size and rolls it back. */
[[nodiscard]] static bool check_free_space(struct database *database, int64_t min_bytes,
                                           struct error *error)
{
    if (!database_begin(database, error))
        return false;
    bool has_space =
        database_run(database,
                     SQL("CREATE UNLOGGED TABLE space_probe AS SELECT repeat('x', 1024)"
                         " FROM generate_series(1, $1)",
                         sql_integer(min_bytes / 1024)),
                     error);
    (void)database_end(database, false, error); /* a rollback always returns false */
    return has_space;
}

static int listen_for_notifications(struct database *database)
{
    struct session *session = database->connection;
    struct error ignored; /* notifications are best-effort; the next statement reports it */
    if (ensure_connected(database, &ignored) && !session->listening)
        session->listening = execute_sql(session, "LISTEN tilejudge", &ignored);
    return session->listening ? PQsocket(session->connection) : -1;
}

[[nodiscard]] static bool send_notification(struct database *database, const char *payload,
                                            struct error *error)
{
    return database_run(database, SQL("SELECT pg_notify('tilejudge', $1)", sql_text(payload)),
                        error);
}

static void take_notifications(struct database *database, struct text *payloads)
{
    PGconn *connection = ((struct session *)database->connection)->connection;
    PQconsumeInput(connection);
    for (PGnotify *notification; (notification = PQnotifies(connection)); PQfreemem(notification))
        if (notification->be_pid != PQbackendPID(connection))
            text_printf(payloads, "%s ", notification->extra);
}

bool database_is_postgres(const char *location)
{
    return string_starts_with(location, "postgresql://") ||
           string_starts_with(location, "postgres://");
}

const struct engine postgres_engine = {
    .macros =
        (const struct sql_macro[]){
            {"{now}", "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)"},
            {"{serial}", "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY"},
            {"{bytes}", "BYTEA"},
            {"{skip_locked}", "FOR UPDATE SKIP LOCKED"},
            {"{find}", "strpos"},
            {"{lock_schema}", "SELECT pg_advisory_xact_lock(hashtext('tilejudge schema'))"},
            {nullptr, nullptr},
        },
    .open = open_session,
    .close = close_session,
    .query = run_query,
    .begin = begin_transaction,
    .end = end_transaction,
    .check_free_space = check_free_space,
    .listen = listen_for_notifications,
    .notify = send_notification,
    .take_notifications = take_notifications,
};
