/* The state of the current run, shared by monitor.c and the system call handlers. */
#pragma once

#include "sandbox/linux/process.h"
#include "sandbox/supervisor/box.h"
#include "sandbox/supervisor/cpu_wait.h"
#include "sandbox/supervisor/disk_usage.h"

struct run_state {
    struct box *box;
    const struct sandbox_request *request;
    struct sandbox_result *result;
    bool is_compiler;
    pid_t process;        /* 0 until its exec; before that, only our own code runs in the box */
    double start_seconds; /* the time of that exec */
    bool has_unnamed_files;
    bool may_signal_itself; /* it set a timer or a CPU limit, which can send any signal later */
    uint64_t signals_sent;  /* bit `number - 1` for each signal that it sent to itself */
    int64_t initial_oom_kill_count; /* in the cgroup, before this run */
    int64_t shared_bytes;
    struct usage usage; /* the highest seen */
    struct cpu_wait wait;
    struct disk_usage disk;
};

/* Kills the run. Of several verdicts, the highest value is kept. */
void run_set_verdict(struct run_state *run, enum sandbox_verdict verdict, enum sandbox_limit limit);
/* Ends the run with OLE, unless `exceeded` is FILE_LIMIT_NONE. */
void run_set_file_limit(struct run_state *run, enum file_limit exceeded);
void run_check_files(struct run_state *run);
/* Replaces the previous refusal. */
void run_record_refusal(struct run_state *run, enum sandbox_refusal refusal, const char *name);
