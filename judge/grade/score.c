#include "judge/grade/score.h"

#include <sys/param.h>

void fold_verdict(enum verdict *combined, enum verdict next)
{
    if (next == VERDICT_JE || next == VERDICT_NOT_JUDGED)
        *combined = VERDICT_JE;
    else if (*combined == VERDICT_AC || *combined == VERDICT_NOT_JUDGED)
        *combined = next;
}

static void add_test_result(struct group_record *group, struct test_record *test)
{
    if (group->verdict != VERDICT_AC && group->verdict != VERDICT_NOT_JUDGED) {
        evidence_destroy(test->evidence);
        test->evidence = nullptr;
    }
    fold_verdict(&group->verdict, test->verdict);
    group->passed += test->verdict == VERDICT_AC;
    group->cpu_ms = MAX(group->cpu_ms, test->cpu_ms);
    group->memory_kib = MAX(group->memory_kib, test->memory_kib);
}

static void score_group(struct group_record *group, enum scoring scoring,
                        struct test_record tests[], size_t count)
{
    group->skipped = group->test_count - count;
    double min_share = group->skipped ? 0 : 1;
    for (size_t i = 0; i < count; i++)
        min_share = MIN(min_share, tests[i].score);

    /* Shares are summed before they become points, so that full marks are exact. */
    double shares = 0;
    for (size_t i = 0; i < count; i++) {
        double share = scoring == SCORING_ALL ? min_share : tests[i].score;
        shares += share;
        tests[i].score = group->max_score * share / (double)group->test_count;
        add_test_result(group, &tests[i]);
    }
    group->score = group->max_score * shares / (double)group->test_count;
}

void score_submission(struct submission_record *record, const struct plan *plan)
{
    size_t first = 0;
    for (size_t i = 0; i < record->group_count; i++) {
        size_t end = first;
        while (end < record->test_count && record->tests[end].group == i)
            end++;
        score_group(&record->groups[i], plan->groups[i].scoring, record->tests + first,
                    end - first);
        record->score += record->groups[i].score;
        fold_verdict(&record->verdict, record->groups[i].verdict);
        first = end;
    }
    for (size_t i = 0; i < record->test_count && message_is_empty(&record->message); i++) {
        const struct test_record *test = &record->tests[i];
        if (test->verdict == VERDICT_JE)
            message_add(&record->message, "report.in-test", "%s: %p", test->name,
                        NESTED(&test->message));
    }
}
