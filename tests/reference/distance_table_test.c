#include <stdio.h>

#include "common/memory.h"
#include "common/os/parallel.h"
#include "reference/distance_table.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

constexpr int ALL_BOARDS = 362880;

/* The published number of boards at each depth. */
static const uint32_t eight_puzzle_counts[] = {
    1,     2,     4,     8,     16,    20,   39,   62,   116,   152,   286,
    396,   748,   1024,  1893,  2512,  4485, 5638, 9529, 10878, 16993, 17110,
    23952, 20224, 24047, 15578, 14560, 6274, 3910, 760,  221,   2};

static struct task *solve_all(const struct board *boards, const struct board *goal, size_t stride,
                              enum algorithm algorithm)
{
    struct error error;
    struct solve_options options;
    solve_options_init(&options);
    options.algorithm = algorithm;
    struct task *tasks = ALLOCATE(struct task, ALL_BOARDS / stride);
    for (size_t i = 0; i < ALL_BOARDS / stride; i++)
        tasks[i] = (struct task){.start = &boards[i * stride], .goal = goal};
    struct solver *solver = solver_create();
    assert_ok(solver_solve(solver, &options, tasks, ALL_BOARDS / stride, &error), &error);
    solver_destroy(solver);
    return tasks;
}

static void check_agreement(const struct task *all, const struct board *boards, size_t stride,
                            enum algorithm algorithm)
{
    struct task *tasks = solve_all(boards, all->goal, stride, algorithm);
    for (size_t i = 0; i < ALL_BOARDS / stride; i++) {
        assert_int_equal(tasks[i].length, all[i * stride].length);
        if (tasks[i].length >= 0)
            assert_string_equal(tasks[i].path, all[i * stride].path);
    }
    tasks_release(tasks, ALL_BOARDS / stride);
    free(tasks);
}

static struct board *shuffle_eight_puzzles(void)
{
    struct random random;
    random_init_text(&random, "all boards");
    struct board *boards = ALLOCATE(struct board, ALL_BOARDS);
    for (uint32_t rank = 0; rank < ALL_BOARDS; rank++) {
        uint64_t other = random_draw_below(&random, rank + 1);
        boards[rank] = boards[other];
        board_init_goal(&boards[other], 3, 3, GOAL_ORDERED);
        unrank_board(rank, &boards[other]);
    }
    return boards;
}

/* With EXHAUSTIVE set, the searches too solve every board and not a sample. */
TEST(all_boards_of_the_eight_puzzle)
{
    struct board goal, *boards = shuffle_eight_puzzles();
    board_init_goal(&goal, 3, 3, GOAL_ORDERED);
    struct task *tasks = solve_all(boards, &goal, 1, ALGORITHM_TABLE);
    uint32_t counts[COUNT_OF(eight_puzzle_counts)] = {}, solvable = 0;
    for (size_t i = 0; i < ALL_BOARDS; i++) {
        assert_int_equal(tasks[i].outcome == OUTCOME_SOLVED, board_is_solvable(&boards[i], &goal));
        if (tasks[i].outcome != OUTCOME_SOLVED)
            continue;
        assert_in_range(tasks[i].length, 0, COUNT_OF(counts) - 1);
        assert_int_equal(strlen(tasks[i].path), tasks[i].length);
        assert_true(path_solves(&boards[i], &goal, tasks[i].path, strlen(tasks[i].path)));
        counts[tasks[i].length]++;
        solvable++;
    }
    assert_int_equal(solvable, 181440);
    assert_memory_equal(counts, eight_puzzle_counts, sizeof counts);

    check_agreement(tasks, boards, getenv("EXHAUSTIVE") ? 1 : 540, ALGORITHM_ASTAR);
    check_agreement(tasks, boards, getenv("EXHAUSTIVE") ? 1 : 90, ALGORITHM_IDASTAR);
    tasks_release(tasks, ALL_BOARDS);
    for (size_t i = 0; i < ALL_BOARDS; i++)
        board_release(&boards[i]);
    board_release(&goal);
    free(boards);
    free(tasks);
}

static void check_counts(int rows, int columns, const char *counts)
{
    struct error error;
    struct board goal;
    board_init_goal(&goal, rows, columns, GOAL_BLANK_FIRST);
    struct distance_table *table = distance_table_create(&goal, get_core_count(), &error);
    assert_ok(table, &error);
    int depth = 0;
    for (char *end; *counts == ' '; counts = end)
        assert_int_equal(distance_table_count_at_depth(table, depth++), strtol(counts, &end, 10));
    assert_int_equal(distance_table_get_max_depth(table), depth - 1);
    distance_table_destroy(table);
    board_release(&goal);
}

/* The counts of lightln2/SlidingTilesSolver, for the goal's blank in a corner. */
TEST(the_counts_by_depth_of_small_boards_are_the_published_ones)
{
    check_counts(2, 3, " 1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1");
    check_counts(3, 3,
                 " 1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878"
                 " 16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2");
}

TEST(the_counts_by_depth_are_the_published_ones)
{
    FILE *file = fopen("../shared/data/depth-counts.txt", "r");
    if (!file) {
        print_message("the reference material in ../shared is absent\n");
        skip();
        return;
    }
    int shapes = 0, max = getenv("EXHAUSTIVE") ? TABLE_MAX_CELLS
                          : is_full_run()      ? TABLE_QUICK_CELLS
                                               : 9;
    for (char line[4096], *cursor; fgets(line, sizeof line, file);) {
        int rows = (int)strtol(line, &cursor, 10), columns = (int)strtol(cursor, &cursor, 10);
        if (rows * columns <= max) {
            check_counts(rows, columns, cursor);
            check_counts(columns, rows, cursor);
            shapes++;
        }
    }
    fclose(file);
    assert_true(shapes >= (max > 9 ? 5 : 4));
}

TEST(goals_that_share_a_table_keep_their_own_tiles)
{
    struct random random;
    random_init_text(&random, "goals");
    struct solver *solver = solver_create();
    for (int round = 0; round < 40; round++) {
        struct board start, goal;
        enum move order[MOVE_COUNT];
        draw_move_order(order, &random);
        init_random_goal(&goal, 3, 3, round % 3 * 2, &random);
        init_random_solvable(&start, &goal, &random);
        const struct distance_table *table = solver_get_table(solver, &goal);
        assert_ptr_equal(solver_get_table(solver, &goal), table);
        char *path = distance_table_find_path(table, &start, order);
        char *expected = oracle_find_path(&start, &goal, order);
        assert_string_equal(path, expected);
        free(path);
        free(expected);
        board_release(&start);
        board_release(&goal);
    }
    solver_destroy(solver);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_boards_of_the_eight_puzzle),
        cmocka_unit_test(the_counts_by_depth_of_small_boards_are_the_published_ones),
        cmocka_unit_test(the_counts_by_depth_are_the_published_ones),
        cmocka_unit_test(goals_that_share_a_table_keep_their_own_tiles),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
