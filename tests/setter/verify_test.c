/* The faults that only a bug in tilejudge or a corrupt cache could cause, and the timing rule. */
#include "setter/verify/verify.h"

#include "setter/verify/timing.h"
#include "setter/verify/verify_context.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

#define TINY "board: {rows: 2, columns: 2}\n"
/* The deepest 2x2 board has two shortest paths: druldr and rdlurd. */
#define FARTHEST TINY "groups: [{name: a, boards: [x 3 2 1]}]\n"

static const char *find_message(const struct verification *result, const char *code)
{
    for (size_t i = 0; i < result->finding_count; i++)
        if (string_equals(result->findings[i].code, code))
            return message_get_text(&result->findings[i].message);
    return "";
}

static void build_tests(struct problem *problem, struct testset *tests, const char *yaml)
{
    struct error error;
    open_problem(problem, yaml);
    assert_ok(
        testset_build(tests, problem, &(struct testset_options){.jobs = 1, .fresh = true}, &error),
        &error);
}

/* Replaces the first test's input or answer, and expects a fault. */
static void assert_fault(const char *yaml, const char *input, const char *answer, const char *code,
                         const char *part)
{
    struct problem problem;
    struct testset tests;
    build_tests(&problem, &tests, yaml);
    struct text *corrupted = input ? &tests.tests[0].input : &tests.tests[0].answer;
    text_truncate(corrupted, 0);
    text_add(corrupted, input ? input : answer);

    struct verification result = {};
    struct error error;
    assert_ok(
        verify_tests(&result, &problem, &tests, &(struct verify_options){.grader.jobs = 1}, &error),
        &error);
    assert_contains(find_message(&result, code), part);
    assert_false(verification_passed(&result, false));
    verification_release(&result);
    testset_release(&tests);
    problem_release(&problem);
}

TEST(corrupted_tests_are_faults)
{
    assert_fault(FARTHEST, "x  3 2 1\n", nullptr, "illegal-input", "a/001:1");
    assert_fault(FARTHEST, "1 2 3 x\n", nullptr, "not-repeatable", "a/001 another input");
    assert_fault(FARTHEST, nullptr, "rdlurd\n", "not-repeatable", "a/001 another answer");
    assert_fault(FARTHEST, nullptr, "drul\n", "bad-jury-answer", "a/001");
    assert_fault(FARTHEST, nullptr, "unsolvable\n", "bad-jury-answer", "a/001");
}

TEST(other_solvers_contradict_a_jury_answer_that_replays)
{
    assert_fault(FARTHEST, nullptr, "druldrlr\n", "solvers-disagree",
                 "table solver disagrees with the jury: it finds 6 moves");
    assert_fault(FARTHEST, nullptr, "rdlurd\n", "solvers-disagree", "druldr");
    assert_fault("board: {rows: 6, columns: 6}\ninput: {max_depth: 3}\n"
                 "answer: {solvable: '{count}'}\ngroups: [{name: a, depth: 1}]\n",
                 nullptr, "3\n", "solvers-disagree",
                 "astar solver disagrees with the jury: it finds 1 move");
}

static void accept_all(const struct check_request *request, struct check_result *result)
{
    check_output(request, result);
    result->verdict = CHECK_AC;
}

static void reject_all(const struct check_request *request, struct check_result *result)
{
    check_output(request, result);
    result->verdict = CHECK_WA;
}

static void accept_detours(const struct check_request *request, struct check_result *result)
{
    check_output(request, result);
    if (result->reason == REASON_NOT_SHORTEST)
        result->verdict = CHECK_AC;
}

static void assert_checker_fault(output_checker *check, const char *message)
{
    struct problem problem;
    struct testset tests;
    build_tests(&problem, &tests, FARTHEST);
    struct case_list cases = generate_problem_boards(FARTHEST);
    struct jury_answer jury = {};
    struct error error;
    const struct text *answer = &tests.tests[0].answer;
    assert_ok(jury_answer_read(&jury, &problem.rules, &cases,
                               byte_source_from_bytes(answer->data, answer->length), &error),
              &error);
    struct verification result = {};
    struct verify_context context = {.result = &result,
                                     .rules = &problem.rules,
                                     .plan = &problem.plan,
                                     .tests = &tests,
                                     .inputs = &cases,
                                     .answers = &jury};
    test_checker(&context, check);
    assert_string_equal(find_message(&result, "bad-checker"), message);
    verification_release(&result);
    jury_answer_release(&jury);
    case_list_release(&cases);
    testset_release(&tests);
    problem_release(&problem);
}

TEST(a_broken_checker_is_a_fault)
{
    assert_checker_fault(check_output, "");
    assert_checker_fault(accept_all, "a/001: the checker says AC to a move left out in case 1");
    assert_checker_fault(accept_detours, "a/001: the checker says AC to a detour in case 1");
    assert_checker_fault(reject_all, "a/001: the checker rejects the jury's answer");
}

/* One accepted sample, whose language has that factor, and one slow one, on ten boards. */
static struct timing assess_timing(int64_t limit_ms, int64_t accepted_ms, long factor,
                                   int64_t slow_ms, size_t warnings)
{
    char name[] = "a";
    struct sample_result samples[] = {
        {.expected = EXPECT_ACCEPTED, .cpu_ms = accepted_ms, .allowance.time_factor = factor},
        {.expected = EXPECT_TIME_LIMIT, .cpu_ms = slow_ms, .allowance.time_factor = 1},
    };
    for (size_t i = 0; i < 2; i++) {
        long time_factor = samples[i].allowance.time_factor;
        samples[i].name = samples[i].slowest_test = name;
        samples[i].slowest_cases = 10;
        samples[i].limit_ms = time_factor ? limit_ms * time_factor : limit_ms;
    }
    struct verification result = {
        .samples = samples, .sample_count = 2, .timing = {limit_ms, 0, 0}};
    timing_assess(&result, &(struct rules){.cases = CASES_COUNTED, .max_cases = NO_LIMIT});
    assert_int_equal(result.finding_count, warnings);
    struct timing timing = result.timing;
    result.samples = nullptr;
    result.sample_count = 0;
    verification_release(&result);
    return timing;
}

TEST(the_margins_are_twice_and_one_and_a_half_times)
{
    assert_int_equal(assess_timing(1000, 500, 1, 1500, 0).proposed_limit_ms, 0);
    assert_int_equal(assess_timing(1000, 501, 1, 1503, 2).proposed_limit_ms, 1002);
    assert_int_equal(assess_timing(1000, 499, 1, 1497, 2).proposed_limit_ms, 998);
    assert_int_equal(assess_timing(1000, 6, 1, 200, 2).proposed_limit_ms, 40);
}

TEST(a_proposal_allows_for_the_language)
{
    assert_int_equal(assess_timing(1000, 1500, 3, 1500, 0).proposed_limit_ms, 0);
    assert_int_equal(assess_timing(1000, 150, 3, 150, 2).proposed_limit_ms, 100);
    /* The problem's limit cannot help a language that has its own. */
    assert_int_equal(assess_timing(1000, 900, 0, 1500, 1).proposed_limit_ms, 0);
}

TEST(more_boards_are_proposed_if_no_limit_keeps_both_margins)
{
    struct timing timing = assess_timing(1000, 100, 1, 150, 2);
    assert_int_equal(timing.proposed_limit_ms, 0);
    assert_int_equal(timing.proposed_cases, 100);
}

TEST(a_slow_sample_runs_longer_only_if_a_limit_can_be_proposed)
{
    char name[] = "a";
    struct sample_result samples[] = {
        {.expected = EXPECT_ACCEPTED,
         .slowest_test = name,
         .cpu_ms = 4000,
         .allowance.time_factor = 1},
        {.expected = EXPECT_TIME_LIMIT, .limit_ms = 1000, .allowance.time_factor = 1},
    };
    struct verification result = {.samples = samples, .sample_count = 2, .timing = {1000, 0, 0}};
    assert_int_equal(timing_get_run_limit(&result, &samples[1]), 24000);
    samples[0].stopped = true;
    assert_int_equal(timing_get_run_limit(&result, &samples[1]), 1500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corrupted_tests_are_faults),
        cmocka_unit_test(other_solvers_contradict_a_jury_answer_that_replays),
        cmocka_unit_test(a_broken_checker_is_a_fault),
        cmocka_unit_test(the_margins_are_twice_and_one_and_a_half_times),
        cmocka_unit_test(a_proposal_allows_for_the_language),
        cmocka_unit_test(more_boards_are_proposed_if_no_limit_keeps_both_margins),
        cmocka_unit_test(a_slow_sample_runs_longer_only_if_a_limit_can_be_proposed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
