/* Reads the state and usage of a running process from /proc. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

struct process_status {
    int64_t peak_kib; /* resident; -1 for a thread that has ended */
    int64_t page_tables_kib;
    int64_t thread_count;
    int64_t inner_process_id; /* in its own pid namespace */
    int64_t inner_thread_id;
};

/* `task` is a process or one of its threads. */
[[nodiscard]] bool process_read_status(pid_t task, struct process_status *status);
/* Whether `id`, in the pid namespace of `task`, is its process or a thread of that process. */
bool process_owns_id(pid_t task, int id);

struct usage {
    int64_t cpu_us;
    int64_t peak_kib; /* of the largest process */
    int64_t page_tables_kib;
    int64_t process_count;
    bool is_hidden; /* by hidepid, so only `cpu_us` is known */
};

[[nodiscard]] bool process_measure(pid_t process, struct usage *usage);
/* Sums a process group without its leader, including the children that its members have reaped. */
[[nodiscard]] bool process_measure_group(pid_t group, struct usage *usage);

/* Whether a thread of the process, or of the group, is running or waiting for a CPU. */
bool process_is_runnable(pid_t process);
bool process_group_is_runnable(pid_t group);
/* Whether all its threads have exited, but it has not been reaped. */
bool process_is_zombie(pid_t process);

/* The run-queue wait of a thread, or the sum over a process's live threads. It is 0 if the kernel
 * has no schedstat. */
int64_t thread_get_wait_us(pid_t thread);
int64_t process_get_wait_us(pid_t process);

/* If so, init reaps orphans. A container's pid 1 may not. */
bool is_initial_pid_namespace(void);
