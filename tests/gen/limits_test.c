/* Bounds on depth, input.min_depth, and boards of one row or column. */
#include "common/memory.h"
#include "gen/case_set.h"
#include "gen/depth_limits.h"
#include "gen/shuffle.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

/* Every board that moves can reach from `goal`, with its depth in `line`. */
static struct case_list list_reachable_boards(const struct board *goal, struct case_set *seen)
{
    struct case_list list = {};
    case_set_add(seen, goal, goal);
    case_list_add(&list, goal, goal, 0);
    for (size_t i = 0; i < list.count; i++) {
        for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++) {
            struct board next;
            board_init_copy(&next, &list.items[i].start);
            if (board_move(&next, move) && case_set_add(seen, &next, goal) == NOVELTY_NEW)
                case_list_add(&list, &next, goal, list.items[i].line + 1);
            board_release(&next);
        }
    }
    return list;
}

static void check_strip(struct solver *solver, struct random *random, int rows, int columns)
{
    struct board goal;
    shuffle_init_any(random, rows, columns, &goal);
    struct case_set seen = {};
    struct case_list reached = list_reachable_boards(&goal, &seen);
    for (int i = 0; i < 100; i++) {
        struct board board;
        shuffle_init_any(random, rows, columns, &board);
        assert_int_equal(board_is_solvable(&board, &goal), case_set_contains(&seen, &board, &goal));
        board_release(&board);
    }
    struct solve_options options;
    solve_options_init(&options);
    for (size_t i = 0; i < reached.count; i++) {
        struct task task = {.start = &reached.items[i].start, .goal = &goal};
        struct error error;
        options.algorithm = (enum algorithm)(i % 4);
        assert_ok(solver_solve(solver, &options, &task, 1, &error), &error);
        assert_int_equal(task.length, reached.items[i].line);
        assert_true(path_solves(task.start, &goal, task.path, strlen(task.path)));
        tasks_release(&task, 1);
    }
    case_list_release(&reached);
    case_set_release(&seen);
    board_release(&goal);
}

TEST(strips_agree_with_a_breadth_first_search)
{
    struct solver *solver = solver_create();
    struct random random;
    random_init_text(&random, "strips");
    for (int round = 0; round < 60; round++) {
        check_strip(solver, &random, 1, 1 + round % 6);
        check_strip(solver, &random, 1 + round % 6, 1);
    }
    check_strip(solver, &random, 1, 300);
    solver_destroy(solver);
}

TEST(a_group_gets_every_board_of_a_strip_once)
{
    struct case_list cases = generate_problem_boards(
        "board: {rows: 4, columns: 1}\n"
        "groups: [{name: a, tests: 4}, {name: b, tests: 20, solvable: false}]");
    assert_int_equal(count_distinct(&cases), 24);
    for (size_t i = 0; i < cases.count; i++)
        assert_int_equal(board_is_solvable(&cases.items[i].start, &cases.items[i].goal), i < 4);
    case_list_release(&cases);
}

TEST(no_kind_of_group_breaks_min_depth)
{
    static const struct {
        const char *board, *groups;
        int min_depth;
    } problems[] = {
        {"rows: 2, columns: 2", "{name: a, tests: 30}, {name: b, tests: 20, depth: deepest}", 3},
        {"rows: 2, columns: 3", "{name: a, tests: 60, traps: classic-2}", 1},
        {"rows: 2, columns: 3", "{name: a, tests: 60, hardest: astar}", 19},
        {"rows: 2, columns: 3, goal: per-case", "{name: a, tests: 60, traps: classic-2}", 12},
        {"rows: 1, columns: 9", "{name: a, tests: 20, traps: classic-2}", 4},
        {"rows: 3, columns: 4", "{name: a, tests: 10}", 34},
    };
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        char *yaml = string_printf("board: {%s}\ninput: {min_depth: %d}\ngroups: [%s]\n"
                                   "answer: {solvable: 'Y', unsolvable: 'N'}",
                                   problems[i].board, problems[i].min_depth, problems[i].groups);
        struct case_list cases = generate_problem_boards(yaml);
        assert_true(cases.count >= 10);
        for (const struct puzzle_case *item = cases.items; item < cases.items + cases.count; item++)
            require(!board_is_solvable(&item->start, &item->goal) ||
                        oracle_get_depth(item) >= problems[i].min_depth,
                    "%s", yaml);
        case_list_release(&cases);
        free(yaml);
    }
}

TEST(impossible_requests_are_refused_with_their_cause)
{
    static const struct {
        const char *yaml, *message;
    } refusals[] = {
        {"input: {min_depth: 1}\ngroups: [{name: a, traps: classic-1}]", "use classic-2"},
        {"input: {min_depth: 2}\ngroups: [{name: a, depth: 1-5}]", "shallower than 2"},
        {"input: {min_depth: 32}\ngroups: [{name: a}]", "no 3x3 board needs the 32 moves"},
        {"board: {rows: 4, columns: 4}\ninput: {min_depth: 75}\ngroups: [{name: a}]",
         "depth of 70"},
        {"input: {min_depth: 9, max_depth: 8}", "max_depth"},
        {"board: {rows: 1, columns: 2}\ngroups: [{name: a, solvable: false}]", "fewer than 3"},
        {"board: {rows: 1, columns: 6}\ngroups: [{name: a, depth: 6}]", "more than 5 moves"},
        {"board: {rows: 5, columns: 5}\nanswer: {unsolvable_above: 90}\ngroups: [{name: a}]",
         "give a depth"},
        {"board: {tiles: [A, B, C]}", "8 names"},
        {"board: {rows: 2, columns: 2, tiles: [A, B, A]}", "twice"},
        {"board: {rows: 2, columns: 2, tiles: [A, B, x]}", "the blank"},
        {"board: {rows: 2, columns: 2, tiles: [A, B, 'C D']}", "letters and digits"},
        {"board: {rows: 2, columns: 2, tiles: [A, B, CC]}\ninput: {layout: packed}",
         "one character"},
        {"board: {rows: 2, columns: 5, blank: '{cells}'}\ninput: {layout: packed-grid}",
         "one character"},
        {"input: {layout: packed, separator: ','}", "separator"},
        {"input: {separator: '1'}", "punctuation"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        struct problem problem;
        struct error error;
        require(!try_parse_problem(&problem, refusals[i].yaml, &error), "%s", refusals[i].yaml);
        assert_contains(error.message, refusals[i].message);
    }
}

TEST(a_bound_at_the_diameter_cannot_be_exceeded)
{
    struct rules rules;
    rules_init(&rules);
    for (rules.goal = GOAL_ORDERED; rules.goal <= GOAL_SNAIL; rules.goal++) {
        for (int columns = 1; columns <= 4; columns++) {
            struct board goal;
            rules_init_goal(&rules, 2, columns, &goal);
            struct case_set seen = {};
            struct case_list reached = list_reachable_boards(&goal, &seen);
            long deepest = reached.items[reached.count - 1].line;
            assert_true(can_exceed_bound(&rules, deepest - 1, 2, columns));
            assert_false(can_exceed_bound(&rules, deepest, 2, columns));
            case_list_release(&reached);
            case_set_release(&seen);
            board_release(&goal);
        }
    }
    rules.goal = GOAL_BLANK_FIRST;
    assert_true(can_exceed_bound(&rules, 79, 4, 4));
    assert_false(can_exceed_bound(&rules, 80, 4, 4));
    rules.goal = GOAL_PER_CASE;
    assert_true(can_exceed_bound(&rules, 81, 4, 4));
    rules_release(&rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_agree_with_a_breadth_first_search),
        cmocka_unit_test(a_group_gets_every_board_of_a_strip_once),
        cmocka_unit_test(no_kind_of_group_breaks_min_depth),
        cmocka_unit_test(impossible_requests_are_refused_with_their_cause),
        cmocka_unit_test(a_bound_at_the_diameter_cannot_be_exceeded),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
