#include "judge/report/group_notes.h"

#include "common/cleanup.h"

static void explain_hidden(struct message *note, const struct submission_record *record,
                           const struct group_record *group)
{
    CLEANUP(message_release) struct message verdict = {};
    message_add_static(&verdict, verdict_get_label(group->verdict));
    message_add(note, "group.hidden-failed",
                "The program failed %zu {test|tests} in the hidden group \"%s\" (%p). Students are "
                "not shown its boards.",
                group->test_count - group->passed - group->skipped, group->name, NESTED(&verdict));
    if (find_first_failure(record, true))
        return;
    if (group->verdict == VERDICT_TLE || group->verdict == VERDICT_MLE)
        message_add(note, "group.try-hardest",
                    " No visible test failed, so try the hardest boards that the problem allows, "
                    "and unsolvable ones if it has them.");
    else
        message_add(note, "group.try-others",
                    " No visible test failed, so try kinds of input that the problem allows and "
                    "the visible tests lack.");
}

static void explain_skipped(struct message *note, const struct group_record *group)
{
    message_add(note, "group.stopped-early",
                "Grading was set to stop a group at its first failed test, so in \"%s\" %zu {test "
                "was|tests were} not run.",
                group->name, group->skipped);
    if (group->max_score > 0)
        message_add(note, "group.not-run-no-points",
                    " A test that is not run earns no points, even if the program would pass it.");
}

void explain_group(struct message *note, const struct submission_record *record, size_t index)
{
    const struct group_record *group = &record->groups[index];
    if (record->test_count == 0 || record->verdict == VERDICT_JE || group->verdict == VERDICT_AC)
        return;
    if (group->hidden)
        explain_hidden(note, record, group);
    if (group->hidden && group->skipped)
        message_add_text(note, " ");
    if (group->skipped)
        explain_skipped(note, group);
}
