/* Upgrades a database to the latest version of a schema. */
#pragma once

#include "common/database/database.h"

/* Each list ends with nullptr. */
struct schema {
    /* Lists of statements. Version N is the result of the first N lists, so a released one is never
     * edited. */
    const char *const *const *migrations;
    const char *const *get_version; /* statements, of which the last selects the version */
    const char *set_version;        /* a statement, to which the version is appended */
};

/* Runs the missing migrations in one transaction. A newer version is ERROR_INPUT. */
[[nodiscard]] bool database_migrate(struct database *database, const struct schema *schema,
                                    struct error *error);
