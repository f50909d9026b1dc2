/* results.sqlite in the output directory. Each result is stored as soon as it is judged, under a
 * key that covers all that it depends on. An open store holds a lock on the directory, so two runs
 * on one directory take turns. */
#pragma once

#include "common/database/migration.h"
#include "judge/grade/record.h"

struct store {
    char *path;
    int lock;
    struct database *database;
};

extern const struct schema store_schema;
/* For managed_file_check, about any file in the output directory. */
extern const struct static_message output_directory_advice;

/* Creates the directory and the store if they are missing. A database that tilejudge did not create
 * is ERROR_INPUT, and is left unchanged. Release even after failure. */
[[nodiscard]] bool store_init(struct store *store, const char *directory, struct error *error);
void store_release(struct store *store);

/* Whether the key has a record that is undamaged and does not depend on the machine. */
[[nodiscard]] bool store_can_reuse(struct store *store, const struct digest *key, bool *reusable,
                                   struct error *error);
/* Fails if `key` has no valid record. Release `record` even after failure, if it was zeroed. */
[[nodiscard]] bool store_get(struct store *store, const struct digest *key,
                             struct submission_record *record, struct error *error);
/* Once this returns, the record is safe even if the process is killed. */
[[nodiscard]] bool store_put(struct store *store, const struct digest *key,
                             const struct submission_record *record, struct error *error);

/* For the other tables in the store. These are database_query, database_begin and database_end,
 * with the store's path and advice added to an error. */
[[nodiscard]] bool store_query(struct store *store, struct sql sql, struct rows *rows,
                               struct error *error);
[[nodiscard]] bool store_begin(struct store *store, struct error *error);
[[nodiscard]] bool store_end(struct store *store, bool ok, struct error *error);

/* For the columns `record` and `checksum`. SQLite does not detect a changed byte within a value,
 * and that byte could be a grade. The caller frees the result, which is nullptr on failure. */
[[nodiscard]] char *store_encode_record(const struct submission_record *record,
                                        struct digest *checksum, struct error *error);
/* Reads those columns of the first row. Returns false if there is no row, or if it is damaged. */
[[nodiscard]] bool store_decode_record(const struct rows *rows, struct submission_record *record);
