/* On SQLite or, under `make test-postgres`, on PostgreSQL. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/database/migration.h"
#include "common/fs/files.h"
#include "common/os/parallel.h"
#include "service/database/schema.h"
#include "tests/support/unit.h"

struct scratch_database {
    char directory[64];
    struct database *database;
};

static void run_sql(struct database *database, const char *sql)
{
    struct error error;
    if (!database_run(database, PLAIN_SQL(sql), &error))
        require(false, "%s", error.message);
}

static int64_t query_integer(struct database *database, const char *sql)
{
    struct error error;
    int64_t number;
    if (!database_query_integer(database, PLAIN_SQL(sql), &number, &error))
        require(false, "%s", error.message);
    return number;
}

static int set_up_database(void **state)
{
    struct scratch_database *scratch = *state = ALLOCATE(struct scratch_database, 1);
    snprintf(scratch->directory, sizeof scratch->directory, "/tmp/tilejudge-database-XXXXXX");
    assert_non_null(mkdtemp(scratch->directory));
    const char *postgres = getenv("TILEJUDGE_TEST_POSTGRES");
    char *path = path_join(scratch->directory, "test.db");
    struct error error;
    scratch->database = schema_connect(postgres ? postgres : path, &error);
    free(path);
    assert_non_null(scratch->database);
    if (postgres)
        run_sql(scratch->database, "SET search_path = pg_temp");
    return 0;
}

static int tear_down_database(void **state)
{
    struct scratch_database *scratch = *state;
    struct error error;
    database_destroy(scratch->database);
    assert_true(path_remove(scratch->directory, &error));
    free(scratch);
    return 0;
}

static void values_round_trip_in_any_order(void **state)
{
    struct database *database = ((struct scratch_database *)*state)->database;
    run_sql(database, "CREATE TABLE t (i BIGINT, r DOUBLE PRECISION, s TEXT, n TEXT, b {bytes},"
                      " e {bytes} NOT NULL)");
    struct error error;
    struct rows rows = {};
    assert_true(database_query(
        database,
        SQL("INSERT INTO t (b, e, n, s, r, i) VALUES ($5, $6, $4, $3, $2, $1) RETURNING *",
            sql_integer(INT64_MAX), sql_real(0.1 + 0.2), sql_text("李'; --"), sql_text(nullptr),
            sql_bytes("a\0\xff\\x", 5), sql_bytes(nullptr, 0)),
        &rows, &error));
    assert_true(rows_get_integer(&rows, 0, "i") == INT64_MAX);
    assert_true(rows_get_real(&rows, 0, "r") == 0.1 + 0.2);
    assert_string_equal(rows_get_text(&rows, 0, "s"), "李'; --");
    assert_null(rows_get_text(&rows, 0, "n"));
    assert_int_equal(rows_get_value(&rows, 0, "b")->length, 5);
    assert_memory_equal(rows_get_value(&rows, 0, "b")->data, "a\0\xff\\x", 5);
    assert_string_equal(rows_get_text(&rows, 0, "e"), "");
    rows_release(&rows);
}

static const char *const first[] = {"CREATE TABLE t (a BIGINT)", "INSERT INTO t VALUES (7)",
                                    nullptr};
static const char *const second[] = {"ALTER TABLE t ADD COLUMN b BIGINT DEFAULT 5", nullptr};

#define SCHEMA(...)                                                                    \
    (&(struct schema){(const char *const *const[]){__VA_ARGS__, nullptr}, get_version, \
                      "INSERT INTO v SELECT"})

static const char *const get_version[] = {
    "{lock_schema}", "CREATE TABLE IF NOT EXISTS v (n BIGINT)", "SELECT max(n) FROM v", nullptr};

static void a_schema_migrates_forward_once_and_never_back(void **state)
{
    struct database *database = ((struct scratch_database *)*state)->database;
    struct error error;
    assert_true(database_migrate(database, SCHEMA(first), &error));
    for (int round = 0; round < 2; round++)
        assert_true(database_migrate(database, SCHEMA(first, second), &error));
    assert_int_equal(query_integer(database, "SELECT CAST(sum(a * b) AS BIGINT) FROM t"), 35);
    assert_false(database_migrate(database, SCHEMA(first), &error));
    assert_int_equal(error.code, ERROR_INPUT);
    assert_non_null(strstr(error.message, "schema version 2"));
}

static void a_failed_migration_changes_nothing(void **state)
{
    struct database *database = ((struct scratch_database *)*state)->database;
    static const char *const broken[] = {"DELETE FROM t", "DROP TABLE missing", nullptr};
    struct error error;
    assert_true(database_migrate(database, SCHEMA(first), &error));
    assert_false(database_migrate(database, SCHEMA(first, second, broken), &error));
    assert_non_null(strstr(error.message, "missing"));
    assert_int_equal(query_integer(database, "SELECT a FROM t"), 7);
    assert_true(database_migrate(database, SCHEMA(first, second), &error));
}

constexpr int WRITERS = 8;
constexpr int WRITES = 400;

/* Every third transaction is rolled back, which must not touch those that share its commit. */
static bool write_row(void *databases, size_t index, int thread)
{
    struct database *database = ((struct database **)databases)[thread];
    struct error error;
    bool keep = index % 3 != 0;
    struct value number = sql_integer((int64_t)index);
    int64_t found;
    return database_begin(database, &error) &&
           database_run(database, SQL("INSERT INTO t VALUES ($1)", number), &error) &&
           database_end(database, keep, &error) == keep &&
           database_query_integer(database, SQL("SELECT count(*) FROM t WHERE a = $1", number),
                                  &found, &error) &&
           found == keep;
}

static void sqlite_transactions_that_share_a_commit_are_isolated(void **state)
{
    char *path = path_join(((struct scratch_database *)*state)->directory, "shared.db");
    struct error error;
    struct database *databases[WRITERS];
    for (int i = 0; i < WRITERS; i++)
        assert_non_null(databases[i] = schema_connect(path, &error));
    run_sql(databases[0], "CREATE TABLE t (a BIGINT)");
    assert_true(parallel_for(WRITERS, WRITES, write_row, databases));
    assert_int_equal(query_integer(databases[0], "SELECT count(*) FROM t"), WRITES * 2 / 3);
    for (int i = 0; i < WRITERS; i++)
        database_destroy(databases[i]);
    free(path);
}

static void a_transaction_keeps_its_first_error_and_cannot_commit(void **state)
{
    struct database *database = ((struct scratch_database *)*state)->database;
    run_sql(database, "CREATE TABLE t (a BIGINT)");
    struct error first_error, later_error, commit_error;
    assert_true(database_begin(database, &first_error));
    run_sql(database, "INSERT INTO t VALUES (1)");
    assert_false(database_run(database, PLAIN_SQL("DELETE FROM missing"), &first_error));
    assert_false(database_run(database, PLAIN_SQL("INSERT INTO t VALUES (2)"), &later_error));
    assert_false(database_end(database, true, &commit_error));
    assert_non_null(strstr(first_error.message, "missing"));
    assert_string_equal(later_error.message, first_error.message);
    assert_string_equal(commit_error.message, first_error.message);
    assert_int_equal(query_integer(database, "SELECT count(*) FROM t"), 0);
}

struct oversized_write {
    struct database *database;
    atomic_int thread_id;
    bool succeeded;
    struct error error;
};

static void *write_oversized_row(void *argument)
{
    static const char bytes[1 << 18] = {};
    struct oversized_write *write = argument;
    write->thread_id = gettid();
    write->succeeded = database_run(
        write->database, SQL("INSERT INTO t VALUES ($1)", sql_bytes(bytes, sizeof bytes)),
        &write->error);
    return nullptr;
}

/* Whether the thread has state S, as one that waits for a mutex has. */
static bool is_thread_blocked(int thread_id)
{
    CLEANUP(pointer_free) char *path = string_printf("/proc/self/task/%d/stat", thread_id);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char state;
    bool is_blocked = fscanf(file, "%*d (%*[^)]) %c", &state) == 1 && state == 'S';
    fclose(file);
    return is_blocked;
}

/* Exceeding max_page_count is SQLITE_FULL, on which SQLite rolls back the whole transaction. */
static void a_full_disk_is_reported_to_every_transaction_that_shares_the_commit(void **state)
{
    CLEANUP(pointer_free)
    char *path = path_join(((struct scratch_database *)*state)->directory, "full.db");
    struct error error;
    struct database *database = schema_connect(path, &error);
    struct oversized_write write = {.database = schema_connect(path, &error)};
    assert_true(database && write.database);
    run_sql(database, "CREATE TABLE t (a {bytes})");
    assert_true(database_begin(database, &error));
    run_sql(database, "PRAGMA max_page_count = 8");
    run_sql(database, "INSERT INTO t VALUES (NULL)");
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, nullptr, write_oversized_row, &write), 0);
    for (int elapsed_ms = 0; !is_thread_blocked(write.thread_id); elapsed_ms++) {
        require(elapsed_ms < 60000, "the second writer did not block");
        usleep(1000);
    }
    assert_false(database_end(database, true, &error));
    pthread_join(thread, nullptr);
    assert_false(write.succeeded);
    assert_non_null(strstr(write.error.message, "disk is full"));
    assert_string_equal(error.message, write.error.message);
    run_sql(database, "INSERT INTO t VALUES (NULL)");
    assert_int_equal(query_integer(database, "SELECT count(*) FROM t"), 1);
    database_destroy(write.database);
    database_destroy(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(values_round_trip_in_any_order, set_up_database,
                                        tear_down_database),
        cmocka_unit_test_setup_teardown(a_schema_migrates_forward_once_and_never_back,
                                        set_up_database, tear_down_database),
        cmocka_unit_test_setup_teardown(a_failed_migration_changes_nothing, set_up_database,
                                        tear_down_database),
        cmocka_unit_test_setup_teardown(sqlite_transactions_that_share_a_commit_are_isolated,
                                        set_up_database, tear_down_database),
        cmocka_unit_test_setup_teardown(a_transaction_keeps_its_first_error_and_cannot_commit,
                                        set_up_database, tear_down_database),
        cmocka_unit_test_setup_teardown(
            a_full_disk_is_reported_to_every_transaction_that_shares_the_commit, set_up_database,
            tear_down_database),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
