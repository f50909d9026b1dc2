#include "judge/grade/diagnosis/shared_hint.h"

#include "checker/hints.h"
#include "common/cleanup.h"
#include "common/string_map.h"

/* These can affect only some answers. The other mistakes affect nearly every path. */
constexpr unsigned FORMAT_MISTAKES = 1U << MISTAKE_LETTER_CASE | 1U << MISTAKE_EXTRA_TEXT;
/* A mistake that can match one output by chance counts as likely after this many answers. */
constexpr int MIN_DIFFERENT_ANSWERS = 5;

/* A crash or a missing answer says nothing about the output format. Nor does a solved board on
 * which no mistake matches: there, a count that is one too low is not a valid number. */
static bool is_relevant(const struct observation *item)
{
    const struct mistakes *mistakes = &item->observed->mistakes;
    const struct board_metadata *board = get_failed_board(item);
    if (item->record->verdict != VERDICT_WA || !mistakes->tried)
        return false;
    return mistakes->possible ||
           (item->observed->reason != REASON_NO_OUTPUT && !(board && board->depth == 0));
}

static bool fails_many_answers(const struct observations *observations)
{
    CLEANUP(string_map_release) struct string_map answers = {};
    for (size_t i = 0; i < observations->count; i++)
        if (is_relevant(&observations->items[i]))
            string_map_add(&answers, text_get_string(&observations->items[i].test->answer));
    return string_map_count(&answers) >= MIN_DIFFERENT_ANSWERS;
}

static bool passes_a_search(const struct observation *item)
{
    for (size_t index = 0; !item->suspect_count && index < item->count; index++)
        if (board_needs_moves(&item->boards[index]))
            return true;
    return false;
}

unsigned find_shared_mistakes(const struct observations *observations)
{
    unsigned possible = ~0U, likely = 0;
    size_t wrong_count = 0, correct_count = 0;
    for (size_t i = 0; i < observations->count; i++) {
        const struct observation *item = &observations->items[i];
        correct_count += passes_a_search(item);
        if (!is_relevant(item))
            continue;
        wrong_count++;
        possible &= item->observed->mistakes.possible;
        likely |= item->observed->mistakes.likely;
    }
    if (fails_many_answers(observations))
        likely |= 1U << MISTAKE_EXTRA_TEXT;
    return possible & likely & (correct_count > wrong_count ? FORMAT_MISTAKES : ~0U);
}

unsigned filter_mistakes(unsigned mistakes, enum diagnosis_kind kind)
{
    if (kind == DIAGNOSIS_NONE)
        return mistakes;
    return kind == DIAGNOSIS_IGNORES_INPUT ? 0 : mistakes & FORMAT_MISTAKES;
}

void add_shared_hint(struct submission_record *record, const struct problem *problem,
                     const struct test_observation observed[], unsigned mistakes)
{
    unsigned first = mistakes & -mistakes;
    for (size_t i = 0; i < record->test_count; i++) {
        struct test_record *test = &record->tests[i];
        if (test->verdict != VERDICT_WA)
            continue;
        enum hint hint = hint_add(&test->message, problem_get_group_rules(problem, test->group),
                                  first & observed[i].mistakes.possible);
        test->hint = string_copy(hint_to_string(hint));
    }
}
