/* Verifies a problem. Each defect of the problem becomes a finding; these functions return false
 * only if the checks cannot be run. */
#pragma once

#include "judge/grade/grader.h"
#include "setter/verify/verification.h"

struct verify_options {
    struct grader_options grader;
    const char *tests_directory; /* check these existing tests, not the problem's own; or nullptr */
    const char *missing_directory; /* write the tests that close the gaps here; or nullptr */
};

/* Runs every check. Always release the result. */
[[nodiscard]] bool verify_problem(struct verification *result, const struct problem *problem,
                                  const struct verify_options *options, struct error *error);

/* The checks that run no submission. */
[[nodiscard]] bool verify_tests(struct verification *result, const struct problem *problem,
                                const struct testset *tests, const struct verify_options *options,
                                struct error *error);
