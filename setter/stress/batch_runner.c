#include "setter/stress/batch_runner.h"

#include <pthread.h>

#include "common/cleanup.h"
#include "common/os/clock.h"
#include "common/os/parallel.h"
#include "common/progress.h"

/* A batch stops growing at these limits, so that it stays quick to generate and to shrink. */
constexpr int MAX_RUN_CASES = 8192;
constexpr int MAX_RUN_TILES = 1 << 20;
constexpr int MAX_GENERATING_MS = 300;

struct shared_state {
    struct batch_runner *runner;
    struct harness *harness;
    struct error *error;
    pthread_mutex_t lock; /* guards the fields below, and the runner's results */
    uint64_t next_number;
    uint64_t find_first_failure;
    bool has_error;
    struct progress progress;
    uint64_t reported_ms;
};

/* The number of cases in each run of one thread. It doubles while the program stays fast. */
struct batch_size {
    size_t cases;
    size_t max;
    bool may_grow; /* whether it doubles after the current batch */
};

static long count_tiles(const struct puzzle_case *cases, size_t count)
{
    long tiles = 0;
    for (size_t i = 0; i < count; i++)
        tiles += board_count_cells(&cases[i].start);
    return tiles;
}

/* Whether the program exceeded a limit on an input that is larger than any of the problem's tests.
 * The limits were set for those tests, so that does not count as a failure. */
static bool is_larger_than_any_test(const struct harness *harness, const struct stress_run *failure)
{
    enum verdict verdict = failure->record.verdict;
    if (verdict != VERDICT_TLE && verdict != VERDICT_MLE && verdict != VERDICT_OLE)
        return false;
    const struct plan *plan = &harness->grader->problem->plan;
    long tiles = count_tiles(failure->cases.items, failure->cases.count);
    for (const struct group *group = plan->groups; group < plan->groups + plan->group_count;
         group++)
        if ((long)failure->cases.count <= group->cases &&
            tiles <= group->cases * group->rows.max * group->columns.max)
            return false;
    return true;
}

/* Claims up to `requested` case numbers, [*first, *end). Returns false if the thread should stop.
 */
static bool claim_range(struct shared_state *shared, size_t requested, uint64_t *first,
                        uint64_t *end)
{
    uint64_t count = shared->runner->source.count;
    pthread_mutex_lock(&shared->lock);
    bool has_work = !shared->has_error && shared->find_first_failure == UNLIMITED_CASES &&
                    shared->next_number < count && clock_get_seconds() < shared->runner->deadline;
    if (has_work) {
        *first = shared->next_number;
        *end = shared->next_number = count - *first < requested ? count : *first + requested;
    }
    pthread_mutex_unlock(&shared->lock);
    return has_work;
}

/* Adds `run` to the results, and moves it to `runner->failure` if it is the earliest failure. */
static void record_run(struct shared_state *shared, uint64_t first, size_t passed,
                       struct stress_run *run)
{
    struct batch_runner *runner = shared->runner;
    pthread_mutex_lock(&shared->lock);
    runner->run_count++;
    runner->passed_count += passed;
    if (stress_run_failed(run) && first < shared->find_first_failure) {
        shared->find_first_failure = first;
        stress_run_move(&runner->failure, run);
    }
    if (runner->source.count == UNLIMITED_CASES) {
        uint64_t elapsed_ms = (uint64_t)((clock_get_seconds() - shared->progress.started) * 1000);
        progress_advance(&shared->progress, elapsed_ms - shared->reported_ms);
        shared->reported_ms = elapsed_ms;
    } else {
        progress_advance(&shared->progress, passed);
    }
    pthread_mutex_unlock(&shared->lock);
}

/* Runs `cases` up to the first failure. A failure that does not count halves `size` instead. */
[[nodiscard]] static bool run_batch(struct shared_state *shared, int thread, uint64_t first,
                                    const struct case_list *cases, struct batch_size *size,
                                    struct error *error)
{
    for (size_t done = 0; done < cases->count;) {
        size_t count = cases->count - done < size->cases ? cases->count - done : size->cases;
        CLEANUP(stress_run_release) struct stress_run run = {};
        double started = clock_get_seconds();
        if (!harness_run(shared->harness, thread, cases->items + done, count, &run, error))
            return false;
        double jury_ms = (clock_get_seconds() - started) * 1000 - (double)run.record.wall_ms;
        bool failed = stress_run_failed(&run);
        size_t passed = failed ? 0 : count;
        if (failed && count > 1 &&
            (shared->runner->single_case_only || is_larger_than_any_test(shared->harness, &run))) {
            size->cases = size->max = count / 2;
            failed = false;
            stress_run_release(&run);
        } else if (jury_ms > MAX_GENERATING_MS ||
                   3 * run.record.cpu_ms > shared->harness->built->limits.cpu_ms) {
            size->may_grow = false;
        }
        record_run(shared, first + done, passed, &run);
        if (failed)
            break;
        done += passed;
    }
    return true;
}

size_t get_max_cases_per_run(const struct rules *rules)
{
    if (rules->cases == CASES_ONE)
        return 1;
    bool is_limited = rules->max_cases != NO_LIMIT && rules->max_cases < MAX_RUN_CASES;
    return is_limited ? (size_t)rules->max_cases : MAX_RUN_CASES;
}

[[nodiscard]] static bool run_thread(void *context, size_t, int thread)
{
    struct shared_state *shared = context;
    const struct case_source *source = &shared->runner->source;
    size_t initial = shared->runner->initial_batch_size;
    struct batch_size size = {.cases = initial ? initial : 1,
                              .max = get_max_cases_per_run(shared->harness->rules)};
    /* The throughput is measured since the batch size last changed. */
    size_t last_batch_size = 0, measured_cases = 0;
    double measured_seconds = 0;
    struct error error;
    bool ok = true;
    for (uint64_t first, end; ok && claim_range(shared, size.cases, &first, &end);) {
        CLEANUP(case_list_release) struct case_list cases = {};
        double started = clock_get_seconds();
        for (uint64_t number = first; ok && number < end; number++)
            ok = source->add(source->context, thread, number, &cases, &error);
        size.may_grow = (clock_get_seconds() - started) * 1000 < MAX_GENERATING_MS &&
                        count_tiles(cases.items, cases.count) < MAX_RUN_TILES;
        ok = ok && run_batch(shared, thread, first, &cases, &size, &error);
        if (cases.count != last_batch_size) {
            last_batch_size = cases.count;
            measured_cases = 0;
            measured_seconds = 0;
        }
        measured_cases += cases.count;
        measured_seconds += clock_get_seconds() - started;
        if (size.may_grow)
            size.cases = 2 * size.cases < size.max ? 2 * size.cases : size.max;
    }
    pthread_mutex_lock(&shared->lock);
    if (measured_seconds > 0)
        shared->runner->cases_per_second += (double)measured_cases / measured_seconds;
    if (!ok) {
        shared->has_error = true;
        *shared->error = error;
    }
    pthread_mutex_unlock(&shared->lock);
    return ok;
}

bool batch_runner_run(struct batch_runner *runner, struct harness *harness, struct error *error)
{
    struct shared_state shared = {.runner = runner,
                                  .harness = harness,
                                  .error = error,
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .find_first_failure = UNLIMITED_CASES};
    double remaining_ms = (runner->deadline - clock_get_seconds()) * 1000;
    uint64_t total = runner->source.count;
    if (total == UNLIMITED_CASES)
        total = remaining_ms > 0 ? (uint64_t)remaining_ms : 0;
    progress_start(&shared.progress, runner->label, total);
    int thread_count = harness->grader->machine.slot_count;
    bool ok = parallel_for(thread_count, (size_t)thread_count, run_thread, &shared);
    progress_finish(&shared.progress);
    return ok;
}

[[nodiscard]] static bool add_listed_case(void *context, int, uint64_t number,
                                          struct case_list *cases, struct error *)
{
    const struct puzzle_case *item = &((const struct case_list *)context)->items[number];
    case_list_add(cases, &item->start, &item->goal, 0);
    return true;
}

struct case_source case_list_to_source(struct case_list *cases)
{
    return (struct case_source){cases->count, cases, add_listed_case};
}
