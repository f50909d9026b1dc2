/* The excerpts kept from a failed test, so that a report can explain it without the test set. */
#pragma once

#include "judge/grade/record.h"
#include "judge/problem/distances.h"
#include "judge/problem/testset.h"

struct evidence *evidence_create(const struct test *test, const struct strings *arguments,
                                 const struct text *output, const struct text *errors);

/* Fills `evidence->replay` for the rejected case, unless its board is too large for a page. */
void evidence_add_replay(struct evidence *evidence, const struct rules *rules,
                         const struct case_list *cases, const struct check_result *check,
                         struct distances *distances);
