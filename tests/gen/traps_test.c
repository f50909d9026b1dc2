#include "common/memory.h"
#include "gen/traps/candidate_pool.h"
#include "gen/traps/mistake.h"
#include "gen/traps/traps.h"
#include "tests/support/gen_support.h"
#include "tests/support/unit.h"

#define SIX "board: {rows: 2, columns: 3}\n"

static long get_model_path_length(struct search_model search_model, const struct puzzle_case *item,
                                  long *expanded)
{
    struct search_scratch scratch = {};
    struct model_result result;
    run_model(&scratch, &search_model, &item->start, &item->goal, 1000000, &result);
    search_scratch_release(&scratch);
    assert_int_equal(result.outcome, MODEL_SOLVED);
    assert_true(path_solves(&item->start, &item->goal, result.path, (size_t)result.length));
    if (expanded)
        *expanded = result.expanded;
    return result.length;
}

TEST(the_catalogue_fits_its_tables)
{
    assert_true(mistake_count() <= MAX_MISTAKES);
    for (size_t i = 0; i < mistake_count(); i++) {
        assert_in_range(mistake_count_models(mistake_get(i)), 1, MAX_MODELS);
        for (size_t k = 0; k < i; k++)
            assert_string_not_equal(mistake_get(i)->name, mistake_get(k)->name);
    }
}

TEST(a_model_without_a_mistake_is_right)
{
    struct case_list cases =
        generate_problem_boards("board: {goal: per-case, rows: 3, columns: 4}\n"
                                "groups: [{name: a, tests: 24, depth: 0-23}]");
    for (size_t i = 0; i < cases.count; i++) {
        assert_int_equal(get_model_path_length((struct search_model){.deepening = true},
                                               &cases.items[i], nullptr),
                         i);
        for (enum ties ties = TIES_HEAP; ties <= TIES_ALPHABET_BLANK_LAST; ties++) {
            struct search_model search_model = {
                .ties = ties, .closing = (enum closing)(i % 2), .order = "rdlu"};
            assert_int_equal(get_model_path_length(search_model, &cases.items[i], nullptr), i);
        }
    }
    case_list_release(&cases);
}

TEST(estimates_kept_move_by_move_equal_fresh_ones)
{
    struct board board;
    struct model_tables tables;
    struct random random;
    board_init_goal(&board, 3, 4, GOAL_SNAIL);
    model_tables_init(
        &tables,
        &(struct search_model){.counts_blank = true, .pair_penalty = 2, .reversal_penalty = 3},
        &board);
    random_init_text(&random, "walk");
    for (int step = 0, estimate = 0; step < 5000; step++) {
        uint64_t before = board64_from_board(&board);
        int blank = board.blank;
        if (board_move(&board, (enum move)random_draw_below(&random, MOVE_COUNT)))
            estimate += model_estimate_change(&tables, before, blank, board.blank);
        assert_int_equal(estimate, model_estimate(&tables, board64_from_board(&board)));
    }
    board_release(&board);
}

/* The mistakes that the problem's boards let through, in files of `cases_per_file`, as " one two ".
 */
static char *list_missed_mistakes(const char *yaml, size_t cases_per_file)
{
    struct problem problem;
    open_problem(&problem, yaml);
    struct case_list cases = generate_problem_boards(yaml),
                     *files = ALLOCATE(struct case_list, cases.count);
    for (size_t i = 0; i < cases.count / cases_per_file; i++)
        files[i] =
            (struct case_list){.items = cases.items + i * cases_per_file, .count = cases_per_file};
    struct gen_context gen;
    gen_context_init(&gen, &problem.rules, 2);
    struct mistake_report *reports;
    size_t count;
    struct error error;
    assert_ok(traps_audit(&gen, files, cases.count / cases_per_file, &reports, &count, &error),
              &error);
    struct text names = {};
    text_add(&names, " ");
    for (size_t i = 0; i < count; i++)
        if (reports[i].missed)
            text_printf(&names, "%s ", reports[i].name);
    free(reports);
    free(files);
    gen_context_release(&gen);
    case_list_release(&cases);
    problem_release(&problem);
    return text_take(&names);
}

#define ONE_BOARD "groups: [{name: a, boards: [1 2 3 x 4 5]}]"
#define YES_OR_NO "answer: {solvable: 'YES', unsolvable: 'NO'}\n"

TEST(an_audit_names_what_weak_tests_let_through_under_their_rules)
{
    static const struct {
        const char *yaml, *named, *not_named;
    } audits[] = {
        {SIX ONE_BOARD, " weighted ", " any-shortest "},
        {SIX YES_OR_NO ONE_BOARD, " unsolvable-ignored ", " visited-kept "},
        {SIX YES_OR_NO "input: {cases: counted}\n" ONE_BOARD, " visited-kept ", " size-kept "},
        {SIX YES_OR_NO ONE_BOARD, " parity-adds-row ", " depth-cap "},
        {SIX "answer: {accept: any}\n" ONE_BOARD, " moves-wrap ", " weighted "},
        {SIX "answer: {accept: first-shortest, unsolvable: null}\n" ONE_BOARD, " any-shortest ",
         " unsolvable-ignored "},
    };
    for (size_t i = 0; i < (is_full_run() ? COUNT_OF(audits) : 4); i++) {
        char *missed = list_missed_mistakes(audits[i].yaml, 1);
        assert_contains(missed, audits[i].named);
        require(!strstr(missed, audits[i].not_named), "%s: %s", audits[i].yaml, missed);
        free(missed);
    }
}

TEST(traps_let_nothing_through)
{
    static const char *const problems[] = {
        SIX "input: {cases: counted}\nanswer: {solvable: '{count}', unsolvable_above: 15}",
        "board: {rows: 2-99, columns: 2-99}\n" YES_OR_NO
        "input: {cases: counted, size: rows-columns}",
        "board: {rows: 3, columns: 2, goal: per-case}\ninput: {cases: counted}\n"
        "answer: {accept: first-shortest}",
        "board: {rows: 1-2, columns: 1-4}\ninput: {cases: counted, size: rows-columns}",
        SIX "input: {cases: counted, min_depth: 5}",
    };
    for (size_t i = 0; i < (is_full_run() ? COUNT_OF(problems) : 1); i++) {
        char *yaml =
            string_printf("%s\ngroups: [{name: a, cases: 30, traps: classic-2}]", problems[i]);
        char *missed = list_missed_mistakes(yaml, 30);
        assert_string_equal(missed, " ");
        free(missed);
        free(yaml);
    }
}

#define BOUNDED \
    "board: {rows: 5, columns: 5}\nanswer: {solvable: '{count}', unsolvable_above: 12}\n"

TEST(only_classic_2_has_a_board_far_beyond_the_bound)
{
    char *missed =
        list_missed_mistakes(BOUNDED "groups: [{name: a, tests: 25, traps: classic-1}]", 1);
    assert_string_equal(missed, " far-beyond-bound ");
    free(missed);
    missed = list_missed_mistakes(BOUNDED "groups: [{name: a, tests: 25, traps: classic-2}]", 1);
    assert_string_equal(missed, " ");
    free(missed);
}

TEST(classic_2_puts_the_solved_board_between_others_even_after_it_was_used)
{
    for (size_t cases_per_file = 2; cases_per_file <= (is_full_run() ? 4 : 2); cases_per_file++) {
        char *yaml = string_printf(SIX "input: {cases: counted}\ngroups: [{name: a, depth: 0},"
                                       "{name: b, tests: 2, cases: %zu, traps: classic-2}]",
                                   cases_per_file);
        struct case_list cases = generate_problem_boards(yaml);
        const struct puzzle_case *traps = cases.items + 1;
        bool after_other = false, before_other = false;
        for (size_t i = 1; i < 2 * cases_per_file; i++) {
            if (i % cases_per_file == 0 || !board_is_solvable(&traps[i].start, &traps[i].goal) ||
                !board_is_solvable(&traps[i - 1].start, &traps[i - 1].goal))
                continue;
            after_other |= oracle_get_depth(&traps[i - 1]) > 0 && oracle_get_depth(&traps[i]) == 0;
            before_other |= oracle_get_depth(&traps[i - 1]) == 0 && oracle_get_depth(&traps[i]) > 0;
        }
        assert_int_equal(cases.count, 1 + 2 * cases_per_file);
        assert_true(after_other && before_other);
        case_list_release(&cases);
        free(yaml);
    }
}

static struct candidate_list build_pool(const struct rules *rules, int jobs)
{
    struct gen_context gen;
    gen_context_init(&gen, rules, jobs);
    struct candidate_list pool = {};
    struct error error;
    assert_ok(
        candidate_pool_init(&gen, NEWEST_TRAP_SET, rules->rows, rules->columns, &pool, &error),
        &error);
    gen_context_release(&gen);
    return pool;
}

/* The second build of verify takes the pool from the cache, and so cannot show this. */
TEST(the_candidate_pool_does_not_depend_on_the_threads)
{
    struct problem problem;
    open_problem(&problem, SIX ONE_BOARD);
    struct candidate_list one = build_pool(&problem.rules, 1),
                          three = build_pool(&problem.rules, 3);
    assert_true(one.count > 20);
    assert_int_equal(one.count, three.count);
    for (size_t i = 0; i < one.count; i++) {
        assert_true(board_equals(&one.items[i].start, &three.items[i].start));
        assert_memory_equal(one.items[i].exposes, three.items[i].exposes,
                            sizeof one.items[i].exposes);
    }
    candidate_list_release(&one);
    candidate_list_release(&three);
    problem_release(&problem);
}

TEST(no_board_is_harder_than_the_hardest)
{
    for (int deepening = 0; deepening < 2; deepening++) {
        char *yaml = string_printf(SIX "groups: [{name: a, hardest: %s}, {name: b, tests: 359}]",
                                   deepening ? "idastar" : "astar");
        struct case_list cases = generate_problem_boards(yaml);
        struct search_model search_model = {.ties = TIES_OLDEST, .deepening = deepening};
        long max, expanded;
        get_model_path_length(search_model, &cases.items[0], &max);
        for (size_t i = 1; i < cases.count; i++) {
            get_model_path_length(search_model, &cases.items[i], &expanded);
            assert_true(expanded <= max);
        }
        case_list_release(&cases);
        free(yaml);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_catalogue_fits_its_tables),
        cmocka_unit_test(a_model_without_a_mistake_is_right),
        cmocka_unit_test(estimates_kept_move_by_move_equal_fresh_ones),
        cmocka_unit_test(an_audit_names_what_weak_tests_let_through_under_their_rules),
        cmocka_unit_test(traps_let_nothing_through),
        cmocka_unit_test(only_classic_2_has_a_board_far_beyond_the_bound),
        cmocka_unit_test(classic_2_puts_the_solved_board_between_others_even_after_it_was_used),
        cmocka_unit_test(the_candidate_pool_does_not_depend_on_the_threads),
        cmocka_unit_test(no_board_is_harder_than_the_hardest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
