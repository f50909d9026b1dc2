/* The result record for a terminal. */
#pragma once

#include "common/os/table.h"
#include "judge/grade/record.h"

enum style verdict_get_style(enum verdict verdict);

/* One line: the problem and its limits. */
void print_problem(FILE *stream, const struct problem_record *problem);
/* The table of groups, the first failure explained, and the score. */
void print_submission(FILE *stream, const struct problem_record *problem,
                      const struct submission_record *record);
/* A failed test: its message, then its input and the output beside the jury's. */
void print_failure(FILE *stream, const struct test_record *test);
/* Appends what print_failure prints. */
void text_add_failure(struct text *text, const struct test_record *test);

/* A table with a row for each submission. */
void summary_init(struct table *summary);
void summary_add(struct table *summary, const struct submission_record *record);
