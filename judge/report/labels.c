#include "judge/report/labels.h"

#include "common/memory.h"

char *format_student_label(const struct submission_record *record)
{
    if (!record->student_id || !*record->student_id)
        return string_copy(record->name);
    return string_printf("%s (%s)", record->name, record->student_id);
}

struct static_message get_outcome_label(const struct submission_record *record)
{
    static const struct static_message no_program[] = {
        [SUBMISSION_MISSING] = STATIC_MESSAGE("outcome.nothing", "nothing handed in"),
        [SUBMISSION_NO_SOURCE] = STATIC_MESSAGE("outcome.no-source", "no source code"),
        [SUBMISSION_SEVERAL_PROGRAMS] =
            STATIC_MESSAGE("outcome.several-programs", "several programs"),
        [SUBMISSION_REFUSED] = STATIC_MESSAGE("outcome.refused", "files refused"),
    };
    return record->kind == SUBMISSION_PROGRAM ? verdict_get_label(record->verdict)
                                              : no_program[record->kind];
}

struct static_message get_mistake_label(const char *code)
{
    static const struct static_message mistakes[] = {
        STATIC_MESSAGE("code.illegal-move", "illegal-move"),
        STATIC_MESSAGE("code.not-at-goal", "not-at-goal"),
        STATIC_MESSAGE("code.not-shortest", "not-shortest"),
        STATIC_MESSAGE("code.not-first-shortest", "not-first-shortest"),
        STATIC_MESSAGE("code.too-long", "too-long"),
        STATIC_MESSAGE("code.is-solvable", "is-solvable"),
        STATIC_MESSAGE("code.is-unsolvable", "is-unsolvable"),
        STATIC_MESSAGE("code.wrong-count", "wrong-count"),
        STATIC_MESSAGE("code.bad-format", "bad-format"),
        STATIC_MESSAGE("code.no-output", "no-output"),
        STATIC_MESSAGE("code.extra-output", "extra-output"),
        STATIC_MESSAGE("code.not-zero-at-goal", "not-zero-at-goal"),
        STATIC_MESSAGE("code.not-admissible", "not-admissible"),
        STATIC_MESSAGE("code.not-consistent", "not-consistent"),
        STATIC_MESSAGE("code.not-dominating", "not-dominating"),
        STATIC_MESSAGE("code.conflicting-answers", "conflicting-answers"),
        STATIC_MESSAGE("code.not-search-path", "not-search-path"),
        STATIC_MESSAGE("code.wrong-expanded", "wrong-expanded"),
        STATIC_MESSAGE("code.tile-moves", "tile-moves"),
        STATIC_MESSAGE("code.reversed", "reversed"),
        STATIC_MESSAGE("code.goal-to-start", "goal-to-start"),
        STATIC_MESSAGE("code.axes-swapped", "axes-swapped"),
        STATIC_MESSAGE("code.letter-case", "letter-case"),
        STATIC_MESSAGE("code.other-goal", "other-goal"),
        STATIC_MESSAGE("code.off-by-one", "off-by-one"),
        STATIC_MESSAGE("code.count-for-path", "count-for-path"),
        STATIC_MESSAGE("code.extra-text", "extra-text"),
        STATIC_MESSAGE("code.unsolvable-boards", "unsolvable-boards"),
        STATIC_MESSAGE("code.solved-board", "solved-board"),
        STATIC_MESSAGE("code.blank-cell", "blank-cell"),
        STATIC_MESSAGE("code.longer-paths", "longer-paths"),
        STATIC_MESSAGE("code.deep-boards", "deep-boards"),
        STATIC_MESSAGE("code.later-cases", "later-cases"),
        STATIC_MESSAGE("code.ignores-input", "ignores-input"),
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        if (string_equals(mistakes[i].english, code))
            return mistakes[i];
    return (struct static_message){nullptr, code};
}
