/* The SQLite engines. Their location is a path. */
#pragma once

#include "common/database/database.h"

/* For a file that several threads and processes use at once. A missing file is created with mode
 * 0600. A commit survives a power failure. */
extern const struct engine sqlite_shared_engine;

/* For one connection that locks the file until it is closed. It uses no shared memory, which
 * network file systems lack. A commit survives a kill; a power failure may lose the last few, but
 * does not damage the file. */
extern const struct engine sqlite_exclusive_engine;
