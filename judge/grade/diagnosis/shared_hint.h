/* One hint for a whole submission. A short path fits several mistakes, so the hints of single tests
 * can contradict each other. */
#pragma once

#include "judge/grade/diagnosis/observations.h"

/* Returns the bit set of `enum mistake` that matches every wrong answer. */
unsigned find_shared_mistakes(const struct observations *observations);
/* Returns the subset of `mistakes` that is compatible with the diagnosis `kind`. */
unsigned filter_mistakes(unsigned mistakes, enum diagnosis_kind kind);
/* Adds the hint for the lowest bit of `mistakes` to each test that it matches, hidden or not. */
void add_shared_hint(struct submission_record *record, const struct problem *problem,
                     const struct test_observation observed[], unsigned mistakes);
