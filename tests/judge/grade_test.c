#include "tests/support/unit.h"

#include <signal.h>

#include "common/fs/files.h"
#include "common/memory.h"
#include "judge/grade/job_json.h"
#include "judge/grade/score.h"

#define TILEJUDGE "build/tilejudge"

static char problem_directory[] = "/tmp/grade-test-XXXXXX";
static const char problem_text[] =
    "format: 1\ngroups:\n"
    "  - {name: each, points: 6, boards: [1234567x8, 123456x78, 1234567x8]}\n"
    "  - {name: all, points: 4, scoring: all, boards: [1234567x8, 123456x78]}\n";

static struct submission make_submission(const char *name, const char *source)
{
    struct error error;
    struct submission submission = {.name = string_copy(name)};
    assert_ok(sources_add(&submission.sources, name, source, strlen(source), &error), &error);
    return submission;
}

/* Correct on the boards that are one move from the goal. The comment is in GBK. */
static const char one_move[] = "int puts(const char *); /* \xb0\xcb */\n"
                               "int main(void) { puts(\"r\"); return 0; }\n";

TEST(an_unset_verdict_is_never_accepted)
{
    static const enum verdict rows[][3] = {
        {VERDICT_AC, VERDICT_AC, VERDICT_AC},   {VERDICT_AC, VERDICT_NOT_JUDGED, VERDICT_JE},
        {VERDICT_TLE, VERDICT_WA, VERDICT_TLE}, {VERDICT_WA, VERDICT_JE, VERDICT_JE},
        {VERDICT_JE, VERDICT_AC, VERDICT_JE},   {VERDICT_AC, VERDICT_RE, VERDICT_RE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        enum verdict verdict = VERDICT_NOT_JUDGED;
        fold_verdict(&verdict, rows[i][0]);
        fold_verdict(&verdict, rows[i][1]);
        assert_int_equal(verdict, rows[i][2]);
    }
    assert_int_equal(verdict_to_exit_status((struct job_result){}.submission.verdict),
                     STATUS_JUDGE_ERROR);
}

TEST(release_is_safe_on_zeroed_values_and_after_a_failed_init)
{
    grader_release(&(struct grader){});
    machine_release(&(struct machine){});
    submission_release(&(struct submission){});
    built_submission_release(&(struct built_submission){});
    job_result_release(&(struct job_result){});
    subprocess_release(&(struct subprocess){});

    struct error error;
    struct problem problem;
    memset(&problem, 0xff, sizeof problem);
    assert_false(problem_init(&problem, "no-such-problem", &error));
    problem_release(&problem);
    assert_ok(problem_init(&problem, problem_directory, &error), &error);
    struct grader grader;
    assert_false(grader_init(&grader, &problem, &(struct grader_options){.language = "?"}, &error));
    grader_release(&grader);
    problem_release(&problem);
}

static void assert_one_move_scores(const struct job_result *result)
{
    const struct submission_record *record = &result->submission;
    assert_int_equal(record->verdict, VERDICT_WA);
    assert_int_equal(record->test_count, 5);
    assert_true(record->groups[0].score == 4 && record->groups[1].score == 0);
    assert_true(record->score == 4 && record->max_score == 10);
    assert_string_equal(find_first_failure(record, false)->name, "each/002");
    assert_string_equal(result->problem.letters, "udlr");
    assert_int_equal(record->limits.time_ms, 7000);
}

TEST(a_job_gives_the_same_record_in_its_own_process)
{
    struct error error;
    struct submission submission = make_submission("a.c", one_move);
    struct job job = {.problem = problem_directory,
                      .submission = &submission,
                      .options = {.jobs = 2, .time_ms = 7000},
                      .hidden = (const char *[]){"/tmp/nothing", nullptr}};
    struct job_result in_process, from_child;
    struct subprocess process;
    assert_ok(job_run(&job, &in_process, &error), &error);
    assert_ok(job_process_init(&process, TILEJUDGE, &job, &error), &error);
    assert_ok(job_process_finish(&process, &from_child, &error), &error);
    assert_one_move_scores(&in_process);
    assert_one_move_scores(&from_child);
    assert_string_equal(in_process.submission.source_hash, from_child.submission.source_hash);
    assert_memory_equal(&in_process.problem.tests_hash, &from_child.problem.tests_hash,
                        sizeof(struct digest));
    subprocess_release(&process);
    job_result_release(&in_process);
    job_result_release(&from_child);
    submission_release(&submission);
}

TEST(stopping_early_skips_the_rest_of_a_group)
{
    struct error error;
    struct submission submission = make_submission("a.c", one_move);
    struct job job = {.problem = problem_directory,
                      .submission = &submission,
                      .options = {.jobs = 2, .stop_early = true}};
    struct job_result result;
    assert_ok(job_run(&job, &result, &error), &error);
    assert_int_equal(result.submission.test_count, 4);
    assert_int_equal(result.submission.groups[0].skipped, 1);
    assert_true(result.submission.score == 2);
    job_result_release(&result);
    submission_release(&submission);
}

TEST(a_job_process_that_fails_or_dies_gives_an_error_and_no_verdict)
{
    struct error error;
    struct submission submission = make_submission("a.c", "int main(void) { for (;;); }");
    struct job job = {.problem = "no-such-problem",
                      .submission = &submission,
                      .options = {.jobs = 1, .time_ms = 60000}};
    struct subprocess process;
    struct job_result result;
    assert_ok(job_process_init(&process, TILEJUDGE, &job, &error), &error);
    assert_false(job_process_finish(&process, &result, &error));
    assert_int_equal(error.code, ERROR_INPUT);
    assert_contains(error.message, "no problem 'no-such-problem'");
    subprocess_release(&process);

    job.problem = problem_directory;
    assert_ok(job_process_init(&process, TILEJUDGE, &job, &error), &error);
    assert_false(subprocess_read(&process, 20, -1, SIZE_MAX));
    kill(process.pid, SIGKILL);
    assert_false(job_process_finish(&process, &result, &error));
    assert_int_equal(error.code, ERROR_RETRY);
    assert_int_equal(result.submission.verdict, VERDICT_NOT_JUDGED);
    subprocess_release(&process);

    assert_false(job_process_init(&process, "/no/such/program", &job, &error));
    subprocess_release(&process);
    submission_release(&submission);
}

int main(void)
{
    struct error error;
    if (!mkdtemp(problem_directory))
        return 1;
    setenv("TILEJUDGE_SHARE_CORES", "no", 1);
    char *path = path_join(problem_directory, "puzzle.yaml");
    bool written = file_write(path, problem_text, strlen(problem_text), &error);
    free(path);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unset_verdict_is_never_accepted),
        cmocka_unit_test(release_is_safe_on_zeroed_values_and_after_a_failed_init),
        cmocka_unit_test(a_job_gives_the_same_record_in_its_own_process),
        cmocka_unit_test(stopping_early_skips_the_rest_of_a_group),
        cmocka_unit_test(a_job_process_that_fails_or_dies_gives_an_error_and_no_verdict),
    };
    int failed = !written || cmocka_run_group_tests(tests, nullptr, nullptr);
    return failed || !path_remove(problem_directory, &error);
}
