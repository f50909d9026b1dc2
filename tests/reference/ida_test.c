#include "common/memory.h"
#include "common/os/parallel.h"
#include "reference/distance_table.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

static void check_against_oracle(struct solver *solver, const struct board *start,
                                 const struct board *goal, struct random *random)
{
    struct solve_options options;
    solve_options_init(&options);
    options.algorithm = ALGORITHM_IDASTAR;
    options.jobs = 1 + (int)random_draw_below(random, 3);
    draw_move_order(options.order, random);
    char *expected = oracle_find_path(start, goal, options.order);
    struct task task = solve_board(solver, &options, start, goal);
    assert_int_equal(task.outcome, OUTCOME_SOLVED);
    assert_string_equal(task.path, expected);
    int estimate = solver_estimate(solver, start, goal);
    assert_true(estimate <= task.length && (task.length - estimate) % 2 == 0);
    free(task.path);
    free(expected);
}

/* Each cell of the goal's blank needs tables of its own, up to mirroring. Beyond 12 cells they take
 * a while, so without EXHAUSTIVE only the corners are tried there, and all of 4x4. */
static void check_shape(struct solver *solver, int rows, int columns, struct random *random)
{
    int cells = rows * columns;
    for (int blank = 0; blank < cells; blank++) {
        bool corner = blank / columns % (rows - 1) == 0 && blank % columns % (columns - 1) == 0;
        if (cells > 12 && !corner && rows != columns && !getenv("EXHAUSTIVE"))
            continue;
        struct board start, goal;
        init_random_goal(&goal, rows, columns, blank, random);
        if (cells <= 9)
            init_random_solvable(&start, &goal, random);
        else
            init_random_walk(&start, &goal, 36, random);
        check_against_oracle(solver, &start, &goal, random);
        board_release(&start);
        board_release(&goal);
    }
}

TEST(every_shape_agrees_with_an_independent_search)
{
    struct random random;
    random_init_text(&random, "shapes");
    struct solver *solver = solver_create();
    for (int rows = 2; rows <= 8; rows++)
        for (int columns = 2; rows * columns <= (is_full_run() ? 16 : 12); columns++)
            check_shape(solver, rows, columns, &random);
    check_shape(solver, 5, 5, &random);
    check_shape(solver, 3, 6, &random);
    solver_destroy(solver);
}

TEST(deep_narrow_boards_agree_with_the_complete_table)
{
    struct random random;
    random_init_text(&random, "narrow");
    struct solver *solver = solver_create();
    struct solve_options options;
    solve_options_init(&options);
    options.algorithm = ALGORITHM_IDASTAR;
    for (int round = 0; round < (is_full_run() ? 200 : 40); round++) {
        struct board start, goal;
        draw_move_order(options.order, &random);
        init_random_goal(&goal, 2, 5, 7, &random);
        init_random_solvable(&start, &goal, &random);
        char *expected =
            distance_table_find_path(solver_get_table(solver, &goal), &start, options.order);
        struct task task = solve_board(solver, &options, &start, &goal);
        assert_string_equal(task.path, expected);
        free(task.path);
        free(expected);
        board_release(&start);
        board_release(&goal);
    }
    solver_destroy(solver);
}

TEST(a_depth_limit_is_exact_in_every_algorithm)
{
    struct board start, goal;
    board_init(&start, 3, 3, (const int[]){8, 6, 7, 2, 5, 4, 3, 0, 1});
    board_init_goal(&goal, 3, 3, GOAL_ORDERED);
    struct solver *solver = solver_create();
    struct solve_options options;
    solve_options_init(&options);
    options.mode = SOLVE_LENGTH;
    for (options.algorithm = 0; options.algorithm <= ALGORITHM_IDASTAR; options.algorithm++) {
        for (options.max_depth = 29; options.max_depth <= 32; options.max_depth++) {
            struct task task = solve_board(solver, &options, &start, &goal);
            bool within = options.max_depth >= 31;
            assert_int_equal(task.outcome, within ? OUTCOME_SOLVED : OUTCOME_TOO_DEEP);
            assert_int_equal(task.length, within ? 31 : options.max_depth + 1);
            assert_null(task.path);
        }
    }
    solver_destroy(solver);
    board_release(&start);
    board_release(&goal);
}

TEST(a_timeout_keeps_its_bound_and_skips_the_later_boards)
{
    struct random random;
    struct error error;
    struct board start, goal;
    random_init_text(&random, "timeout");
    board_init_goal(&goal, 6, 6, GOAL_ORDERED);
    init_random_solvable(&start, &goal, &random);
    struct solver *solver = solver_create();
    struct solve_options options;
    solve_options_init(&options);
    options.timeout_ms = 20;
    options.jobs = 1;
    struct task tasks[] = {{.start = &start, .goal = &goal}, {.start = &start, .goal = &goal}};
    assert_ok(solver_solve(solver, &options, tasks, COUNT_OF(tasks), &error), &error);
    assert_int_equal(tasks[0].outcome, OUTCOME_TIMED_OUT);
    assert_true(tasks[0].length >= solver_estimate(solver, &start, &goal));
    assert_int_equal(tasks[1].outcome, OUTCOME_SKIPPED);
    assert_false(task_check_finished(&tasks[0], &options, &error));
    assert_contains(error.message, "in 20 ms; the board needs at least");
    solver_destroy(solver);
    board_release(&start);
    board_release(&goal);
}

/* cmocka's checks are for the main thread only. */
static bool solve_seeded_board(void *solver, size_t index, int)
{
    struct random random;
    struct error error;
    struct board start, goal;
    struct solve_options options;
    struct digest seed = hash_bytes(&index, sizeof index);
    random_init(&random, &seed);
    solve_options_init(&options);
    init_random_goal(&goal, 3, 3 + (int)index % 2, (int)index % 9, &random);
    init_random_walk(&start, &goal, 24, &random);
    struct task task = {.start = &start, .goal = &goal};
    char *expected = oracle_find_path(&start, &goal, options.order);
    bool correct = solver_solve(solver, &options, &task, 1, &error) && !strcmp(task.path, expected);
    free(task.path);
    free(expected);
    board_release(&start);
    board_release(&goal);
    return correct;
}

TEST(threads_may_share_a_solver)
{
    struct solver *solver = solver_create();
    assert_true(parallel_for(4, 100, solve_seeded_board, solver));
    solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_agrees_with_an_independent_search),
        cmocka_unit_test(deep_narrow_boards_agree_with_the_complete_table),
        cmocka_unit_test(a_depth_limit_is_exact_in_every_algorithm),
        cmocka_unit_test(a_timeout_keeps_its_bound_and_skips_the_later_boards),
        cmocka_unit_test(threads_may_share_a_solver),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
