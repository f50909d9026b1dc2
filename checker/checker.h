/* Judges one output against the rules and the jury's answer. It never searches, keeps no state
 * between calls, and its memory does not grow with the output. */
#ifndef CHECKER_CHECKER_H
#define CHECKER_CHECKER_H

#include "checker/request.h"
#include "checker/result.h"

/* Always fills `result`, which the caller releases. A bad test or jury answer gives CHECK_JE. */
void check_output(const struct check_request *request, struct check_result *result);

#endif
