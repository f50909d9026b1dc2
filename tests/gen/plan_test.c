#include "common/memory.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

#define MANY "input: {cases: counted}\n"
#define FIFTEEN "board: {rows: 4, columns: 4}\n"
#define SIZED "board: {rows: 2-9, columns: 2-9}\ninput: {size: rows-columns}\n"

TEST(reads_every_key)
{
    struct problem problem;
    open_problem(&problem,
                 MANY "seed: two words\ngroups:\n"
                      "- {name: plain}\n"
                      "- {name: all_of-it, points: 7, scoring: all, hidden: true, tests: 3,"
                      "   cases: 4, partial_credit: 0.25, solvable: mixed, depth: 5-9,"
                      "   blank: every-cell}\n"
                      "- {name: listed, cases: 2, boards: [12345678x, 1234567x8, 123456x78]}");
    const struct group *groups = problem.plan.groups;
    assert_string_equal(problem.plan.seed, "two words");
    assert_true(groups[0].tests == 1 && groups[0].cases == 1 && groups[0].points == 0);
    assert_true(groups[0].solvable == SOLVABLE_ONLY && groups[0].depth_kind == DEPTH_ANY);
    assert_true(groups[1].points == 7 && groups[1].scoring == SCORING_ALL && groups[1].hidden);
    assert_true(groups[1].partial_credit == 0.25 && groups[1].solvable == SOLVABLE_MIXED);
    assert_true(groups[1].depth.min == 5 && groups[1].depth.max == 9);
    assert_true(groups[1].blank_in_every_cell);
    assert_true(groups[2].origin == ORIGIN_LISTED && groups[2].tests == 2);
    problem_release(&problem);
}

TEST(refuses_what_cannot_be_built)
{
    static const struct {
        const char *rules, *group, *message;
    } refusals[] = {
        {"", "points: 1", "every group needs one"},
        {"", "name: ../up", "will name a directory"},
        {"", "name: -rf", "will name a directory"},
        {"", "name: first", "also called 'first'"},
        {"", "name: a, dept: 3", "depth"},
        {"", "name: a, cases: 2", "holds one board"},
        {"input: {cases: counted, max_cases: 5}\n", "name: a, cases: 6", "allows 5 boards"},
        {"", "name: a, depth: 32", "more than 31 moves"},
        {"board: {goal: snail}\n", "name: a, depth: 31", "more than 30 moves"},
        {"", "name: a, depth: deep", "deepest"},
        {FIFTEEN, "name: a, depth: 79", "up to a depth of"},
        {FIFTEEN, "name: a, depth: deepest", "out of reach"},
        {"input: {max_depth: 20}\n", "name: a, depth: 10-21", "input.max_depth"},
        {"answer: {accept: any, max_moves: 20}\n", "name: a, depth: 21", "answer.max_moves"},
        {"answer: {unsolvable: null}\n", "name: a, solvable: mixed", "no unsolvable boards"},
        {"answer: {unsolvable: null}\n", "name: a, boards: [21345678x]", "is unsolvable"},
        {"input: {max_depth: 5}\n", "name: a, boards: [8672543x1]", "more than the 5 moves"},
        {"", "name: a, solvable: false, depth: 3", "has no depth"},
        {"", "name: a, solvable: maybe", "true, false or mixed"},
        {"", "name: a, blank: every-cell, tests: 8", "9 cells need"},
        {"", "name: a, blank: every-cell, tests: 9, depth: 20", "half of the cells"},
        {"", "name: a, traps: classic-1, depth: 3", "does not go with `traps`"},
        {"", "name: a, traps: classic-9", "classic-1"},
        {"", "name: a, boards: [1,2,3,4,5,6,7,0,8]", "'1' is one tile; commas part"},
        {"", "name: a, boards: []", "is empty"},
        {"", "name: a, boards: [12345678x], tests: 2", "make 1 file"},
        {"", "name: a, boards: [{start: 12345678x, goal: 12345678x}]", "per-case"},
        {"board: {goal: per-case}\n", "name: a, boards: [12345678x]", "goal: is missing"},
        {"", "name: a, partial_credit: 1.5", "from 0 to 1"},
        {"answer: {accept: any}\n", "name: a, partial_credit: 0.5", "shortest"},
        {"", "name: sample, hidden: true", "statement"},
        {"", "name: a, size: 4x4", "what `board` allows"},
        {SIZED, "name: a, size: 5x5", "give a depth"},
        {SIZED, "name: a, size: 2-3, depth: 10", "no 2x2 board"},
        {SIZED, "name: a, size: 2-3, depth: deepest", "need one size"},
        {SIZED, "name: a, size: 5x5, hardest: astar", "at most 16 cells"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        char *yaml = string_printf("groups:\n- {name: first, depth: 0%s}\n- {%s}\n%s",
                                   strstr(refusals[i].rules, "size") ? ", size: 3x3" : "",
                                   refusals[i].group, refusals[i].rules);
        struct problem problem;
        struct error error;
        require(!try_parse_problem(&problem, yaml, &error), "accepted %s", yaml);
        assert_contains(error.message, "puzzle.yaml:4: ");
        assert_contains(error.message, refusals[i].message);
        assert_int_equal(error_get_exit_status(&error), STATUS_BAD_INPUT);
        free(yaml);
    }
}

TEST(refuses_a_later_generator)
{
    struct problem problem;
    struct error error;
    assert_false(try_parse_problem(&problem, "generator: 2", &error));
    assert_contains(error.message, "puzzle.yaml:2: generator: version 2 needs a newer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_key),
        cmocka_unit_test(refuses_what_cannot_be_built),
        cmocka_unit_test(refuses_a_later_generator),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
