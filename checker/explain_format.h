/* Messages about an output that could not be read as one answer. */
#ifndef CHECKER_EXPLAIN_FORMAT_H
#define CHECKER_EXPLAIN_FORMAT_H

#include "checker/explanation.h"

void explain_bad_format(struct explanation *context);
void explain_no_output(struct explanation *context);
void explain_conflicting_answers(struct explanation *context);

#endif
