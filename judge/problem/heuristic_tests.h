/* The tests of a problem with `answer.estimate`. Each group has one: its input lists the boards of
 * an audit, and its answer their true distances. */
#pragma once

#include "judge/problem/testset.h"

/* Fills the inputs and answers of `set`, whose tests already have names. */
[[nodiscard]] bool heuristic_tests_build(struct testset *set, const struct problem *problem,
                                         const struct testset_options *options,
                                         struct error *error);

/* Fails if the problem has `answer.estimate`. For a `command` that compares a program's output with
 * the jury's, which a heuristic's need not equal. */
[[nodiscard]] bool problem_reject_heuristic(const struct problem *problem, const char *command,
                                            struct error *error);
