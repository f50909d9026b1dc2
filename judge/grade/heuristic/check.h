/* Checks a test of a problem with `answer.estimate`. */
#pragma once

#include "judge/grade/record.h"
#include "judge/problem/distances.h"
#include "judge/problem/testset.h"

/* Sets `record->verdict`: AC if the estimates in `output` have the group's property, else WA with
 * the shallowest counter-example as evidence. An output without one number for each board is WA
 * without evidence. Returns false only if `test` cannot be parsed. */
[[nodiscard]] bool check_heuristic(const struct group *group, const struct test *test,
                                   const struct text *output, struct distances *distances,
                                   struct test_record *record, struct error *error);
