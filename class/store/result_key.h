/* The key of a stored result: a digest of exactly the inputs that could change it, so that a new
 * comment in puzzle.yaml or a new roster causes no regrading. */
#pragma once

#include "judge/grade/grader.h"

/* The part that a whole class shares. */
struct digest compute_class_key(const struct grader *grader, const struct testset *tests);
/* Equal for submissions that are built and run in the same way. */
struct digest compute_program_key(const struct grader *grader, const struct digest *shared,
                                  const struct sources *sources);
/* Adds the names of the student and of the files, which the record shows. */
struct digest compute_result_key(const struct digest *program, const char *student,
                                 const struct sources *sources);
