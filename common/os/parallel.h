/* A parallel loop over independent indexes. */
#pragma once

#include <stddef.h>

constexpr int MAX_JOBS = 1024;

/* The cores that this process may use. */
int get_core_count(void);

/* `thread` numbers the calling thread from 0 to `jobs` - 1, for state kept per thread. */
typedef bool parallel_work(void *context, size_t index, int thread);

/* Calls `work` for each index below `count`, started in order, on up to `jobs` threads, of which
 * the caller is one. After a call returns false, starts no more and returns false. */
[[nodiscard]] bool parallel_for(int jobs, size_t count, parallel_work *work, void *context);
