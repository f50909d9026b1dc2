#include "reference/pdb/automaton.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

constexpr int REJECTED = -1;

static int follow_move(const struct automaton_state *automaton, int state, char letter)
{
    for (int i = 0; i < MOVE_COUNT; i++) {
        struct transition transition = automaton[state].moves[i];
        if (transition.valid && MOVE_LETTERS[transition.step % MOVE_COUNT] == letter)
            return transition.state;
    }
    return REJECTED;
}

TEST(first_shortest_paths_pass_even_when_the_automaton_changes_on_the_way)
{
    struct random random;
    random_init_text(&random, "automaton");
    enum move order[MOVE_COUNT];
    draw_move_order(order, &random);
    struct automaton_state *short_history = automaton_build(4, 3, order, false);
    struct automaton_state *long_history = automaton_build(4, 3, order, true);
    for (int round = 0; round < 300; round++) {
        struct board start, goal;
        init_random_goal(&goal, 4, 3, round % 12, &random);
        init_random_walk(&start, &goal, 22, &random);
        char *path = oracle_find_path(&start, &goal, order);
        for (int i = 0, current_state = start.blank; path[i]; i++) {
            current_state =
                follow_move(i < round % 23 ? short_history : long_history, current_state, path[i]);
            require(current_state != REJECTED, "move %d of %s was rejected", i + 1, path);
        }
        free(path);
        board_release(&start);
        board_release(&goal);
    }
    free(short_history);
    free(long_history);
}

static bool accepts_path(const struct automaton_state *automaton, const char *path)
{
    int state = 0;
    while (*path && state != REJECTED)
        state = follow_move(automaton, state, *path++);
    return state != REJECTED;
}

TEST(of_two_ways_round_a_square_only_the_first_passes)
{
    const enum move order[] = {MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT, MOVE_UP};
    struct automaton_state *automaton = automaton_build(3, 3, order, true);
    assert_true(accepts_path(automaton, "druldr"));
    assert_false(accepts_path(automaton, "rdlurd"));
    assert_false(accepts_path(automaton, "rrl"));
    free(automaton);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_shortest_paths_pass_even_when_the_automaton_changes_on_the_way),
        cmocka_unit_test(of_two_ways_round_a_square_only_the_first_passes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
