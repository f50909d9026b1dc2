#include "judge/problem/heuristic_tests.h"

#include "common/cleanup.h"
#include "judge/problem/audit_boards.h"

static void write_test(struct test *test, const struct group *group, struct audit_boards *boards)
{
    /* The first board is the goal. */
    int32_t count = group->heuristic.property == PROPERTY_ZERO_AT_GOAL ? 1 : boards->count;
    for (int32_t index = 0; index < count; index++) {
        cases_write_board(&group->rules, audit_get_board(boards, index), &test->input);
        text_add_number(&test->answer, audit_get_distance(boards, index));
        text_add_char(&test->answer, '\n');
    }
}

bool heuristic_tests_build(struct testset *set, const struct problem *problem,
                           const struct testset_options *options, struct error *error)
{
    const struct rules *rules = &problem->rules;
    CLEANUP(board_release) struct board goal = {};
    rules_init_goal(rules, (int)rules->rows.min, (int)rules->columns.min, &goal);
    const char *extra_seed = options->seed ? options->seed : "";
    CLEANUP(pointer_free) char *seed = string_printf("%s\n%s", problem->plan.seed, extra_seed);
    struct audit_request request = {&goal, seed, AUDIT_SAMPLE_COUNT, options->jobs};
    CLEANUP(audit_boards_release) struct audit_boards boards = {};
    if (!audit_boards_init(&boards, &request, error))
        return fail_within(error, "%s", problem->path);
    for (size_t i = 0; i < set->count; i++)
        write_test(&set->tests[i], &problem->plan.groups[set->tests[i].group], &boards);
    return true;
}

bool problem_reject_heuristic(const struct problem *problem, const char *command,
                              struct error *error)
{
    return !problem->rules.estimate ||
           fail_at(error, problem->path, 0, "problem.heuristic-unsupported",
                   "%s does not support a problem with answer.estimate, which has no unique "
                   "correct output; use 'tilejudge grade' or 'tilejudge lab audit'",
                   command);
}
