#include "tests/support/unit.h"

#include "puzzle/board.h"

static void assert_goal(int rows, int columns, enum goal_kind kind, const char *expected)
{
    struct board goal;
    struct text line = {};
    board_init_goal(&goal, rows, columns, kind);
    board_add_line(&line, &goal, "x");
    assert_string_equal(text_get_string(&line), expected);
    assert_int_equal(goal.tiles[goal.blank], 0);
    text_release(&line);
    board_release(&goal);
}

TEST(named_goals)
{
    assert_goal(2, 3, GOAL_ORDERED, "1 2 3 4 5 x");
    assert_goal(2, 3, GOAL_BLANK_FIRST, "x 1 2 3 4 5");
    assert_goal(2, 3, GOAL_SNAIL, "1 2 3 x 5 4");
    assert_goal(3, 3, GOAL_SNAIL, "1 2 3 8 x 4 7 6 5");
    assert_goal(4, 4, GOAL_SNAIL, "1 2 3 4 12 13 14 5 11 x 15 6 10 9 8 7");
}

TEST(moves_stop_at_the_edges)
{
    struct board board, goal;
    board_init(&board, 2, 3, (int[]){1, 2, 3, 0, 4, 5});
    board_init_goal(&goal, 2, 3, GOAL_ORDERED);
    assert_false(board_move(&board, MOVE_LEFT));
    assert_false(board_move(&board, MOVE_DOWN));
    assert_true(path_solves(&board, &goal, "rr", 2));
    assert_true(path_solves(&board, &goal, "udrr", 4));
    assert_false(path_solves(&board, &goal, "r", 1));
    assert_false(path_solves(&board, &goal, "rrr", 3));
    assert_false(path_solves(&board, &goal, "rR", 2));
    board_release(&board);
    board_release(&goal);
}

constexpr int CELLS = 6;
constexpr int CODES = 6 * 6 * 6 * 6 * 6 * 6;

static int encode_board(const struct board *board)
{
    int code = 0;
    for (int cell = 0; cell < CELLS; cell++)
        code = code * CELLS + board->tiles[cell];
    return code;
}

static void flood_fill(struct board *board, bool reached[CODES])
{
    reached[encode_board(board)] = true;
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
        if (!board_move(board, move))
            continue;
        if (!reached[encode_board(board)])
            flood_fill(board, reached);
        board_move(board, move_get_opposite(move));
    }
}

/* Checks every permutation of the cells from `first` on. Returns how many are solvable. */
static int check_permutations(struct board *board, int first, const struct board *goal,
                              const bool reached[CODES])
{
    if (first == CELLS) {
        assert_int_equal(board_is_solvable(board, goal), reached[encode_board(board)]);
        return reached[encode_board(board)];
    }
    int solvable = 0;
    for (int cell = first; cell < CELLS; cell++) {
        board_swap(board, first, cell);
        solvable += check_permutations(board, first + 1, goal, reached);
        board_swap(board, first, cell);
    }
    return solvable;
}

TEST(parity_agrees_with_a_flood_fill)
{
    for (int rows = 2; rows <= 3; rows++) {
        for (enum goal_kind kind = GOAL_ORDERED; kind <= GOAL_SNAIL; kind++) {
            struct board goal, board;
            bool reached[CODES] = {false};
            board_init_goal(&goal, rows, CELLS / rows, kind);
            board_init_copy(&board, &goal);
            flood_fill(&board, reached);
            assert_int_equal(check_permutations(&board, 0, &goal, reached), 360);
            board_release(&board);
            board_release(&goal);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(named_goals),
        cmocka_unit_test(moves_stop_at_the_edges),
        cmocka_unit_test(parity_agrees_with_a_flood_fill),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
