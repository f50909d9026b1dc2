/* JUnit XML: a suite for each submission and a case for each test. Students read it in their CI,
 * so hidden groups show only verdicts. */
#pragma once

#include "judge/grade/record.h"

[[nodiscard]] bool junit_write(const char *path, const struct problem_record *problem,
                               const struct submission_record records[], size_t count,
                               struct error *error);

/* The same, incrementally. */
void junit_add_start(struct text *xml, const struct problem_record *problem);
void junit_add_suite(struct text *xml, const struct submission_record *record);
void junit_add_end(struct text *xml);
