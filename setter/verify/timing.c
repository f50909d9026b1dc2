#include "setter/verify/timing.h"

#include <math.h>

constexpr double ACCEPTED_MARGIN = 2;
constexpr double SLOW_MARGIN = 1.5;
constexpr int MIN_PROPOSAL_MS = 10; /* below this, process startup dominates */
/* An accepted sample that is too slow may run for this many times its limit, or OVERRUN_MIN_MS. */
constexpr int OVERRUN_FACTOR = 4;
constexpr int OVERRUN_MIN_MS = 2000;

static bool was_timed(const struct sample_result *sample, enum expectation expected)
{
    return sample->expected == expected && sample->slowest_test;
}

static bool follows_problem_limit(const struct sample_result *sample)
{
    return sample->allowance.time_factor > 0;
}

/* The problem's time limit at which this sample's language would get `limit_ms`. */
static double remove_allowance(const struct sample_result *sample, double limit_ms)
{
    return (limit_ms - (double)sample->allowance.extra_time_ms) /
           (double)sample->allowance.time_factor;
}

/* The least limit that leaves the accepted samples their margin. */
static double get_min_limit(const struct verification *result)
{
    double min = MIN_PROPOSAL_MS;
    for (size_t i = 0; i < result->sample_count; i++) {
        const struct sample_result *sample = &result->samples[i];
        if (was_timed(sample, EXPECT_ACCEPTED) && follows_problem_limit(sample))
            min = fmax(min, remove_allowance(sample, ACCEPTED_MARGIN * (double)sample->cpu_ms));
    }
    return ceil(min);
}

static double get_max_limit(const struct sample_result *slow)
{
    return floor(remove_allowance(slow, (double)slow->cpu_ms / SLOW_MARGIN));
}

/* Of the samples that should be too slow, the one that needs the lowest limit, or nullptr. */
static const struct sample_result *find_fastest_slow_sample(const struct verification *result)
{
    const struct sample_result *found = nullptr;
    for (size_t i = 0; i < result->sample_count; i++) {
        const struct sample_result *sample = &result->samples[i];
        if (was_timed(sample, EXPECT_TIME_LIMIT) && follows_problem_limit(sample) &&
            (!found || get_max_limit(sample) < get_max_limit(found)))
            found = sample;
    }
    return found;
}

/* Whether an accepted sample was stopped, so that the limit it needs is unknown. */
static bool was_accepted_stopped(const struct verification *result)
{
    for (size_t i = 0; i < result->sample_count; i++)
        if (result->samples[i].expected == EXPECT_ACCEPTED && result->samples[i].stopped)
            return true;
    return false;
}

/* The highest limit that might be proposed: the current one, or twice what is needed. */
static double get_max_proposal(const struct verification *result)
{
    double min = get_min_limit(result), limit = (double)result->timing.limit_ms;
    return min > limit && !was_accepted_stopped(result) ? 2 * min : limit;
}

int64_t timing_get_run_limit(const struct verification *result, const struct sample_result *sample)
{
    double limit = (double)sample->limit_ms;
    if (sample->expected == EXPECT_ACCEPTED)
        return (int64_t)fmax(OVERRUN_FACTOR * limit, OVERRUN_MIN_MS);
    if (follows_problem_limit(sample))
        limit = get_max_proposal(result) * (double)sample->allowance.time_factor +
                (double)sample->allowance.extra_time_ms;
    return (int64_t)fmax(ceil(SLOW_MARGIN * limit), 1);
}

/* Warns and returns true if the time is too close to the limit. */
static bool check_margin(struct verification *result, const struct sample_result *sample)
{
    double time = (double)sample->cpu_ms, limit = (double)sample->limit_ms;
    bool slow = was_timed(sample, EXPECT_TIME_LIMIT) && time < SLOW_MARGIN * limit;
    if (!slow && !(was_timed(sample, EXPECT_ACCEPTED) && ACCEPTED_MARGIN * time > limit))
        return false;
    struct message *warning =
        add_warning(result, slow ? "thin-slow-margin" : "thin-accepted-margin");
    auto time_text = format_duration(sample->cpu_ms);
    auto limit_text = format_duration(sample->limit_ms);
    if (slow)
        message_add(warning, "verify.thin-slow-margin",
                    "%s takes only %s on %s, less than 1.5 times its limit of %s", sample->name,
                    time_text.text, sample->slowest_test, limit_text.text);
    else
        message_add(warning, "verify.thin-accepted-margin",
                    "%s takes %s%s on %s, more than half of its limit of %s", sample->name,
                    sample->stopped ? "> " : "", time_text.text, sample->slowest_test,
                    limit_text.text);
    if (!follows_problem_limit(sample))
        message_add(warning, "verify.language-limit", ", which limits.languages sets");
    return true;
}

/* A round number near the geometric mean of `min` and `max`, and between them. */
static int64_t round_between(double min, double max)
{
    double middle = sqrt(min * max);
    for (int64_t unit = (int64_t)pow(10, floor(log10(middle))); unit > 1; unit /= 10) {
        double rounded = round(middle / (double)unit) * (double)unit;
        if (min <= rounded && rounded <= max)
            return (int64_t)rounded;
    }
    return (int64_t)round(middle);
}

/* Whether the generator would build the group, once the rules let a file hold that many cases. */
static bool can_have_cases(struct group group, struct rules rules, long cases)
{
    const char *key;
    struct error ignored;
    rules.cases = CASES_COUNTED;
    rules.max_cases = NO_LIMIT;
    group.cases = cases;
    return group_check(&group, &rules, &key, &ignored);
}

/* Assumes that the time of `slow` is proportional to the number of boards. */
static void propose_cases(struct verification *result, const struct rules *rules,
                          const struct sample_result *slow)
{
    double factor =
        ceil((double)timing_get_run_limit(result, slow) / fmax((double)slow->cpu_ms, 1));
    long cases = slow->slowest_cases * (long)factor;
    struct message *warning = add_warning(result, "limit-does-not-separate");
    message_add(warning, "verify.no-limit-separates",
                "no limit separates %s from the accepted submissions; ", slow->name);
    const struct group *group = slow->slowest_group;
    if (group && group->origin == ORIGIN_LISTED) {
        message_add(warning, "verify.add-larger-test",
                    "add a test with %ld boards as hard as those of %s", cases, slow->slowest_test);
    } else if (!group || can_have_cases(*group, *rules, cases)) {
        message_add(warning, "verify.try-cases", "try 'cases: %ld' in the group of %s", cases,
                    slow->slowest_test);
    } else {
        message_add(warning, "verify.needs-harder-boards",
                    "it needs harder boards, since no group can hold enough of these");
        return;
    }
    result->timing.proposed_cases = cases;
    if (rules->cases == CASES_ONE)
        message_add(warning, "verify.after-counted",
                    ", after setting 'input.cases: counted', which changes the input format");
    else if (rules->max_cases != NO_LIMIT && cases > rules->max_cases)
        message_add(warning, "verify.after-max-cases", ", after raising input.max_cases");
}

void timing_assess(struct verification *result, const struct rules *rules)
{
    bool is_too_close = false;
    for (size_t i = 0; i < result->sample_count; i++) {
        const struct sample_result *sample = &result->samples[i];
        is_too_close |= check_margin(result, sample) && follows_problem_limit(sample);
    }
    if (!is_too_close || was_accepted_stopped(result))
        return;
    const struct sample_result *slow = find_fastest_slow_sample(result);
    double min = get_min_limit(result), max = slow ? get_max_limit(slow) : 2 * min;
    if (slow && min > max) {
        propose_cases(result, rules, slow);
        return;
    }
    result->timing.proposed_limit_ms = round_between(min, max);
    message_add(add_warning(result, "limit-does-not-separate"), "verify.try-limit",
                "try 'time: %ldms', which keeps both margins",
                (long)result->timing.proposed_limit_ms);
}
