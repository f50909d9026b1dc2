#include "reference/row_by_row.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

static size_t solve_and_check(const struct board *start, const struct board *goal)
{
    char *path = row_by_row_solve(start, goal);
    size_t length = strlen(path);
    assert_true(path_solves(start, goal, path, length));
    free(path);
    return length;
}

TEST(every_shape_and_every_cell_of_the_blank)
{
    struct random random;
    random_init_text(&random, "row by row");
    for (int rows = 2; rows <= 6; rows++) {
        for (int columns = 2; columns <= 6; columns++) {
            for (int round = 0; round < 10 * rows * columns; round++) {
                struct board start, goal;
                init_random_goal(&goal, rows, columns, round / 10, &random);
                init_random_solvable(&start, &goal, &random);
                solve_and_check(&start, &goal);
                assert_int_equal(solve_and_check(&goal, &goal), 0);
                board_release(&start);
                board_release(&goal);
            }
        }
    }
}

TEST(a_large_board_takes_a_cubic_number_of_moves)
{
    struct random random;
    struct board start, goal;
    random_init_text(&random, "large");
    board_init_goal(&goal, 40, 40, GOAL_ORDERED);
    init_random_solvable(&start, &goal, &random);
    assert_in_range(solve_and_check(&start, &goal), 40 * 40 * 40, 4 * 40 * 40 * 40);
    board_release(&start);
    board_release(&goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_and_every_cell_of_the_blank),
        cmocka_unit_test(a_large_board_takes_a_cubic_number_of_moves),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
