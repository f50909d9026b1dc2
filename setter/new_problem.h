/* Creates a problem as a copy of another, with a new random seed. */
#pragma once

#include "judge/problem/problem.h"

/* `directory` must be empty or absent. Hidden files and the built tests in data/ are not copied.
 * After a failure nothing of the copy is left. */
[[nodiscard]] bool problem_copy(const struct problem *original, const char *directory,
                                struct error *error);
