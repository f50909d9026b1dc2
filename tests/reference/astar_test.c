#include "reference/astar.h"
#include "reference/distance_table.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

struct fixture {
    struct solver *solver;
    const struct distance_table *table;
    struct board goal;
    struct board start;
    struct astar_options options;
    struct random random;
    int64_t events[EVENT_GOAL + 1];
};

static int set_up(void **state)
{
    struct fixture *fixture = *state = test_calloc(1, sizeof *fixture);
    fixture->solver = solver_create();
    board_init_goal(&fixture->goal, 3, 3, GOAL_ORDERED);
    board_init(&fixture->start, 3, 3, (const int[]){2, 3, 4, 1, 5, 0, 7, 6, 8});
    fixture->table = solver_get_table(fixture->solver, &fixture->goal);
    astar_options_init(&fixture->options);
    fixture->options.context = fixture;
    random_init_text(&fixture->random, "astar");
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    solver_destroy(fixture->solver);
    board_release(&fixture->goal);
    board_release(&fixture->start);
    test_free(fixture);
    return 0;
}

static struct astar_result run_astar(const struct fixture *fixture)
{
    return astar_search(&fixture->start, &fixture->goal, &fixture->options);
}

static void check_first_paths(struct fixture *fixture)
{
    for (int round = 0; round < 20; round++) {
        board_release(&fixture->start);
        init_random_walk(&fixture->start, &fixture->goal, round, &fixture->random);
        draw_move_order(fixture->options.order, &fixture->random);
        char *expected = oracle_find_path(&fixture->start, &fixture->goal, fixture->options.order);
        struct astar_result result = run_astar(fixture);
        assert_string_equal(result.path, expected);
        free(result.path);
        free(expected);
    }
}

static void every_heuristic_gives_the_first_shortest_path(void **state)
{
    struct fixture *fixture = *state;
    for (enum heuristic_kind kind = HEURISTIC_ZERO; kind <= HEURISTIC_CONFLICTS; kind++) {
        fixture->options.heuristic = kind;
        check_first_paths(fixture);
    }
}

static double estimate_inconsistently(void *context, const struct board *board)
{
    const struct fixture *fixture = context;
    return board->blank % 3 ? distance_table_lookup(fixture->table, board) : 0;
}

static void an_inconsistent_heuristic_gives_the_first_shortest_path(void **state)
{
    struct fixture *fixture = *state;
    fixture->options.estimate = estimate_inconsistently;
    check_first_paths(fixture);
}

static void conflicts_never_overestimate_and_change_by_one_with_each_move(void **state)
{
    struct fixture *fixture = *state;
    struct board *board = &fixture->start;
    struct heuristic conflicts;
    heuristic_init(&conflicts, HEURISTIC_CONFLICTS, &fixture->goal);
    for (uint32_t rank = 0; rank < 362880; rank++) {
        unrank_board(rank, board);
        if (!board_is_solvable(board, &fixture->goal))
            continue;
        int estimate = heuristic_estimate(&conflicts, board);
        assert_true(estimate <= distance_table_lookup(fixture->table, board));
        if (board_move(board, (enum move)(rank % MOVE_COUNT)))
            assert_int_equal(abs(heuristic_estimate(&conflicts, board) - estimate), 1);
    }
    board_release(board);
    board_init(board, 3, 3, (const int[]){3, 2, 1, 4, 5, 6, 7, 8, 0});
    assert_int_equal(heuristic_estimate(&conflicts, board), 4 + 2 * 2);
    heuristic_release(&conflicts);
}

static bool count_event(void *context, const struct astar_step *step)
{
    struct fixture *fixture = context;
    fixture->events[step->event]++;
    assert_true(step->f == step->g + step->h);
    return true;
}

/* The 12 boards that a 2x2 board can reach form a ring. */
static void the_counters_are_exact_on_a_ring(void **state)
{
    struct fixture *fixture = *state;
    board_release(&fixture->start);
    board_release(&fixture->goal);
    board_init(&fixture->start, 2, 2, (const int[]){2, 1, 3, 0});
    board_init_goal(&fixture->goal, 2, 2, GOAL_ORDERED);
    fixture->options.observe = count_event;
    struct astar_result result = run_astar(fixture);
    assert_int_equal(result.status, ASTAR_EXHAUSTED);
    assert_int_equal(result.expanded, 12);
    assert_int_equal(result.generated, 24);
    assert_int_equal(result.peak_frontier, 2);
    assert_int_equal(fixture->events[EVENT_EXPANDED], 12);
    assert_int_equal(fixture->events[EVENT_GOAL], 0);
}

static void budgets_stop_the_search(void **state)
{
    struct fixture *fixture = *state;
    fixture->options.heuristic = HEURISTIC_ZERO;
    fixture->options.max_expanded = 100;
    struct astar_result result = run_astar(fixture);
    assert_int_equal(result.status, ASTAR_NODE_LIMIT);
    assert_int_equal(result.expanded, 100);

    fixture->options.max_expanded = NO_LIMIT;
    fixture->options.max_bytes = 10000;
    result = run_astar(fixture);
    assert_int_equal(result.status, ASTAR_MEMORY_LIMIT);
    assert_null(result.path);
    assert_in_range(result.bound, 1, 19);
}

static void greedy_search_finds_a_longer_path(void **state)
{
    struct fixture *fixture = *state;
    fixture->options.heuristic = HEURISTIC_MISPLACED;
    fixture->options.g_weight = 0;
    struct astar_result result = run_astar(fixture);
    assert_true(path_solves(&fixture->start, &fixture->goal, result.path, strlen(result.path)));
    assert_true(strlen(result.path) > 19);
    free(result.path);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_heuristic_gives_the_first_shortest_path),
        WITH_FIXTURE(an_inconsistent_heuristic_gives_the_first_shortest_path),
        WITH_FIXTURE(conflicts_never_overestimate_and_change_by_one_with_each_move),
        WITH_FIXTURE(the_counters_are_exact_on_a_ring),
        WITH_FIXTURE(budgets_stop_the_search),
        WITH_FIXTURE(greedy_search_finds_a_longer_path),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
