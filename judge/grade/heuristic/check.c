#include "judge/grade/heuristic/check.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/units.h"
#include "judge/grade/heuristic/estimates.h"
#include "judge/grade/heuristic/properties.h"

struct heuristic_check {
    const struct group *group;
    struct audit_boards *boards;
    double *estimates;
    struct distances *distances;
    struct test_record *record;
};

static void add_to_example(struct heuristic_check *check, int32_t index, struct text *input,
                           struct text *output, struct text *answer)
{
    cases_write_board(&check->group->rules, audit_get_board(check->boards, index), input);
    text_printf(output, "%.10g\n", check->estimates[index]);
    text_printf(answer, "%d\n", audit_get_distance(check->boards, index));
}

/* The evidence holds only the counter-example, since the test has thousands of lines. */
static void record_violation(struct heuristic_check *check, const char *reason,
                             struct violation violation)
{
    struct text input = {}, output = {}, answer = {};
    add_to_example(check, violation.board, &input, &output, &answer);
    if (violation.neighbour != NO_NODE)
        add_to_example(check, violation.neighbour, &input, &output, &answer);
    struct evidence *evidence = ALLOCATE(struct evidence, 1);
    *evidence = (struct evidence){.input = text_take(&input),
                                  .output = text_take(&output),
                                  .answer = text_take(&answer),
                                  .errors = string_copy("")};
    struct replay_record *replay = &evidence->replay;
    board_init_copy(&replay->start, audit_get_board(check->boards, violation.board));
    board_init_copy(&replay->goal, check->boards->goal);
    if (violation.neighbour != NO_NODE) {
        replay->moves = string_printf("%c", MOVE_LETTERS[violation.move]);
    } else if (violation.board != 0) {
        replay->solution = distances_find_path(check->distances, &replay->start, &replay->goal);
        replay->shortest = replay->solution != nullptr;
    }
    check->record->verdict = VERDICT_WA;
    check->record->reason = string_copy(reason);
    check->record->case_number = violation.board + 1;
    check->record->evidence = evidence;
}

static void check_zero_at_goal(struct heuristic_check *check)
{
    if (is_zero_at_goal(check->estimates))
        return;
    message_add(&check->record->message, "heuristic.not-zero",
                "the estimate of the goal is %.10g, and must be 0", check->estimates[0]);
    record_violation(check, "not-zero-at-goal",
                     (struct violation){.count = 1, .neighbour = NO_NODE});
}

static bool check_admissible(struct heuristic_check *check)
{
    struct violation overestimate = find_overestimates(check->boards, check->estimates);
    if (overestimate.count == 0)
        return true;
    message_add(&check->record->message, "heuristic.overestimates",
                "it overestimates %s {board|boards}; the shallowest needs %d {move|moves}, and its "
                "estimate is %.10g",
                format_count(overestimate.count).text,
                audit_get_distance(check->boards, overestimate.board),
                check->estimates[overestimate.board]);
    record_violation(check, "not-admissible", overestimate);
    return false;
}

static void check_consistent(struct heuristic_check *check)
{
    struct violation inconsistency = find_inconsistencies(check->boards, check->estimates);
    if (inconsistency.count == 0)
        return;
    message_add(
        &check->record->message, "heuristic.inconsistent",
        "the estimate falls by more than 1 on %s {move|moves}; on the shallowest of them it "
        "falls from %.10g to %.10g",
        format_count(inconsistency.count).text, check->estimates[inconsistency.board],
        check->estimates[inconsistency.neighbour]);
    record_violation(check, "not-consistent", inconsistency);
}

/* Without the admissibility check, printing 1000 for every board would pass. */
static void check_dominates(struct heuristic_check *check)
{
    if (!check_admissible(check)) {
        message_add(&check->record->message, "heuristic.must-be-admissible",
                    "; only an admissible heuristic can dominate another");
        return;
    }
    enum heuristic_kind kind = check->group->heuristic.baseline;
    long higher;
    struct violation lower = find_lower_estimates(check->boards, check->estimates, kind, &higher);
    if (lower.count == 0)
        return;
    CLEANUP(heuristic_release) struct heuristic baseline = {};
    heuristic_init(&baseline, kind, check->boards->goal);
    message_add(&check->record->message, "heuristic.lower",
                "it is lower than '%s' on %s {board|boards}; for the shallowest it gives %.10g, "
                "and that heuristic gives %d",
                baseline_names[kind], format_count(lower.count).text, check->estimates[lower.board],
                heuristic_estimate(&baseline, audit_get_board(check->boards, lower.board)));
    record_violation(check, "not-dominating", lower);
}

static void check_property(struct heuristic_check *check)
{
    check->record->verdict = VERDICT_AC;
    if (check->group->heuristic.property == PROPERTY_ZERO_AT_GOAL)
        check_zero_at_goal(check);
    else if (check->group->heuristic.property == PROPERTY_ADMISSIBLE)
        check_admissible(check);
    else if (check->group->heuristic.property == PROPERTY_CONSISTENT)
        check_consistent(check);
    else
        check_dominates(check);
}

static void check_estimates(struct heuristic_check *check, const struct text *output)
{
    struct audit_boards *boards = check->boards;
    struct parsed_numbers read = read_numbers(output, false, boards->count, check->estimates);
    if (!read.token && read.count == boards->count) {
        check_property(check);
        return;
    }
    struct test_record *record = check->record;
    const char *blank = check->group->rules.blank;
    int32_t board =
        read.token ? explain_unexpected_token(&record->message, boards, blank, output, read)
                   : explain_missing_numbers(&record->message, boards, blank, read.count, NO_NODE);
    record->verdict = VERDICT_WA;
    record->reason = string_copy(
        reason_to_string(read.token || read.count ? REASON_BAD_FORMAT : REASON_NO_OUTPUT));
    record->case_number = board + 1;
}

[[nodiscard]] static bool read_test(const struct group *group, const struct test *test,
                                    struct case_list *cases, struct audit_boards *boards,
                                    struct error *error)
{
    if (!test_read_cases(test, &group->rules, cases, error))
        return false;
    int32_t count = (int32_t)cases->count;
    CLEANUP(pointer_free) double *distances = ALLOCATE(double, count);
    if (read_numbers(&test->answer, false, count, distances).count != count)
        return fail(error, ERROR_INTERNAL, "heuristic.missing-distance",
                    "%s: the jury's answer lacks a distance", test->name);
    return audit_boards_init_from(boards, cases, distances, error);
}

bool check_heuristic(const struct group *group, const struct test *test, const struct text *output,
                     struct distances *distances, struct test_record *record, struct error *error)
{

    CLEANUP(case_list_release) struct case_list cases = {};
    CLEANUP(audit_boards_release) struct audit_boards boards = {};
    if (!read_test(group, test, &cases, &boards, error))
        return false;
    CLEANUP(pointer_free) double *estimates = ALLOCATE(double, cases.count);
    check_estimates(&(struct heuristic_check){group, &boards, estimates, distances, record},
                    output);
    return true;
}
