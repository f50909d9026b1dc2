#include "judge/grade/diagnosis/patterns.h"

#include "common/cleanup.h"
#include "judge/problem/jury.h"

constexpr int MAX_ISOLATED_CASES = 3;

bool find_ignored_input(const struct observations *observations, struct diagnosis *diagnosis)
{
    const struct observation *first = &observations->items[0];
    bool answers_differ = false;
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        if (!item->observed->has_digest ||
            !string_equals(item->observed->output.hex, first->observed->output.hex))
            return false;
        answers_differ |= !text_equals(&item->test->input, &first->test->input) &&
                          !text_equals(&item->test->answer, &first->test->answer);
    }
    if (observations->failures < 2 || !answers_differ)
        return false;
    diagnosis->kind = DIAGNOSIS_IGNORES_INPUT;
    message_add(&diagnosis->message, "diagnosis.ignores-input",
                "The program prints the same on all %zu tests, although their answers differ. "
                "Check that it reads the input, from the place and in the format that the "
                "statement gives, and does not solve a board of its own or run a demonstration.",
                observations->count);
    return true;
}

/* All paths between two boards have the same parity, so a longer one has an even number of extra
 * moves. If only a count is printed, that is the only evidence. */
static bool is_longer_path(const struct observation *item)
{
    const struct test_observation *observed = item->observed;
    const struct board_metadata *board = get_failed_board(item);
    if (!board || !board_needs_moves(board) || item->rules->search != REQUIRE_NO_SEARCH)
        return false;
    if (rules_require_path(item->rules))
        return observed->reason == REASON_TOO_LONG ||
               (observed->reason == REASON_NOT_SHORTEST && observed->near_miss);
    long excess = observed->length - board->depth;
    return observed->reason == REASON_WRONG_COUNT && excess > 0 && excess % 2 == 0;
}

bool find_longer_paths(const struct observations *observations, struct diagnosis *diagnosis)
{
    const struct observation *first = nullptr;
    bool boards_differ = false, counts_differ = false;
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        if (!item->suspect_count)
            continue;
        if (!is_longer_path(item))
            return false;
        first = first ? first : item;
        boards_differ |= !string_equals(item->suspect.hex, first->suspect.hex);
        counts_differ |= item->observed->length != first->observed->length;
    }
    /* A constant count, such as 999, is a sentinel for an aborted search. */
    bool has_path = first && rules_require_path(first->rules);
    if (!boards_differ || (!has_path && !counts_differ))
        return false;
    struct message *message = &diagnosis->message;
    diagnosis->kind = DIAGNOSIS_LONGER_PATHS;
    if (has_path)
        message_add(message, "diagnosis.longer-paths",
                    "The program fails %zu tests, each with a path that reaches the goal but is "
                    "too long.",
                    observations->failures);
    else
        message_add(message, "diagnosis.longer-counts",
                    "The program fails %zu tests, each with a count that is too high by an even "
                    "number, as that of a longer path is.",
                    observations->failures);
    message_add(message, "diagnosis.longer-paths-causes",
                " Check whether the heuristic overestimates (it counts the blank, or is weighted), "
                "whether boards are closed when they are generated and not when they are expanded, "
                "and whether the bound of IDA* rises too fast. To find a small board that fails, "
                "use \"stress\". To test the heuristic, use \"lab audit\" on a program that reads "
                "boards and prints the estimate for each.");
    return true;
}

/* Whether the program passes the failed case when it is the only case in the input. */
static bool passes_in_isolation(const struct observation *item, struct grader *grader, int slot,
                                const struct built_submission *built)
{
    CLEANUP(case_list_release) struct case_list cases = {};
    struct error error;
    if (!test_read_cases(item->test, item->rules, &cases, &error))
        return false;
    struct case_list single_case = {&cases.items[item->passed], 1, 1};
    CLEANUP(text_release) struct text input = {}, answer = {};
    CLEANUP(test_record_release) struct test_record record = {};
    cases_write(item->rules, &single_case, &input);
    if (jury_write_answer(item->rules, item->test->name, &single_case, 1, &answer, &error))
        grader_run_test(grader, slot, built,
                        &(struct test){item->test->name, item->test->group, input, answer},
                        &record);
    return record.verdict == VERDICT_AC;
}

/* Any rare bug is likely to show first in a later case, because most cases are later ones. Only
 * running the failed case in isolation shows whether its position matters. */
bool find_later_cases(const struct observations *observations, struct grader *grader, int slot,
                      const struct built_submission *built, struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < observations->count; i++)
        if (observations->items[i].suspect_count && observations->items[i].passed == 0)
            return false;
    if (observations->failures < 2)
        return false;
    size_t rerun_count = 0;
    for (size_t i = 0; i < observations->count && rerun_count < MAX_ISOLATED_CASES; i++) {
        if (!observations->items[i].suspect_count)
            continue;
        if (!passes_in_isolation(&observations->items[i], grader, slot, built))
            return false;
        rerun_count++;
    }
    diagnosis->kind = DIAGNOSIS_LATER_CASES;
    message_add(&diagnosis->message, "diagnosis.later-cases",
                "The program fails %zu tests, but never on their first case. When %zu of the "
                "failed cases were each given alone, it passed them. Check that it reads every "
                "case, ends each answer as the statement asks, and clears its queue, its visited "
                "boards, its path and its counters between cases.",
                observations->failures, rerun_count);
    return true;
}
