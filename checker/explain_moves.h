/* Messages about a path that could be read but is wrong. Each also sets the result's move and
 * board, where there is one to show. */
#ifndef CHECKER_EXPLAIN_MOVES_H
#define CHECKER_EXPLAIN_MOVES_H

#include "checker/explanation.h"

void explain_illegal_move(struct explanation *context);
void explain_not_at_goal(struct explanation *context);
/* For REASON_NOT_SHORTEST and REASON_TOO_LONG. */
void explain_long_path(struct explanation *context);
void explain_not_first(struct explanation *context);
void explain_not_search_path(struct explanation *context);

#endif
