/* Moving a course from SQLite to PostgreSQL. */
#pragma once

#include "common/database/database.h"

/* Copies everything in a SQLite file into an empty PostgreSQL database, all or nothing, and counts
 * the submissions. Ids and tokens stay valid. */
[[nodiscard]] bool database_import(struct database *target, const char *path, int64_t *submissions,
                                   struct error *error);
