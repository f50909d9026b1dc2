/* Builds the message for a wrong answer. */
#ifndef CHECKER_EXPLAIN_H
#define CHECKER_EXPLAIN_H

#include "checker/compare.h"

/* Describes the case that `comparison` has just read, for `result->reason`. Sets the result's
 * message, move, paths and board. */
void explain_case(const struct check_request *request, struct comparison *comparison,
                  struct check_result *result);
/* Describes the text that follows the last answer. */
void explain_extra_output(struct scanner *output, struct message *message);

#endif
