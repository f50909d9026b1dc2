#include "common/os/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "common/memory.h"

struct loop {
    parallel_work *work;
    void *context;
    size_t count;
    const struct listener *listener;
    atomic_size_t next_index;
    atomic_int next_thread;
    atomic_bool failed;
};

int get_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void *run_loop(void *argument)
{
    struct loop *loop = argument;
    listener_set(loop->listener);
    int thread = loop->next_thread++;
    for (size_t index; !loop->failed && (index = loop->next_index++) < loop->count;)
        if (!loop->work(loop->context, index, thread))
            loop->failed = true;
    return nullptr;
}

bool parallel_for(int jobs, size_t count, parallel_work *work, void *context)
{
    struct loop loop = {
        .work = work, .context = context, .count = count, .listener = listener_get()};
    size_t thread_count = jobs < 1 ? 1 : (size_t)jobs;
    CLEANUP(pointer_free) pthread_t *threads = ALLOCATE(pthread_t, thread_count);
    size_t started_count = 0;
    /* A thread that cannot be started only leaves more work for the others. */
    while (started_count + 1 < thread_count && started_count + 1 < count &&
           pthread_create(&threads[started_count], nullptr, run_loop, &loop) == 0)
        started_count++;
    run_loop(&loop);
    for (size_t i = 0; i < started_count; i++)
        pthread_join(threads[i], nullptr);
    return !loop.failed;
}
