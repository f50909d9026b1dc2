/* Runs the sample submissions, and checks their verdicts and their margins to the time limit. */
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "judge/grade/grade.h"
#include "judge/grade/score.h"
#include "judge/language/source/selection.h"
#include "setter/verify/timing.h"
#include "setter/verify/verify_context.h"

/* A sample submission whose language is installed. */
struct sample_run {
    struct sample_result *result;
    struct submission submission;
    struct submission_record record;
    int64_t extended_limit_ms; /* if not 0, run it again with this higher time limit */
};

struct sample_runs {
    struct verification *result;
    struct grader *grader;
    const struct testset *tests;
    struct sample_run *items;
    size_t count;
};

[[nodiscard]] static bool add_sample(struct sample_runs *runs, const struct sample *sample,
                                     struct error *error)
{
    struct verification *verification = runs->result;
    struct grader *grader = runs->grader;
    struct sample_result *result = &verification->samples[verification->sample_count++];
    *result =
        (struct sample_result){.name = string_copy(sample->name), .expected = sample->expected};
    struct sample_run *run = &runs->items[runs->count++];
    *run = (struct sample_run){.result = result};
    if (!submission_load(&run->submission, grader, sample->path, error))
        return false;
    struct selection selection = grader_select(grader, &run->submission.sources);
    if (selection.outcome != SELECTED_PROGRAM)
        return true;

    struct error missing;
    const struct language *language = selection.language;
    if (!toolchain_find(language, &missing)) {
        struct message *warning = add_warning(verification, "language-missing");
        message_add(warning, "verify.sample-skipped", "%s is skipped: ", sample->name);
        message_add_error(warning, &missing);
        result->skipped = true;
        submission_release(&runs->items[--runs->count].submission);
        return true;
    }
    result->limit_ms = grader_get_limits(grader, language).cpu_ms;
    if (result->limit_ms == language_get_time_limit(language, verification->timing.limit_ms))
        result->allowance = language->allowance;
    return true;
}

[[nodiscard]] static bool count_slowest_cases(const struct sample_runs *runs,
                                              struct sample_result *result, struct error *error)
{
    const struct test *test = runs->tests->tests;
    while (!string_equals(test->name, result->slowest_test))
        test++;
    CLEANUP(case_list_release) struct case_list cases = {};
    bool ok = cases_read(&runs->grader->problem->rules, READ_LENIENT, test->name,
                         text_get_string(&test->input), test->input.length, &cases, error);
    result->slowest_cases = (long)cases.count;
    result->slowest_group = &runs->grader->problem->plan.groups[test->group];
    return ok;
}

static void record_time(struct sample_result *result, const struct test_record *test)
{
    bool stopped = test->verdict == VERDICT_TLE;
    if (result->stopped || (result->slowest_test && test->cpu_ms <= result->cpu_ms && !stopped))
        return;
    free(result->slowest_test);
    result->slowest_test = string_copy(test->name);
    result->cpu_ms = test->cpu_ms;
    result->stopped = stopped;
}

/* Grades all samples but those in time_limit_exceeded/, which would run to the limit on many tests.
 */
[[nodiscard]] static bool grade_with_normal_limit(struct sample_runs *runs, struct error *error)
{
    CLEANUP(pointer_free) auto submissions = ALLOCATE(struct submission, runs->count);
    CLEANUP(pointer_free) auto records = ALLOCATE(struct submission_record, runs->count);
    size_t count = 0;
    for (size_t i = 0; i < runs->count; i++)
        if (runs->items[i].result->expected != EXPECT_TIME_LIMIT)
            submissions[count++] = runs->items[i].submission;
    bool ok = grade_all(runs->grader, runs->tests, submissions, count, records, error);
    count = 0;
    for (struct sample_run *run = runs->items; run < runs->items + runs->count; run++) {
        if (run->result->expected == EXPECT_TIME_LIMIT)
            continue;
        run->record = records[count++];
        for (size_t i = 0; i < run->record.test_count; i++)
            record_time(run->result, &run->record.tests[i]);
    }
    return ok;
}

/* Runs the tests with a higher time limit, and stops when one reaches even that. Each test gets the
 * verdict that the real limit would give. */
static void time_tests(const struct sample_runs *runs, int thread, struct built_submission *built,
                       struct sample_run *run)
{
    struct sample_result *result = run->result;
    struct submission_record *record = &run->record;
    struct sandbox_limits normal_limits = built->limits;
    built->limits.cpu_ms = run->extended_limit_ms;
    built->limits.wall_ms = sandbox_get_default_limits(run->extended_limit_ms, 0).wall_ms;
    record->tests = ALLOCATE(struct test_record, runs->tests->count);
    result->cpu_ms = 0;
    result->stopped = false;
    for (size_t i = 0; i < runs->tests->count && !result->stopped; i++) {
        struct test_record *test = &record->tests[record->test_count++];
        grader_run_test(runs->grader, thread, built, &runs->tests->tests[i], test);
        record_time(result, test);
        bool exceeds_limit =
            test->cpu_ms > normal_limits.cpu_ms || test->wall_ms > normal_limits.wall_ms;
        if (test->verdict != VERDICT_JE && (result->stopped || exceeds_limit)) {
            test->verdict = VERDICT_TLE;
            message_release(&test->message);
            message_add(&test->message, "verify.too-slow", "it takes more than %s",
                        format_duration(result->limit_ms).text);
        }
        fold_verdict(&record->verdict, test->verdict);
    }
    if (result->stopped)
        result->cpu_ms = run->extended_limit_ms;
}

static bool time_sample(void *context, size_t index, int thread)
{
    const struct sample_runs *runs = context;
    struct sample_run *run = &runs->items[index];
    if (run->extended_limit_ms == 0)
        return true;
    struct built_submission built;
    submission_record_release(&run->record);
    if (grader_compile(runs->grader, thread, run->submission.name, &run->submission.sources, &built,
                       &run->record)) {
        time_tests(runs, thread, &built, run);
        built_submission_release(&built);
    }
    return true;
}

/* Times the samples of one directory that hit the time limit or have not run yet. */
static void time_beyond_limit(struct sample_runs *runs, enum expectation expected)
{
    for (struct sample_run *run = runs->items; run < runs->items + runs->count; run++) {
        const struct sample_result *result = run->result;
        bool is_selected =
            result->expected == expected && (expected == EXPECT_TIME_LIMIT || result->stopped);
        run->extended_limit_ms = is_selected ? timing_get_run_limit(runs->result, result) : 0;
    }
    (void)parallel_for(runs->grader->machine.slot_count, runs->count, time_sample, runs);
}

[[nodiscard]] static bool check_verdict(struct sample_runs *runs, const struct sample_run *run,
                                        struct error *error)
{
    const struct submission_record *record = &run->record;
    struct sample_result *result = run->result;
    result->verdict = record->verdict;
    if (result->slowest_test && !count_slowest_cases(runs, result, error))
        return false;

    const struct test_record *unexpected = nullptr;
    for (const struct test_record *test = record->tests + record->test_count;
         test > record->tests;) {
        if ((--test)->verdict == VERDICT_JE)
            return fail(error, ERROR_INTERNAL, "verify.in-test", "%s: %s: %p", result->name,
                        test->name, NESTED(&test->message));
        if (test->verdict != VERDICT_AC &&
            !verdict_meets_expectation(test->verdict, result->expected))
            unexpected = test;
    }
    if (record->verdict == VERDICT_JE)
        return fail(error, ERROR_INTERNAL, "verify.in-file", "%s: %p", result->name,
                    NESTED(&record->message));
    bool is_expected = verdict_meets_expectation(record->verdict, result->expected);
    if (unexpected && is_expected)
        message_add(add_warning(runs->result, "mixed-verdicts"), "verify.mixed-verdicts",
                    "%s also gets %s on %s: %p", result->name,
                    verdict_get_name(unexpected->verdict), unexpected->name,
                    NESTED(&unexpected->message));
    else if (unexpected)
        message_add(add_fault(runs->result, "wrong-verdict"), "verify.wrong-verdict",
                    "%s gets %s on %s: %p", result->name, verdict_get_name(unexpected->verdict),
                    unexpected->name, NESTED(&unexpected->message));
    else if (record->verdict == VERDICT_CE)
        message_add(add_fault(runs->result, "wrong-verdict"), "verify.compile-error",
                    "%s gets CE: %p", result->name, NESTED(&record->message));
    else if (!is_expected)
        message_add(add_fault(runs->result, "wrong-verdict"), "verify.passes-all",
                    "%s passes every test", result->name);
    return true;
}

static void warn_of_layout(struct verification *result, const struct samples *samples)
{
    for (size_t i = 0; i < samples->unexpected_names.count; i++)
        message_add(add_warning(result, "stray-submission"), "verify.unknown-directory",
                    "submissions/%s is not run: the directories are accepted, wrong_answer, "
                    "time_limit_exceeded and run_time_error",
                    samples->unexpected_names.items[i]);
    bool has_accepted = samples->count > 0 && samples->items[0].expected == EXPECT_ACCEPTED;
    if (!has_accepted && result->existing_inputs == 0)
        message_add(add_warning(result, "no-accepted-submission"), "verify.no-accepted",
                    "nothing shows that the limits can be met; put a solution in "
                    "submissions/accepted");
}

[[nodiscard]] static bool warn_of_untried_drivers(struct verification *result,
                                                  struct grader *grader, struct error *error)
{
    CLEANUP(strings_release) struct strings drivers = {};
    bool ok = driver_check_list_untested(grader->driver_check, &drivers, error);
    for (size_t i = 0; i < drivers.count; i++)
        message_add(add_warning(result, "untried-driver"), "verify.untried-driver",
                    "no accepted submission uses %s, so a fault in it could be blamed on students; "
                    "put a solution in its language in submissions/accepted",
                    drivers.items[i]);
    return ok;
}

static void sample_runs_release(struct sample_runs *runs)
{
    for (size_t i = 0; i < runs->count; i++) {
        submission_release(&runs->items[i].submission);
        submission_record_release(&runs->items[i].record);
    }
    free(runs->items);
}

bool verify_submissions(struct verification *result, struct grader *grader,
                        const struct testset *tests, struct error *error)
{
    CLEANUP(samples_release) struct samples samples = {};
    if (!samples_list(&samples, grader->problem, error))
        return false;
    warn_of_layout(result, &samples);
    if (!warn_of_untried_drivers(result, grader, error))
        return false;
    result->timing.limit_ms = grader_get_limits(grader, nullptr).cpu_ms;
    result->samples = ALLOCATE(struct sample_result, samples.count);
    CLEANUP(sample_runs_release) struct sample_runs runs = {result, grader, tests, nullptr, 0};
    runs.items = ALLOCATE(struct sample_run, samples.count);
    for (size_t i = 0; i < samples.count; i++)
        if (!add_sample(&runs, &samples.items[i], error))
            return false;
    if (!grade_with_normal_limit(&runs, error))
        return false;
    /* How long the slow samples may run depends on the times of the accepted ones. */
    time_beyond_limit(&runs, EXPECT_ACCEPTED);
    time_beyond_limit(&runs, EXPECT_TIME_LIMIT);
    for (size_t i = 0; i < runs.count; i++)
        if (!check_verdict(&runs, &runs.items[i], error))
            return false;
    timing_assess(result, &grader->problem->rules);
    return true;
}
