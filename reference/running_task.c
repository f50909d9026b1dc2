#include "reference/running_task.h"

#include <math.h>
#include <sys/param.h>

#include "common/os/clock.h"

struct running_task running_task_start(struct solve_batch *batch, struct task *task, size_t index)
{
    int64_t timeout = batch->options->timeout_ms;
    double deadline = timeout == NO_LIMIT ? INFINITY : clock_get_seconds() + (double)timeout / 1000;
    return (struct running_task){batch, task, index, deadline};
}

void running_task_finish(struct running_task *running)
{
    struct solve_batch *batch = running->batch;
    enum outcome outcome = running->task->outcome;
    if (outcome == OUTCOME_TIMED_OUT || outcome == OUTCOME_OUT_OF_MEMORY)
        atomic_store_min(&batch->find_first_failure, running->index);
    atomic_fetch_sub(&batch->unfinished, 1);
}

int running_task_get_thread_count(const struct running_task *running)
{
    size_t share = (size_t)running->batch->jobs / atomic_load(&running->batch->unfinished);
    return share > 1 ? (int)share : 1;
}

static bool has_previous_failure(const struct running_task *running)
{
    return atomic_load(&running->batch->find_first_failure) < running->index;
}

bool running_task_must_stop(const struct running_task *running)
{
    return has_previous_failure(running) ||
           (running->deadline < INFINITY && clock_get_seconds() >= running->deadline);
}

bool running_task_raise_bound(struct running_task *running, long bound)
{
    struct task *task = running->task;
    long max = running->batch->options->max_depth;
    task->length = MAX(task->length, bound);
    if (max == NO_LIMIT || task->length <= max)
        return true;
    task->outcome = OUTCOME_TOO_DEEP;
    task->length = max + 1; /* a tighter bound would depend on the tables in use */
    return false;
}

void running_task_succeed(struct running_task *running, long length, char *path)
{
    running->task->outcome = OUTCOME_SOLVED;
    running->task->length = length;
    running->task->path = path;
}

void running_task_abort(struct running_task *running)
{
    running->task->outcome = has_previous_failure(running) ? OUTCOME_SKIPPED : OUTCOME_TIMED_OUT;
}
