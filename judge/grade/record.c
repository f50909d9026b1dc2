#include "judge/grade/record.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/text/text.h"

static const struct {
    const char *name;
    struct static_message label;
} verdicts[VERDICT_COUNT] = {
    [VERDICT_NOT_JUDGED] = {"JE", STATIC_MESSAGE("verdict.not-judged", "not judged")},
    [VERDICT_AC] = {"AC", STATIC_MESSAGE("verdict.ac", "accepted")},
    [VERDICT_WA] = {"WA", STATIC_MESSAGE("verdict.wa", "wrong answer")},
    [VERDICT_TLE] = {"TLE", STATIC_MESSAGE("verdict.tle", "time limit exceeded")},
    [VERDICT_MLE] = {"MLE", STATIC_MESSAGE("verdict.mle", "memory limit exceeded")},
    [VERDICT_OLE] = {"OLE", STATIC_MESSAGE("verdict.ole", "output limit exceeded")},
    [VERDICT_RE] = {"RE", STATIC_MESSAGE("verdict.re", "run-time error")},
    [VERDICT_RF] = {"RF", STATIC_MESSAGE("verdict.rf", "forbidden system call")},
    [VERDICT_CE] = {"CE", STATIC_MESSAGE("verdict.ce", "compile error")},
    [VERDICT_JE] = {"JE", STATIC_MESSAGE("verdict.je", "judge error")},
};

const char *verdict_get_name(enum verdict verdict)
{
    return verdicts[verdict].name;
}

struct static_message verdict_get_label(enum verdict verdict)
{
    return verdicts[verdict].label;
}

enum verdict verdict_from_name(const char *name)
{
    for (enum verdict verdict = VERDICT_AC; name && verdict <= VERDICT_JE; verdict++)
        if (string_equals(name, verdicts[verdict].name))
            return verdict;
    return VERDICT_NOT_JUDGED;
}

const char *const submission_kind_names[] = {"program",          "nothing", "no-source",
                                             "several-programs", "refused", nullptr};

const char *const diagnosis_names[] = {"none",        "unsolvable-boards", "solved-board",
                                       "blank-cell",  "longer-paths",      "deep-boards",
                                       "later-cases", "ignores-input",     nullptr};

const struct test_record *find_first_failure(const struct submission_record *record,
                                             bool visible_only)
{
    for (size_t i = 0; i < record->test_count; i++) {
        const struct test_record *test = &record->tests[i];
        if (test->verdict != VERDICT_AC && !(visible_only && record->groups[test->group].hidden))
            return test;
    }
    return nullptr;
}

struct short_string format_score(double score)
{
    struct short_string formatted;
    snprintf(formatted.text, sizeof formatted.text, "%.12g",
             (double)(int64_t)(score * 100 + 0.5) / 100);
    return formatted;
}

void evidence_destroy(struct evidence *evidence)
{
    if (!evidence)
        return;
    free(evidence->arguments);
    free(evidence->input);
    free(evidence->output);
    free(evidence->answer);
    free(evidence->errors);
    board_release(&evidence->replay.start);
    board_release(&evidence->replay.goal);
    free(evidence->replay.tile_names);
    for (int move = 0; move < MOVE_COUNT; move++)
        free(evidence->replay.words[move]);
    free(evidence->replay.moves);
    free(evidence->replay.solution);
    free(evidence);
}

void diagnosis_release(struct diagnosis *diagnosis)
{
    message_release(&diagnosis->message);
    strings_release(&diagnosis->commands);
    *diagnosis = (struct diagnosis){};
}

void test_record_release(struct test_record *record)
{
    free(record->name);
    free(record->reason);
    free(record->hint);
    message_release(&record->message);
    evidence_destroy(record->evidence);
    *record = (struct test_record){};
}

void submission_record_release(struct submission_record *record)
{
    free(record->name);
    free(record->student_id);
    free(record->matched_by);
    free(record->adjustment.reason);
    free(record->language);
    free(record->entry);
    free(record->source_hash);
    free(record->structure_hash);
    message_release(&record->message);
    message_release(&record->lenient);
    diagnosis_release(&record->diagnosis);
    strings_release(&record->layers);
    for (size_t i = 0; i < record->group_count; i++)
        free(record->groups[i].name);
    free(record->groups);
    for (size_t i = 0; i < record->test_count; i++)
        test_record_release(&record->tests[i]);
    free(record->tests);
    *record = (struct submission_record){};
}

void problem_record_release(struct problem_record *record)
{
    free(record->name);
    free(record->title);
    free(record->blank);
    *record = (struct problem_record){};
}
