/* A teacher's changes to a judged score: a late penalty, then an adjustment. Each setter replaces
 * its previous value, and recomputes `score` from `original_score`. */
#pragma once

#include "judge/grade/record.h"

/* Deducts `percent` of the score if `record->late`. */
void score_set_late_penalty(struct submission_record *record, double percent);
/* Copies `adjustment`; nullptr removes it. The score may exceed `max_score`, and is at least 0. */
void score_set_adjustment(struct submission_record *record, const struct adjustment *adjustment);

bool score_is_changed(const struct submission_record *record);
/* Returns the score before any penalty or adjustment. */
double score_get_original(const struct submission_record *record);
/* False after a judge error, unless the teacher has set the score. */
bool score_is_a_grade(const struct submission_record *record);

/* Appends, for the student, how the score was changed and why; nothing if it was not. */
void score_explain(const struct submission_record *record, struct message *note);
