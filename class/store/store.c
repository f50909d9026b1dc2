#include "class/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "common/cleanup.h"
#include "common/database/sqlite.h"
#include "common/fs/files.h"
#include "common/fs/managed_file.h"
#include "common/listener.h"
#include "judge/grade/record_json.h"

const struct static_message output_directory_advice =
    STATIC_MESSAGE("class.output-elsewhere", "move or delete it, or choose another --out");

/* Adds the path and advice to an error of the database layer. */
[[nodiscard]] static bool fail_in_store(const struct store *store, struct error *error)
{
    if (error->code == ERROR_INPUT)
        return error_to_false(error_add_position(error, store->path, 0));
    CLEANUP(message_release) struct message reason = error_to_message(error);
    if (error->code == ERROR_INTERNAL)
        return fail_at(error, store->path, 0, "store.damaged",
                       "%p; move it away to regrade everything", NESTED(&reason));
    return fail(error, ERROR_INTERNAL, "store.failed",
                "%s: %p; once that is fixed, the same command resumes", store->path,
                NESTED(&reason));
}

[[nodiscard]] static bool lock_directory(struct store *store, const char *directory,
                                         struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory, ".lock");
    store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool locked = store->lock >= 0 && flock(store->lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) {
        report_warning("waiting-for-lock", "store.waiting",
                       "waiting for another grading that is writing to %s", directory);
        locked = flock(store->lock, LOCK_EX) == 0;
    }
    return locked || fail_errno(error, "store.cannot-lock", "cannot lock %s", path);
}

/* Accepts an empty database, and one with the columns that every version of the schema has. */
[[nodiscard]] static bool check_is_store(struct store *store, struct error *error)
{
    CLEANUP(rows_release) struct rows rows = {};
    return store_query(store,
                       PLAIN_SQL("SELECT iif(user_version = 0,"
                                 " NOT EXISTS (SELECT * FROM sqlite_schema),"
                                 " (SELECT count(*) = 4 FROM pragma_table_info('results')"
                                 " WHERE name IN ('key', 'verdict', 'record', 'checksum')))"
                                 " AS is_store FROM pragma_user_version"),
                       &rows, error) &&
           (rows_get_integer(&rows, 0, "is_store") ||
            managed_file_check(store->path, FILE_FOREIGN, output_directory_advice, error));
}

bool store_init(struct store *store, const char *directory, struct error *error)
{
    *store = (struct store){.path = path_join(directory, "results.sqlite"), .lock = -1};
    if (!directory_make(directory, error) || !lock_directory(store, directory, error))
        return false;
    store->database = database_create(&sqlite_exclusive_engine, store->path, error);
    if (!store->database)
        return fail_in_store(store, error);
    return check_is_store(store, error) &&
           (database_migrate(store->database, &store_schema, error) || fail_in_store(store, error));
}

void store_release(struct store *store)
{
    database_destroy(store->database);
    if (store->path)
        descriptor_close(&store->lock);
    free(store->path);
    *store = (struct store){};
}

bool store_query(struct store *store, struct sql sql, struct rows *rows, struct error *error)
{
    return database_query(store->database, sql, rows, error) || fail_in_store(store, error);
}

bool store_begin(struct store *store, struct error *error)
{
    return database_begin(store->database, error) || fail_in_store(store, error);
}

bool store_end(struct store *store, bool ok, struct error *error)
{
    return database_end(store->database, ok, error) || (ok && fail_in_store(store, error));
}

char *store_encode_record(const struct submission_record *record, struct digest *checksum,
                          struct error *error)
{
    CLEANUP(json_decrefp) json_t *value = submission_record_to_json(record);
    char *json = json_dumps(value, JSON_COMPACT);
    if (json)
        *checksum = hash_bytes(json, strlen(json));
    else
        fail(error, ERROR_INTERNAL, "store.out-of-memory", "out of memory");
    return json;
}

/* Returns the `record` of the first row if it matches its `checksum`, else nullptr. */
static const char *get_verified_json(const struct rows *rows)
{
    if (rows->count == 0)
        return nullptr;
    const struct value *json = rows_get_value(rows, 0, "record");
    const char *checksum = rows_get_text(rows, 0, "checksum");
    return checksum && string_equals(hash_bytes(json->data, json->length).hex, checksum)
               ? json->data
               : nullptr;
}

bool store_decode_record(const struct rows *rows, struct submission_record *record)
{
    const char *json = get_verified_json(rows);
    CLEANUP(json_decrefp) json_t *value = json ? json_loads(json, 0, nullptr) : nullptr;
    return submission_record_from_json(record, value);
}

[[nodiscard]] static bool select_result(struct store *store, const struct digest *key,
                                        struct rows *rows, struct error *error)
{
    return store_query(
        store,
        SQL("SELECT record, checksum, reusable FROM results WHERE key = $1", sql_text(key->hex)),
        rows, error);
}

bool store_can_reuse(struct store *store, const struct digest *key, bool *reusable,
                     struct error *error)
{
    CLEANUP(rows_release) struct rows rows = {};
    if (!select_result(store, key, &rows, error))
        return false;
    *reusable = get_verified_json(&rows) && rows_get_integer(&rows, 0, "reusable");
    return true;
}

bool store_get(struct store *store, const struct digest *key, struct submission_record *record,
               struct error *error)
{
    CLEANUP(rows_release) struct rows rows = {};
    return select_result(store, key, &rows, error) &&
           (store_decode_record(&rows, record) ||
            fail(error, ERROR_INTERNAL, "store.unreadable-result",
                 "%s: the result with key %s cannot be read", store->path, key->hex));
}

/* Whether the machine may have caused the result: a suspended or swapping machine looks like a
 * sleeping program, and a module may be installed in a directory that the key does not cover.
 * `record` must come from the grader, since its JSON lacks the flags. */
static bool record_depends_on_machine(const struct submission_record *record)
{
    for (size_t i = 0; i < record->test_count; i++)
        if (record->tests[i].depends_on_machine)
            return true;
    return record->depends_on_machine || record->verdict == VERDICT_JE ||
           record->verdict == VERDICT_NOT_JUDGED;
}

bool store_put(struct store *store, const struct digest *key,
               const struct submission_record *record, struct error *error)
{
    struct digest checksum;
    CLEANUP(pointer_free) char *json = store_encode_record(record, &checksum, error);
    return json && store_query(store,
                               SQL("INSERT OR REPLACE INTO results VALUES ($1, $2, $3, $4, $5)",
                                   sql_text(key->hex), sql_text(verdict_get_name(record->verdict)),
                                   sql_text(json), sql_text(checksum.hex),
                                   sql_integer(!record_depends_on_machine(record))),
                               nullptr, error);
}
