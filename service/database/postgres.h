/* The PostgreSQL engine. Its location is a URL. It reconnects between transactions. */
#pragma once

#include "common/database/database.h"

extern const struct engine postgres_engine;

/* Whether `location` is a postgresql:// URL. */
bool database_is_postgres(const char *location);
