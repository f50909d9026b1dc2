/* A record as its author may see it. Every report for students is rendered from this view, so only
 * it decides what a hidden group reveals: each test's verdict and score. */
#pragma once

#include "judge/grade/record.h"

/* `view` borrows its strings and evidence from `record`; release it with student_view_release. */
void student_view_init(struct submission_record *view, const struct submission_record *record);
void student_view_release(struct submission_record *view);
