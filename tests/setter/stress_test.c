/* The parts of `stress` that need no running program: its sources of cases, and saving a test. */
#include "setter/stress/stress.h"

#include "common/fs/files.h"
#include "setter/stress/all_cases.h"
#include "setter/stress/save_test.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

static struct case_list list_all_cases(const char *yaml)
{
    struct problem problem;
    struct gen_context gen;
    struct all_cases all;
    struct case_list cases = {};
    struct error error;
    open_problem(&problem, yaml);
    gen_context_init(&gen, &problem.rules, 1);
    if (all_cases_init(&all, &gen)) {
        struct case_source source = all_cases_to_source(&all);
        for (uint64_t number = 0; number < source.count; number++)
            assert_ok(source.add(source.context, 0, number, &cases, &error), &error);
    }
    all_cases_release(&all);
    gen_context_release(&gen);
    problem_release(&problem);
    return cases;
}

static void assert_case_count(const char *yaml, size_t count)
{
    struct case_list cases = list_all_cases(yaml);
    assert_int_equal(cases.count, count);
    assert_int_equal(count_distinct(&cases), count);
    case_list_release(&cases);
}

TEST(every_allowed_case_is_listed_once)
{
    assert_case_count("board: {rows: 2, columns: 3}\n", 720);
    assert_case_count("board: {rows: 2, columns: 3}\nanswer: {unsolvable: null}\n", 360);
    assert_case_count("board: {rows: 2, columns: 2, goal: per-case}\n", 576);
    /* The 2x2 boards form one cycle, so two lie at each depth from 1 to 5. */
    assert_case_count("board: {rows: 2, columns: 2}\ninput: {max_depth: 2}\n"
                      "answer: {unsolvable: null}\n",
                      5);
}

TEST(a_problem_with_too_many_cases_lists_none)
{
    assert_case_count("board: {rows: 4, columns: 4}\n", 0);
}

TEST(the_first_cases_are_already_of_both_kinds)
{
    struct case_list cases = list_all_cases("board: {rows: 2, columns: 3}\n");
    require(cases.count >= 20, "too few cases");
    int solvable = 0;
    for (size_t i = 0; i < 20; i++)
        solvable += board_is_solvable(&cases.items[i].start, &cases.items[i].goal);
    assert_in_range(solvable, 8, 12);
    case_list_release(&cases);
}

TEST(a_failure_is_saved_once_and_the_rest_of_the_file_stays)
{
    static const char yaml[] = "format: 1 # mine\nboard: {rows: 2, columns: 2}\n"
                               "groups:\n  - {name: a, depth: 1}\n";
    char directory[] = "/tmp/tilejudge-test.XXXXXX";
    require(mkdtemp(directory), "mkdtemp failed");
    char *path = path_join(directory, "puzzle.yaml");
    struct error error;
    struct problem problem;
    assert_ok(file_write(path, yaml, strlen(yaml), &error), &error);
    assert_ok(problem_init(&problem, directory, &error), &error);
    struct stress_run failure = {};
    failure.cases =
        generate_problem_boards("board: {rows: 2, columns: 2}\ngroups: [{name: a, depth: 6}]\n");
    cases_write(&problem.rules, &failure.cases, &failure.input);

    for (int round = 0; round < 2; round++) {
        struct saved_test saved;
        assert_ok(save_failure_as_test(&problem, nullptr, &failure, 1, &saved, &error), &error);
        assert_string_equal(saved.name, "stress-1/001");
        assert_int_equal(saved.added, round == 0);
        free(saved.name);
    }
    struct text edited = {};
    assert_ok(file_read(path, 1000, &edited, &error), &error);
    assert_true(string_starts_with(edited.data, yaml));
    assert_string_equal(edited.data + strlen(yaml), "  - name: stress-1\n    boards: [x 3 2 1]\n");

    text_release(&edited);
    stress_run_release(&failure);
    problem_release(&problem);
    assert_ok(path_remove(directory, &error), &error);
    free(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_allowed_case_is_listed_once),
        cmocka_unit_test(a_problem_with_too_many_cases_lists_none),
        cmocka_unit_test(the_first_cases_are_already_of_both_kinds),
        cmocka_unit_test(a_failure_is_saved_once_and_the_rest_of_the_file_stays),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
