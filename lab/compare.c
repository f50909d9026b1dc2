#include "lab/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/progress.h"

struct comparison_state {
    struct search_comparison *comparison;
    struct solver *solver;
    struct progress progress;
};

double compute_branching_factor(double generated, long depth)
{
    if (depth == 0)
        return 0;
    double low = 1, high = generated;
    while (high - low > 1e-6 * low) {
        double b = (low + high) / 2;
        double nodes = b * (pow(b, (double)depth) - 1) / (b - 1);
        *(nodes < generated ? &low : &high) = b;
    }
    return high;
}

/* Unlike the wall clock, this does not count what other threads and programs do. */
static double get_thread_cpu_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void add_search(struct comparison_state *state, struct search_comparison_row *row,
                       const struct puzzle_case *puzzle)
{
    struct search_request request = {.start = &puzzle->start, .goal = &puzzle->goal};
    double start_ms = get_thread_cpu_ms();
    struct astar_result result =
        method_run(row->method, state->comparison->limits, state->solver, request);
    double time_ms = get_thread_cpu_ms() - start_ms;

    row->stopped = search_get_reached_limit(result.status);
    if (row->stopped) {
        row->expanded = row->generated = row->peak_frontier = row->time_ms = 0;
    } else {
        long length = (long)strlen(result.path);
        row->length += (double)length;
        row->optimal_count += length == row->depth;
        row->branching_factor += compute_branching_factor((double)result.generated, length);
    }
    row->expanded += (double)result.expanded;
    row->generated += (double)result.generated;
    row->peak_frontier += (double)result.peak_frontier;
    row->time_ms += time_ms;
    free(result.path);
}

static bool fill_row(void *context, size_t index, int)
{
    struct comparison_state *state = context;
    /* The deepest rows take longest, so they go first. */
    struct search_comparison_row *row =
        &state->comparison->rows[state->comparison->row_count - 1 - index];
    for (size_t i = 0; i < row->case_count && !row->stopped; i++)
        add_search(state, row, &row->cases[i]);
    double *sums[] = {&row->length,        &row->expanded,         &row->generated,
                      &row->peak_frontier, &row->branching_factor, &row->time_ms};
    for (size_t i = 0; i < COUNT_OF(sums) && !row->stopped; i++)
        *sums[i] /= (double)row->case_count;
    progress_advance(&state->progress, 1);
    return true;
}

[[nodiscard]] static bool plan_rows(struct search_comparison *comparison, struct solver *solver,
                                    struct error *error)
{
    const struct case_list *cases = comparison->cases;
    CLEANUP(pointer_free) long *depths = ALLOCATE(long, cases->count);
    comparison->rows = ALLOCATE(struct search_comparison_row,
                                cases->count / comparison->run_length * comparison->method_count);
    if (!lab_find_depths(solver, cases, comparison->jobs, depths, error))
        return false;
    for (size_t first = 0; first < cases->count; first += comparison->run_length) {
        for (size_t i = 0; i < comparison->method_count; i++) {
            comparison->rows[comparison->row_count++] = (struct search_comparison_row){
                .method = comparison->methods[i],
                .cases = &cases->items[first],
                .case_count = comparison->run_length,
                .depth = depths[first],
            };
            if (!method_prepare(comparison->methods[i], solver, &cases->items[first].goal, error))
                return false;
        }
    }
    return true;
}

bool search_comparison_run(struct search_comparison *comparison, struct error *error)
{
    struct comparison_state state = {.comparison = comparison, .solver = solver_create()};
    bool ok = plan_rows(comparison, state.solver, error);
    if (ok) {
        progress_start(&state.progress, translate("progress.searching", "searching"),
                       comparison->row_count);
        (void)parallel_for(comparison->jobs, comparison->row_count, fill_row, &state);
        progress_finish(&state.progress);
    }
    solver_destroy(state.solver);
    return ok;
}

void search_comparison_release(struct search_comparison *comparison)
{
    free(comparison->rows);
    comparison->rows = nullptr;
    comparison->row_count = 0;
}
