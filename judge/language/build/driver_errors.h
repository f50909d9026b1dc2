/* Reads the errors of a driver that was compiled without any student's code. */
#pragma once

#include "judge/language/build/program.h"

/* Whether the missing student code alone may have caused the errors. In doubt it returns true,
 * since a wrong false would turn students' compile errors into judge errors. */
bool errors_may_need_student(const struct program *program);
