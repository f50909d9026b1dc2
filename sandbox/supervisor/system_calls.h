/* Answers the system calls that wait for the supervisor. policy.h decides on each by its number and
 * arguments; this adds what depends on the run so far, such as how many threads it has. */
#pragma once

#include "sandbox/supervisor/run_state.h"

/* Receives and answers one call. The box's listener must be readable. */
[[nodiscard]] bool system_call_handle(struct run_state *run, struct error *error);
