/* The course that `serve` shows when it is given none. */
#pragma once

#include "common/error.h"

#define DEMO_STUDENT "student"

/* Writes a course with one student and the small bundled problems. Returns its new temporary
 * directory, which the caller removes and frees, or nullptr on failure. */
[[nodiscard]] char *demo_course_write(struct error *error);
