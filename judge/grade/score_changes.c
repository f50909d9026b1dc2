#include "judge/grade/score_changes.h"

#include <math.h>
#include <stdlib.h>

bool score_is_changed(const struct submission_record *record)
{
    return record->late_penalty > 0 || record->adjustment.reason;
}

double score_get_original(const struct submission_record *record)
{
    return score_is_changed(record) ? record->original_score : record->score;
}

bool score_is_a_grade(const struct submission_record *record)
{
    return record->adjustment.replaces ||
           (record->verdict != VERDICT_JE && record->verdict != VERDICT_NOT_JUDGED);
}

static void compute_score(struct submission_record *record)
{
    const struct adjustment *adjustment = &record->adjustment;
    double score = record->original_score;
    score -= score * record->late_penalty / 100;
    record->score = fmax(0, adjustment->points + (adjustment->replaces ? 0 : score));
}

void score_set_late_penalty(struct submission_record *record, double percent)
{
    record->original_score = score_get_original(record);
    record->late_penalty = record->late ? percent : 0;
    compute_score(record);
}

void score_set_adjustment(struct submission_record *record, const struct adjustment *adjustment)
{
    record->original_score = score_get_original(record);
    struct adjustment copy = adjustment ? *adjustment : (struct adjustment){};
    copy.reason = adjustment ? string_copy(copy.reason ? copy.reason : "") : nullptr;
    free(record->adjustment.reason);
    record->adjustment = copy;
    compute_score(record);
}

void score_explain(const struct submission_record *record, struct message *note)
{
    const struct adjustment *adjustment = &record->adjustment;
    if (!score_is_changed(record))
        return;
    if (record->verdict == VERDICT_JE)
        message_add(note, "score.not-judged", "The tests gave no score.");
    else
        message_add(note, "score.original", "The score from the tests is %s.",
                    format_score(record->original_score).text);
    if (record->late_penalty > 0 && !adjustment->replaces)
        message_add(note, "score.late", " The work was late, so %s%% is taken off.",
                    format_score(record->late_penalty).text);
    if (adjustment->replaces)
        message_add(note, "score.replaced", " The teacher set the score to %s: %s",
                    format_score(adjustment->points).text, adjustment->reason);
    else if (adjustment->reason)
        message_add(note, "score.changed", " The teacher changed the score by %s%s: %s",
                    adjustment->points < 0 ? "-" : "+", format_score(fabs(adjustment->points)).text,
                    adjustment->reason);
}
