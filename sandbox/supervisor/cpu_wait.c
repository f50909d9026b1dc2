#include "sandbox/supervisor/cpu_wait.h"

#include <poll.h>
#include <sys/param.h>
#include <unistd.h>

#include "sandbox/linux/process.h"

/* A sample reads a file for each thread, so it is taken less often than the other checks. */
constexpr int SAMPLE_US = 15000;
/* The kernel's count misses some waits, such as the last one of each thread. */
constexpr int KERNEL_COUNT_FACTOR = 3;

static bool is_runnable(const struct cpu_wait *wait)
{
    struct pollfd calls = {.fd = wait->listener, .events = POLLIN};
    return (wait->is_group ? process_group_is_runnable(wait->id) : process_is_runnable(wait->id)) ||
           (poll(&calls, 1, 0) > 0 && calls.revents & POLLIN);
}

void cpu_wait_sample(struct cpu_wait *wait, int64_t now_us, int64_t cpu_us, bool needs_supervisor)
{
    int64_t interval_us = now_us - wait->sampled_at_us;
    if (interval_us < SAMPLE_US)
        return;
    if (wait->sampled_at_us == 0)
        wait->initial_supervisor_wait_us = thread_get_wait_us(getpid());
    if (needs_supervisor || is_runnable(wait))
        wait->runnable_us += interval_us;
    wait->longest_pause_us =
        MAX(wait->longest_pause_us, interval_us - (cpu_us - wait->cpu_at_sample_us));
    wait->sampled_at_us = now_us;
    wait->cpu_at_sample_us = cpu_us;
}

int64_t cpu_wait_estimate_us(const struct cpu_wait *wait)
{
    int64_t estimate_us = wait->runnable_us - wait->cpu_at_sample_us;
    int64_t supervisor_us = thread_get_wait_us(getpid());
    /* There is no cap for a compiler, whose processes exit without a notification, or on a kernel
     * without schedstat. */
    if (!wait->is_group && supervisor_us > 0) {
        int64_t counted_us = wait->ended_threads_us + process_get_wait_us(wait->id) +
                             supervisor_us - wait->initial_supervisor_wait_us;
        estimate_us = MIN(estimate_us, KERNEL_COUNT_FACTOR * counted_us);
    }
    return MAX(estimate_us, wait->longest_pause_us - SAMPLE_US);
}
