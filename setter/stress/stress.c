#include "setter/stress/stress.h"

#include <math.h>

#include "common/cleanup.h"
#include "common/os/clock.h"
#include "gen/traps/traps.h"
#include "reference/distance_table.h"
#include "setter/stress/all_cases.h"
#include "setter/stress/random_cases.h"

/* Shrinking gets at least this long, even if the failure was found just before the deadline. */
constexpr int MIN_SHRINKING_SECONDS = 5;

/* The initial batch size of the trap cases, which are ordered to expose state kept between cases.
 */
constexpr int TRAP_CASES_PER_RUN = 16;

/* Breadth-first search solves a board of any size at this depth within the jury's limit. */
constexpr int LARGE_BFS_DEPTH = 12;

static size_t get_trap_batch_size(const struct rules *rules)
{
    size_t max = get_max_cases_per_run(rules);
    return max < TRAP_CASES_PER_RUN ? max : TRAP_CASES_PER_RUN;
}

[[nodiscard]] static bool run_stage(struct harness *harness, struct batch_runner *runner,
                                    struct stress_result *result, struct error *error)
{
    bool ok = batch_runner_run(runner, harness, error);
    result->run_count += runner->run_count;
    stress_run_move(&result->failure, &runner->failure);
    return ok;
}

[[nodiscard]] static bool find_failure(struct harness *harness, struct case_list *trap_cases,
                                       const struct stress_options *options,
                                       struct stress_result *result, struct error *error)
{
    CLEANUP(all_cases_release) struct all_cases all = {};
    CLEANUP(random_cases_release) struct random_cases random_cases = {};
    bool exhaustive = all_cases_init(&all, &harness->gen);
    random_cases_init(&random_cases, harness, options->seed);
    result->possible_boards = all.count;
    result->allows_multiple_cases = get_max_cases_per_run(harness->rules) > 1;

    double search_started = clock_get_seconds(),
           deadline = search_started + (double)options->timeout_ms / 1000;
    struct batch_runner traps = {
        .label = "trap boards",
        .source = case_list_to_source(trap_cases),
        .deadline = deadline,
        .initial_batch_size = get_trap_batch_size(harness->rules),
    };
    struct batch_runner remaining = {
        .label = exhaustive ? "every board" : "random boards",
        .source = exhaustive ? all_cases_to_source(&all)
                             : random_cases_to_source(&random_cases, UNLIMITED_CASES),
        .deadline = deadline,
    };
    if (!run_stage(harness, &traps, result, error))
        return false;
    double started = clock_get_seconds();
    if (!stress_run_failed(&result->failure) && !run_stage(harness, &remaining, result, error))
        return false;
    result->boards_ms = (int64_t)((clock_get_seconds() - started) * 1000);
    result->passed_traps = traps.passed_count;
    result->passed_boards = remaining.passed_count;
    if (exhaustive && remaining.cases_per_second > 0) {
        double remaining_seconds =
            (double)(all.count - remaining.passed_count) / remaining.cases_per_second;
        result->projected_ms =
            (int64_t)((clock_get_seconds() - search_started + remaining_seconds) * 1000);
    }
    if (!stress_run_failed(&result->failure))
        return true;
    deadline = fmax(deadline, clock_get_seconds() + MIN_SHRINKING_SECONDS);
    return shrink_failure(harness, &result->failure, deadline, &result->shrunk, error);
}

/* The jury can run a required search only on small or shallow boards, so those rules are narrowed
 * to the group's sizes and depths. The result borrows from the problem's rules. */
static struct rules get_stress_rules(const struct problem *problem, size_t index)
{
    struct rules rules = *problem_get_group_rules(problem, index);
    if (rules.search == REQUIRE_NO_SEARCH)
        return rules;
    const struct group *group = &problem->plan.groups[index];
    rules.rows = group->rows;
    rules.columns = group->columns;
    long depth = group->depth_kind == DEPTH_RANGE ? group->depth.max : LARGE_BFS_DEPTH;
    if (rules.rows.max * rules.columns.max > TABLE_QUICK_CELLS &&
        (rules.max_depth == NO_LIMIT || depth < rules.max_depth))
        rules.max_depth = depth;
    return rules;
}

bool stress_submission(struct grader *grader, const struct submission *submission,
                       const struct stress_options *options, struct stress_result *result,
                       struct error *error)
{
    *result = (struct stress_result){};
    size_t group;
    if (!problem_find_group(grader->problem, options->group, &group, error))
        return false;
    struct built_submission built;
    struct submission_record *record = &result->submission;
    if (!submission_compile(grader, 0, submission, &built, record))
        return record->verdict == VERDICT_CE || fail_with(error, ERROR_INTERNAL, &record->message);

    const struct rules narrowed = get_stress_rules(grader->problem, group), *rules = &narrowed;
    struct harness harness = {.grader = grader, .built = &built, .group = group, .rules = rules};
    gen_context_init(&harness.gen, rules, grader->options.jobs);
    CLEANUP(case_list_release) struct case_list trap_cases = {};
    bool ok = (rules->rows.min * rules->columns.min > MAX_TRAP_CELLS ||
               traps_list_cases(&harness.gen, get_trap_batch_size(rules), &trap_cases, error)) &&
              find_failure(&harness, &trap_cases, options, result, error);
    if (ok && !stress_run_failed(&result->failure))
        record->verdict = VERDICT_AC;
    gen_context_release(&harness.gen);
    built_submission_release(&built);
    return ok;
}

void stress_result_release(struct stress_result *result)
{
    submission_record_release(&result->submission);
    stress_run_release(&result->failure);
    *result = (struct stress_result){};
}

enum verdict stress_get_verdict(const struct stress_result *result)
{
    return stress_run_failed(&result->failure) ? result->failure.record.verdict
                                               : result->submission.verdict;
}

bool stress_is_proof(const struct stress_result *result)
{
    return result->possible_boards > 0 && result->passed_boards == result->possible_boards;
}
