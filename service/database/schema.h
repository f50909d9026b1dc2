/* The service's tables and their migrations. */
#pragma once

#include "common/database/database.h"

/* `location` is a postgresql:// URL or the path of a SQLite file. Returns nullptr on failure. */
[[nodiscard]] struct database *schema_connect(const char *location, struct error *error);
/* As schema_connect, then migrates to the latest version. */
[[nodiscard]] struct database *schema_open(const char *location, struct error *error);
