/* Computes the verdicts and scores of the groups and of the submission from its tests. */
#pragma once

#include "gen/plan.h"
#include "judge/grade/record.h"

/* On entry each test's `score` is a fraction from 0 to 1; on return it is in points. Evidence is
 * kept only for the first failure in each group. */
void score_submission(struct submission_record *record, const struct plan *plan);

/* Folds `next` into `*combined`, which starts as VERDICT_NOT_JUDGED. The first failure wins, except
 * that any JE or VERDICT_NOT_JUDGED makes the result JE. */
void fold_verdict(enum verdict *combined, enum verdict next);
