#include <math.h>

#include "common/memory.h"
#include "gen/depth_limits.h"
#include "gen/generator.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

#define MANY "input: {cases: counted}\n"
#define SIX "board: {rows: 2, columns: 3}\n"

static struct case_list take_prefix(const struct case_list *cases, size_t count)
{
    return (struct case_list){.items = cases->items, .count = count};
}

/* Draws 40 * `kinds` boards; chi-squared must be within five standard deviations. */
static void check_uniform(const char *yaml, struct board_spec spec, size_t kinds)
{
    struct problem problem;
    open_problem(&problem, yaml);
    struct gen_context gen;
    gen_context_init(&gen, &problem.rules, 1);
    struct random random;
    random_init_text(&random, "uniform");
    struct board goal;
    gen_context_init_goal(&gen, &random, 2, 3, &goal);

    int *counts = ALLOCATE(int, 1 << 20); /* by the first five tiles */
    for (size_t i = 0; i < 40 * kinds; i++) {
        struct board board;
        struct error error;
        assert_ok(gen_context_draw(&gen, &random, &goal, spec, &board, &error), &error);
        assert_int_equal(board_is_solvable(&board, &goal), spec.solvable);
        counts[board64_from_board(&board) & 0xfffff]++;
        board_release(&board);
    }
    double chi_squared = 0, freedom = (double)kinds - 1;
    size_t distinct_count = 0;
    for (size_t i = 0; i < 1 << 20; i++) {
        distinct_count += counts[i] > 0;
        chi_squared += counts[i] ? (counts[i] - 40) * (counts[i] - 40) / 40.0 : 0;
    }
    assert_int_equal(distinct_count, kinds);
    require(fabs(chi_squared - freedom) < 5 * sqrt(2 * freedom), "chi-squared is %f", chi_squared);
    free(counts);
    board_release(&goal);
    gen_context_release(&gen);
    problem_release(&problem);
}

TEST(draws_are_uniform)
{
    check_uniform(SIX, (struct board_spec){true, ANY_DEPTH, ANY_CELL}, 360);
    check_uniform(SIX, (struct board_spec){false, ANY_DEPTH, ANY_CELL}, 360);
    check_uniform(SIX, (struct board_spec){true, ANY_DEPTH, 1}, 60);
    check_uniform(SIX, (struct board_spec){true, 14, ANY_CELL}, 44);
    check_uniform(SIX "input: {max_depth: 7}", (struct board_spec){true, ANY_DEPTH, ANY_CELL}, 46);
}

TEST(depth_index_has_the_published_counts)
{
    static const uint32_t counts[] = {1,     2,     4,     8,     16,    20,    39,    62,
                                      116,   152,   286,   396,   748,   1024,  1893,  2512,
                                      4485,  5638,  9529,  10878, 16993, 17110, 23952, 20224,
                                      24047, 15578, 14560, 6274,  3910,  760,   221,   2};
    struct board goal;
    board_init_goal(&goal, 3, 3, GOAL_ORDERED);
    struct depth_index *list = nullptr;
    const struct depth_index *depth_index = depth_index_get(&list, &goal);
    assert_int_equal(depth_index->deepest, 31);
    for (size_t depth = 0; depth < COUNT_OF(counts); depth++)
        assert_int_equal(depth_index->first[depth + 1] - depth_index->first[depth], counts[depth]);
    depth_index_release_all(list);
    board_release(&goal);
}

TEST(max_exact_depth_is_that_of_the_deepest_board)
{
    static const int shapes[][3] = {{2, 2, 0}, {2, 3, 0}, {3, 2, 2}, {2, 4, 7},
                                    {2, 4, 2}, {4, 2, 3}, {3, 3, 0}, {3, 3, 5},
                                    {3, 3, 4}, {2, 5, 1}, {5, 2, 5}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (shapes[i][0] * shapes[i][1] > 9 && !is_full_run())
            continue;
        struct rules rules;
        rules_init(&rules);
        rules.goal = GOAL_LISTED;
        board_init_goal(&rules.listed_goal, shapes[i][0], shapes[i][1], GOAL_BLANK_FIRST);
        board_swap(&rules.listed_goal, 0, shapes[i][2]);
        struct depth_index *list = nullptr;
        assert_int_equal(get_max_exact_depth(&rules, shapes[i][0], shapes[i][1]),
                         depth_index_get(&list, &rules.listed_goal)->deepest);
        depth_index_release_all(list);
        rules_release(&rules);
    }
}

TEST(depths_are_exact_on_every_kind_of_board)
{
    static const char *const boards[] = {"rows: 3, columns: 3, goal: snail",
                                         "rows: 2, columns: 4, goal: per-case",
                                         "rows: 3, columns: 4",
                                         "rows: 6, columns: 2, goal: blank-first",
                                         "rows: 4, columns: 4, goal: snail",
                                         "rows: 5, columns: 5, goal: per-case"};
    for (size_t i = 0; i < (is_full_run() ? COUNT_OF(boards) : 3); i++) {
        char *yaml =
            string_printf("board: {%s}\ngroups: [{name: a, tests: 10, depth: 0-27}]", boards[i]);
        struct case_list cases = generate_problem_boards(yaml);
        for (size_t k = 0; k < 10; k++)
            assert_int_equal(oracle_get_depth(&cases.items[k]), 3 * k);
        case_list_release(&cases);
        free(yaml);
    }
}

TEST(nothing_repeats_until_the_boards_run_out)
{
    struct case_list cases =
        generate_problem_boards(SIX MANY "groups:\n- {name: a, boards: [12345x]}\n"
                                         "- {name: b, cases: 100, depth: 0-21}\n"
                                         "- {name: c, cases: 300}");
    struct case_list all = take_prefix(&cases, 360);
    assert_int_equal(count_distinct(&all), 360);
    assert_int_equal(cases.count, 401);
    case_list_release(&cases);

    /* 1 + 2 + 4 + 10 + 24 boards of 4x4 need at most four moves. */
    cases = generate_problem_boards(
        "board: {rows: 4, columns: 4}\ngroups: [{name: a, tests: 45, depth: 0-4}]");
    all = take_prefix(&cases, 41);
    assert_int_equal(count_distinct(&all), 41);
    assert_int_equal(count_distinct(&cases), 41);
    case_list_release(&cases);
}

TEST(deepest_continues_with_the_next_deepest)
{
    struct case_list cases =
        generate_problem_boards(SIX "groups: [{name: a, tests: 8, depth: deepest}]");
    for (size_t i = 0; i < 8; i++)
        assert_int_equal(oracle_get_depth(&cases.items[i]), i == 0 ? 21 : i <= 6 ? 20 : 19);
    case_list_release(&cases);
}

TEST(the_blank_takes_every_cell_in_turn)
{
    static const char *const problems[] = {
        "groups: [{name: a, tests: 20, blank: every-cell, solvable: mixed}]",
        "groups: [{name: a, tests: 20, blank: every-cell, depth: 8-12}]",
        "board: {rows: 4, columns: 4}\ngroups: [{name: a, tests: 20, blank: every-cell, depth: "
        "8-12}]"};
    for (size_t i = 0; i < (is_full_run() ? COUNT_OF(problems) : 2); i++) {
        struct case_list cases = generate_problem_boards(problems[i]);
        for (int k = 0; k < 20; k++) {
            assert_int_equal(cases.items[k].start.blank,
                             k % board_count_cells(&cases.items[k].start));
            if (i > 0)
                assert_in_range(oracle_get_depth(&cases.items[k]), 8, 12);
        }
        case_list_release(&cases);
    }
}

TEST(max_depth_is_respected)
{
    struct case_list cases = generate_problem_boards(
        "board: {rows: 3, columns: 4}\ninput: {max_depth: 25}\ngroups: [{name: a, tests: 20}]");
    for (size_t i = 0; i < cases.count; i++)
        assert_in_range(oracle_get_depth(&cases.items[i]), 10, 25);
    case_list_release(&cases);
}

TEST(mixed_sizes_follow_the_rules)
{
    struct case_list cases =
        generate_problem_boards("board: {rows: 2-99, columns: 2-99, odd_side: true}\n"
                                "input: {size: rows-columns, cases: counted}\n"
                                "answer: {solvable: 'YES', unsolvable: 'NO'}\n"
                                "groups: [{name: a, cases: 200, size: 3-4x4-6, solvable: mixed}]");
    unsigned sizes = 0, solvable = 0;
    for (size_t i = 0; i < cases.count; i++) {
        const struct board *start = &cases.items[i].start;
        sizes |= 1U << (3 * (start->rows - 3) + start->columns - 4);
        solvable += board_is_solvable(start, &cases.items[i].goal);
    }
    assert_int_equal(sizes, 027); /* 3x4, 3x5, 3x6 and 4x5 */
    assert_int_equal(solvable, 100);
    case_list_release(&cases);
}

TEST(a_group_depends_on_no_other_but_through_repeats)
{
    struct case_list alone = generate_problem_boards("groups: [{name: a, tests: 5}]");
    struct case_list among = generate_problem_boards(
        "groups: [{name: b, tests: 5}, {name: a, tests: 5}, {name: c, tests: 5}]");
    assert_int_equal(count_distinct(&among), 15);
    for (size_t i = 0; i < 5; i++)
        assert_true(board_equals(&alone.items[i].start, &among.items[5 + i].start));
    case_list_release(&alone);
    case_list_release(&among);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_are_uniform),
        cmocka_unit_test(depth_index_has_the_published_counts),
        cmocka_unit_test(max_exact_depth_is_that_of_the_deepest_board),
        cmocka_unit_test(depths_are_exact_on_every_kind_of_board),
        cmocka_unit_test(nothing_repeats_until_the_boards_run_out),
        cmocka_unit_test(deepest_continues_with_the_next_deepest),
        cmocka_unit_test(the_blank_takes_every_cell_in_turn),
        cmocka_unit_test(max_depth_is_respected),
        cmocka_unit_test(mixed_sizes_follow_the_rules),
        cmocka_unit_test(a_group_depends_on_no_other_but_through_repeats),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
