/* grades.csv: a row for each student, as Excel expects it. */
#pragma once

#include "judge/grade/record.h"

void grades_add_header(struct text *csv, const struct group_record groups[], size_t group_count);
/* `page` is the path of the student's page. */
void grades_add_row(struct text *csv, const struct submission_record *record, const char *page);
