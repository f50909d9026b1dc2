/* The seccomp filter. It lets through the calls of allow_list/main.c. Any other, and any call
 * through a foreign ABI, waits for the supervisor, which decides on it by policy.h. */
#pragma once

#include "sandbox/sandbox.h"

/* The one descriptor on which messages may pass. It is above the limit on a run's descriptors, so
 * only the launcher can have it. */
constexpr int FILTER_CHANNEL = 256;

/* Loads the filter. Returns its listener descriptor, or -1 on failure. */
[[nodiscard]] int filter_load(enum sandbox_profile profile, struct error *error);
