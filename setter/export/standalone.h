/* The checker and the input validator as one source file each, with a problem's rules built in.
 * They are concatenated from the sources of `check`, need only the standard library, and compile as
 * C99 and as C++14. The output is ASCII and deterministic. */
#pragma once

#include "checker/convention.h"

[[nodiscard]] bool generate_checker_source(const struct rules *rules, enum convention convention,
                                           struct text *source, struct error *error);
/* Fails unless `convention` is icpc or testlib. The validator does not search, so it checks
 * input.max_depth and answer.max_moves only against a lower bound on a board's depth. */
[[nodiscard]] bool generate_validator_source(const struct rules *rules, enum convention convention,
                                             struct text *source, struct error *error);
