/* How much memory the solver may use on this machine. */
#pragma once

#include <stdint.h>

/* The bytes that this process can still use without swapping or passing a cgroup's limit. The
 * kernel grants more than that, but may kill the process when it touches the pages. */
int64_t get_available_memory(void);
/* Returns how many threads of `bytes` each fit, if those after the first get a quarter of the
 * available memory. The remainder is reserved for tables. */
int get_max_thread_count(int64_t bytes);
