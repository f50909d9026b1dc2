/* Estimates how long a run was runnable but had no CPU. That time is caused by load, and must not
 * make the run a TLE. The estimate is sampled: the time during which some thread was runnable or
 * waiting for the supervisor, minus the CPU time. It does not depend on thread lifetimes, and
 * excludes threads that only wait for each other. Sampling overcounts a program that wakes just
 * when it is sampled. So the estimate is capped by the kernel's run-queue wait, summed over the
 * supervisor and all threads, including exited ones. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* Set the first three fields, and leave the rest zero. Times are since the start of the run. */
struct cpu_wait {
    pid_t id; /* a program's process, or a compiler's process group */
    bool is_group;
    int listener; /* for seccomp notifications */
    int64_t sampled_at_us;
    int64_t cpu_at_sample_us;
    int64_t runnable_us;
    int64_t longest_pause_us; /* in which the supervisor did not run, as in a paused container */
    int64_t ended_threads_us; /* the waits of the threads that have ended */
    int64_t initial_supervisor_wait_us;
};

/* Call it at every check. `needs_supervisor` says that the run was waiting for us just now. */
void cpu_wait_sample(struct cpu_wait *wait, int64_t now_us, int64_t cpu_us, bool needs_supervisor);
int64_t cpu_wait_estimate_us(const struct cpu_wait *wait);
