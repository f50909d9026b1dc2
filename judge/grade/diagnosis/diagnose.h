/* Finds a pattern across a submission's visible tests that identifies its mistake.
 * docs/reference/diagnosis.md lists the patterns. */
#pragma once

#include "judge/grade/grader.h"

/* Sets the diagnosis and the hints of a scored `record`; no verdict changes. `observed` is parallel
 * to `record->tests`. May run the program again in `slot`. */
void diagnose_submission(struct grader *grader, int slot, const struct built_submission *built,
                         const struct testset *tests, const struct test_observation observed[],
                         struct submission_record *record);
