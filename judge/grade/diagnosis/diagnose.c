#include "judge/grade/diagnosis/diagnose.h"

#include "common/cleanup.h"
#include "judge/grade/diagnosis/commands.h"
#include "judge/grade/diagnosis/patterns.h"
#include "judge/grade/diagnosis/shared_hint.h"

/* A claim about all the tests needs a verdict on each of them. */
static bool is_complete(const struct submission_record *record)
{
    for (size_t i = 0; i < record->group_count; i++)
        if (!record->groups[i].hidden && record->groups[i].skipped)
            return false;
    return record->verdict != VERDICT_JE;
}

static bool has_hidden_group(const struct submission_record *record)
{
    for (size_t i = 0; i < record->group_count; i++)
        if (record->groups[i].hidden)
            return true;
    return false;
}

void diagnose_submission(struct grader *grader, int slot, const struct built_submission *built,
                         const struct testset *tests, const struct test_observation observed[],
                         struct submission_record *record)
{
    CLEANUP(observations_release) struct observations observations = {};
    if (grader->problem->rules.estimate || !find_first_failure(record, true) ||
        !observations_init(&observations, grader, tests, record, observed) ||
        !observations.failures)
        return;
    struct diagnosis *diagnosis = &record->diagnosis;
    unsigned mistakes = find_shared_mistakes(&observations);
    /* The first two patterns rule out any board pattern. Text between the answers also fails only
     * later cases, but then `mistakes` names the cause. */
    bool found = is_complete(record) &&
                 (find_ignored_input(&observations, diagnosis) ||
                  (!mistakes && find_later_cases(&observations, grader, slot, built, diagnosis)) ||
                  find_longer_paths(&observations, diagnosis) ||
                  find_board_pattern(&observations, diagnosis));
    if (found && has_hidden_group(record))
        message_add(&diagnosis->message, "diagnosis.visible-only",
                    " Hidden tests are not counted here.");
    add_shared_hint(record, grader->problem, observed, filter_mistakes(mistakes, diagnosis->kind));
    /* The student reads this record, so it must not name the teacher's directories. */
    suggest_commands(record, grader, grader->problem->name,
                     built->source_count == 1 ? record->entry : ".");
}
