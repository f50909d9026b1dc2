/* A FIFO thread pool that signals finished tasks through an eventfd. */
#pragma once

#include <sys/queue.h>

#include "common/error.h"

/* Embed it as the first member of the task's struct. */
struct pool_task {
    STAILQ_ENTRY(pool_task) link;
};

/* `thread` is below the number of threads. */
typedef void task_function(void *context, struct pool_task *task, int thread);

struct pool;

/* The threads use the caller's listener. nullptr on failure. */
[[nodiscard]] struct pool *pool_create(int threads, task_function *run, void *context,
                                       struct error *error);
/* Runs the remaining tasks, and joins the threads. */
void pool_stop(struct pool *pool);
void pool_destroy(struct pool *pool);

void pool_add(struct pool *pool, struct pool_task *task);
/* Readable when tasks have finished. */
int pool_get_descriptor(const struct pool *pool);
/* Returns the first finished task. STAILQ_NEXT on `link` gives the others. */
struct pool_task *pool_take_finished(struct pool *pool);
