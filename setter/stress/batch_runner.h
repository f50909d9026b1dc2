/* Runs a program on numbered cases, on all threads, until it fails. If an input may hold several
 * cases, the batch size grows as long as the program stays well within its time limit. */
#pragma once

#include "setter/stress/harness.h"

constexpr uint64_t UNLIMITED_CASES = UINT64_MAX;

struct case_source {
    uint64_t count; /* or UNLIMITED_CASES */
    void *context;
    /* Appends case `number` to `cases`. Thread-safe. */
    bool (*add)(void *context, int thread, uint64_t number, struct case_list *cases,
                struct error *error);
};

/* `cases` must outlive the source. */
struct case_source case_list_to_source(struct case_list *cases);

struct batch_runner {
    const char *label; /* of the progress bar */
    struct case_source source;
    double deadline;       /* in clock_get_seconds; runs that have started by then are finished */
    bool single_case_only; /* a failure counts only if one board causes it by itself */
    size_t initial_batch_size; /* 0 means 1 */

    /* The rest is set by batch_runner_run. */
    uint64_t passed_count; /* boards */
    uint64_t run_count;
    /* Summed over the threads. Only runs of each thread's final batch size count, because process
     * startup dominates the first, small runs. */
    double cases_per_second;
    struct stress_run failure; /* the one with the lowest number; always release it */
};

size_t get_max_cases_per_run(const struct rules *rules);

[[nodiscard]] bool batch_runner_run(struct batch_runner *runner, struct harness *harness,
                                    struct error *error);
