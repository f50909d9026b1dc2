/* Labels for results, shared by several reports. */
#pragma once

#include "judge/grade/record.h"

/* Returns "NAME (ID)", or "NAME" without a student id, for the caller to free. */
char *format_student_label(const struct submission_record *record);
/* Returns the verdict's label, or the kind of submission if it holds no program. */
struct static_message get_outcome_label(const struct submission_record *record);
/* A short label for the code of a reason or a hint. In English it is the code itself. */
struct static_message get_mistake_label(const char *code);
