#include "common/database/migration.h"

#include "common/cleanup.h"

/* `result` is the integer that the last statement selects, or 0. */
[[nodiscard]] static bool run_statements(struct database *database, const char *const *statements,
                                         int64_t *result, struct error *error)
{
    for (; *statements; statements++)
        if (!database_query_integer(database, PLAIN_SQL(*statements), result, error))
            return false;
    return true;
}

[[nodiscard]] static bool run_missing_migrations(struct database *database,
                                                 const struct schema *schema, struct error *error)
{
    int64_t version = 0, latest = 0, unused;
    while (schema->migrations[latest])
        latest++;
    if (!run_statements(database, schema->get_version, &version, error))
        return false;
    if (version < 0 || version > latest)
        return fail(error, ERROR_INPUT, "database.schema-too-new",
                    "the database has schema version %ld, and this tilejudge knows "
                    "versions up to %ld; use a newer tilejudge",
                    (long)version, (long)latest);
    for (int64_t next = version; next < latest; next++)
        if (!run_statements(database, schema->migrations[next], &unused, error))
            return false;
    CLEANUP(pointer_free)
    char *set_version = string_printf("%s %ld", schema->set_version, (long)latest);
    return version == latest || database_run(database, PLAIN_SQL(set_version), error);
}

bool database_migrate(struct database *database, const struct schema *schema, struct error *error)
{
    return database_begin(database, error) &&
           database_end(database, run_missing_migrations(database, schema, error), error);
}
