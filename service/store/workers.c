#include "service/store/workers.h"

bool workers_register(struct database *database, const struct worker_report *report,
                      int64_t alive_ms, struct error *error)
{
    return database_run(
        database,
        SQL("INSERT INTO workers (name, version, slots, languages, fault, alive_until)"
            " VALUES ($1, $2, $3, $4, $5, {now} + $6) ON CONFLICT (name) DO UPDATE"
            " SET version = $2, slots = $3, languages = $4, fault = $5, alive_until = {now} + $6",
            sql_text(report->name), sql_text(report->version), sql_integer(report->slots),
            sql_text(report->languages), sql_text(report->fault), sql_integer(alive_ms)),
        error);
}

bool workers_list(struct database *database, struct rows *rows, struct error *error)
{
    return database_query(
        database,
        PLAIN_SQL("SELECT name, version, slots, languages, fault,"
                  " (SELECT count(*) FROM jobs WHERE lease_until > 0 AND worker = name) AS running"
                  " FROM workers WHERE alive_until > {now} ORDER BY name"),
        rows, error);
}

bool workers_can_run(struct database *database, const char *language, bool *can,
                     struct error *error)
{
    int64_t found;
    bool ok = database_query_integer(database,
                                     SQL("SELECT 1 FROM workers WHERE alive_until > {now}"
                                         " AND fault IS NULL AND ($1 = '' OR"
                                         " {find}(languages, ',' || $1 || ',') > 0) LIMIT 1",
                                         sql_text(language)),
                                     &found, error);
    *can = found;
    return ok;
}

bool workers_delete_expired(struct database *database, struct error *error)
{
    return database_run(database, PLAIN_SQL("DELETE FROM workers WHERE alive_until < {now}"),
                        error);
}
