#include "reference/textbook/textbook.h"

#include <math.h>

#include "common/random.h"
#include "common/text/units.h"
#include "lab/compare.h"
#include "puzzle/freeform/board_text.h"
#include "reference/distance_table.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

static const struct search_limits HIGH_LIMITS = {100000000, GIB};

static struct board parse_board(const char *text)
{
    struct board board;
    struct error error;
    assert_ok(board_parse(text, (struct shape){0, 0}, &board, &error), &error);
    return board;
}

static void expect_counts(enum search_kind kind, const char *tiles, size_t length, int64_t expanded)
{
    struct board start = parse_board(tiles), goal = parse_board("012345678");
    struct search_request request = {.start = &start, .goal = &goal};
    struct astar_result result =
        method_run((struct method){.search = kind}, HIGH_LIMITS, nullptr, request);
    assert_int_equal(result.expanded, expanded);
    assert_int_equal(strlen(result.path), length);
    assert_true(path_solves(&start, &goal, result.path, length));
    free(result.path);
    board_release(&start);
    board_release(&goal);
}

TEST(the_counts_are_those_that_columbia_publishes)
{
    expect_counts(SEARCH_BFS, "125340678", 3, 10);
    expect_counts(SEARCH_BFS, "618402735", 20, 54094);
    expect_counts(SEARCH_DFS, "618402735", 46142, 51015);
}

static void check_every_method(struct solver *solver, const struct board *start,
                               const struct board *goal, size_t distance)
{
    for (enum search_kind kind = SEARCH_BFS; kind <= SEARCH_IDASTAR; kind++) {
        for (int heuristic = 0; heuristic < (search_is_informed(kind) ? LAB_HEURISTICS : 1);
             heuristic++) {
            struct search_request request = {.start = start, .goal = goal};
            struct astar_result result =
                method_run((struct method){kind, heuristic, 1.5}, HIGH_LIMITS, solver, request);
            assert_int_equal(result.status, ASTAR_SOLVED);
            size_t length = strlen(result.path);
            assert_true(path_solves(start, goal, result.path, length));
            if (kind == SEARCH_WEIGHTED)
                assert_true(2 * length <= 3 * distance);
            else if (kind != SEARCH_DFS && kind != SEARCH_GREEDY)
                assert_int_equal(length, distance);
            free(result.path);
        }
    }
}

TEST(every_search_meets_its_length_bound_on_every_2x3_board)
{
    struct solver *solver = solver_create();
    struct board goal = parse_board("4 0 1 / 2 5 3"), start = parse_board("4 0 1 / 2 5 3");
    const struct distance_table *table = solver_get_table(solver, &goal);
    int solvable_count = 0;
    for (uint32_t rank = 0; rank < 720; rank++) {
        unrank_board(rank, &start);
        int distance = distance_table_lookup(table, &start);
        solvable_count += distance >= 0;
        if (distance >= 0)
            check_every_method(solver, &start, &goal, (size_t)distance);
    }
    assert_int_equal(solvable_count, 360);
    board_release(&start);
    board_release(&goal);
    solver_destroy(solver);
}

TEST(bidirectional_search_is_optimal_on_random_3x3_boards)
{
    struct solver *solver = solver_create();
    struct board goal = parse_board("123804765"), start = parse_board("123804765");
    const struct distance_table *table = solver_get_table(solver, &goal);
    struct random random;
    random_init_text(&random, "both ways");
    for (int i = 0; i < (is_full_run() ? 200 : 40); i++) {
        board_release(&start);
        init_random_solvable(&start, &goal, &random);
        struct astar_result result =
            method_run((struct method){.search = SEARCH_BIDIRECTIONAL}, HIGH_LIMITS, nullptr,
                       (struct search_request){.start = &start, .goal = &goal});
        size_t distance = (size_t)distance_table_lookup(table, &start);
        assert_int_equal(strlen(result.path), distance);
        assert_true(path_solves(&start, &goal, result.path, distance));
        free(result.path);
    }
    board_release(&start);
    board_release(&goal);
    solver_destroy(solver);
}

TEST(every_search_stops_at_its_budget)
{
    struct board start = parse_board("867254301"), goal = parse_board("123456780");
    struct search_request request = {.start = &start, .goal = &goal};
    for (enum search_kind kind = SEARCH_BFS; kind <= SEARCH_IDASTAR; kind++) {
        struct method method = {kind, HEURISTIC_MISPLACED, 2};
        struct astar_result result =
            method_run(method, (struct search_limits){25, GIB}, nullptr, request);
        assert_int_equal(result.status, ASTAR_NODE_LIMIT);
        assert_int_equal(result.expanded, 25);
        assert_null(result.path);
        if (kind == SEARCH_IDS || kind == SEARCH_IDASTAR)
            continue; /* they remember no boards */
        for (int64_t bytes = 1; bytes < 1000; bytes *= 2) {
            result = method_run(method, (struct search_limits){HIGH_LIMITS.nodes, bytes}, nullptr,
                                request);
            assert_int_equal(result.status, ASTAR_MEMORY_LIMIT);
            assert_null(result.path);
        }
    }
    board_release(&start);
    board_release(&goal);
}

TEST(the_branching_factor_is_that_of_a_uniform_tree)
{
    assert_true(fabs(compute_branching_factor(3 + 9 + 27, 3) - 3) < 1e-4);
    assert_true(fabs(compute_branching_factor(52, 5) - 1.92) < 0.005); /* Russell and Norvig's */
    assert_true(fabs(compute_branching_factor(40000, 40000) - 1) < 1e-4);
    assert_true(fabs(compute_branching_factor(4, 1) - 4) < 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counts_are_those_that_columbia_publishes),
        cmocka_unit_test(every_search_meets_its_length_bound_on_every_2x3_board),
        cmocka_unit_test(bidirectional_search_is_optimal_on_random_3x3_boards),
        cmocka_unit_test(every_search_stops_at_its_budget),
        cmocka_unit_test(the_branching_factor_is_that_of_a_uniform_tree),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
