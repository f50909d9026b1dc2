#include "service/http/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "common/listener.h"
#include "common/memory.h"
#include "service/process.h"

struct pool {
    task_function *run;
    void *context;
    const struct listener *listener;
    pthread_t *threads;
    int thread_count;
    int descriptor;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t added;
    STAILQ_HEAD(, pool_task) waiting, finished;
    int next_thread_index;
    bool stopping;
};

static void *run_tasks(void *argument)
{
    struct pool *pool = argument;
    listener_set(pool->listener);
    pthread_mutex_lock(&pool->lock);
    int thread = pool->next_thread_index++;
    while (!STAILQ_EMPTY(&pool->waiting) || !pool->stopping) {
        struct pool_task *task = STAILQ_FIRST(&pool->waiting);
        if (!task) {
            pthread_cond_wait(&pool->added, &pool->lock);
            continue;
        }
        STAILQ_REMOVE_HEAD(&pool->waiting, link);
        pthread_mutex_unlock(&pool->lock);
        pool->run(pool->context, task, thread);
        pthread_mutex_lock(&pool->lock);
        if (STAILQ_EMPTY(&pool->finished))
            eventfd_write(pool->descriptor, 1);
        STAILQ_INSERT_TAIL(&pool->finished, task, link);
    }
    pthread_mutex_unlock(&pool->lock);
    return nullptr;
}

struct pool *pool_create(int threads, task_function *run, void *context, struct error *error)
{
    struct pool *pool = ALLOCATE(struct pool, 1);
    *pool = (struct pool){.run = run,
                          .context = context,
                          .listener = listener_get(),
                          .threads = ALLOCATE(pthread_t, threads),
                          .descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .added = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&pool->waiting);
    STAILQ_INIT(&pool->finished);
    bool ok = pool->descriptor >= 0 ||
              fail_errno(error, "service.eventfd-failed", "cannot create an eventfd");
    while (ok && pool->thread_count < threads) {
        ok = service_start_thread(&pool->threads[pool->thread_count], run_tasks, pool, error);
        pool->thread_count += ok;
    }
    if (ok)
        return pool;
    pool_destroy(pool);
    return nullptr;
}

void pool_stop(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->added);
    pthread_mutex_unlock(&pool->lock);
    while (pool->thread_count > 0)
        pthread_join(pool->threads[--pool->thread_count], nullptr);
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    pool_stop(pool);
    close(pool->descriptor);
    free(pool->threads);
    free(pool);
}

void pool_add(struct pool *pool, struct pool_task *task)
{
    pthread_mutex_lock(&pool->lock);
    STAILQ_INSERT_TAIL(&pool->waiting, task, link);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->added);
}

int pool_get_descriptor(const struct pool *pool)
{
    return pool->descriptor;
}

struct pool_task *pool_take_finished(struct pool *pool)
{
    eventfd_t count;
    pthread_mutex_lock(&pool->lock);
    eventfd_read(pool->descriptor, &count);
    struct pool_task *tasks = STAILQ_FIRST(&pool->finished);
    STAILQ_INIT(&pool->finished);
    pthread_mutex_unlock(&pool->lock);
    return tasks;
}
