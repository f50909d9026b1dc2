/* What `tilejudge` and `tilejudge-service` both do first. */
#pragma once

#include "common/error.h"

/* Sets up the standard streams and the listener, and applies --locale and --encoding, which it
 * removes from `argv`. On failure, prints the error and returns the exit status. */
[[nodiscard]] enum status start_program(int *argc, char **argv);
