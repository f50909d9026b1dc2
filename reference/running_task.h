/* One task while a search works on it: its limits, and the threads that it may use. */
#pragma once

#include <stdatomic.h>

#include "reference/solver.h"

/* What the searches of one call share. */
struct solve_batch {
    const struct solve_options *options;
    int jobs;
    size_t search_count;
    atomic_size_t unfinished;
    atomic_size_t find_first_failure; /* the index of the first failed search, or SIZE_MAX */
};

struct running_task {
    struct solve_batch *batch;
    struct task *task;
    size_t index;    /* among the batch's searches */
    double deadline; /* on clock_get_seconds */
};

static inline void atomic_store_min(atomic_size_t *min, size_t value)
{
    size_t seen = atomic_load(min);
    while (value < seen && !atomic_compare_exchange_weak(min, &seen, value))
        continue;
}

struct running_task running_task_start(struct solve_batch *batch, struct task *task, size_t index);
void running_task_finish(struct running_task *running);

/* Returns the batch's jobs divided by its unfinished searches, but at least 1. */
int running_task_get_thread_count(const struct running_task *running);
/* Whether the deadline has passed or a previous task has failed. Thread-safe. */
bool running_task_must_stop(const struct running_task *running);
/* Records that no path is shorter than `bound`. False if that makes the task too deep. */
[[nodiscard]] bool running_task_raise_bound(struct running_task *running, long bound);
/* These set the outcome. The task takes ownership of `path`, which may be nullptr. */
void running_task_succeed(struct running_task *running, long length, char *path);
void running_task_abort(struct running_task *running);
