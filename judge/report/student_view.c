#include "judge/report/student_view.h"

#include <stdlib.h>

#include "common/memory.h"

/* These two copy only the fields that may be shown, so a new field of the record is hidden by
 * default. Time and memory are hidden too, because a program could encode its input in them. */

static struct test_record hide_test(const struct test_record *test)
{
    return (struct test_record){
        .name = test->name, .group = test->group, .verdict = test->verdict, .score = test->score};
}

static struct group_record hide_group(const struct group_record *group)
{
    return (struct group_record){.name = group->name,
                                 .hidden = true,
                                 .verdict = group->verdict,
                                 .score = group->score,
                                 .max_score = group->max_score,
                                 .test_count = group->test_count,
                                 .passed = group->passed,
                                 .skipped = group->skipped};
}

void student_view_init(struct submission_record *view, const struct submission_record *record)
{
    *view = *record;
    view->groups = ALLOCATE(struct group_record, record->group_count);
    view->tests = ALLOCATE(struct test_record, record->test_count);
    bool has_hidden = false;
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_record *group = &record->groups[i];
        view->groups[i] = group->hidden ? hide_group(group) : *group;
        has_hidden |= group->hidden;
    }
    /* The cause of a judge error may quote any test. */
    view->message = (struct message){};
    if (has_hidden && record->verdict == VERDICT_JE)
        message_add(&view->message, "report.judge-failed",
                    "The judge failed. This says nothing about the program.");
    else
        message_append(&view->message, &record->message);
    for (size_t i = 0; i < record->test_count; i++) {
        const struct test_record *test = &record->tests[i];
        view->tests[i] = record->groups[test->group].hidden ? hide_test(test) : *test;
    }
}

void student_view_release(struct submission_record *view)
{
    message_release(&view->message);
    free(view->groups);
    free(view->tests);
    *view = (struct submission_record){};
}
