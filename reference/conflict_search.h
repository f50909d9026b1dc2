/* IDA* on Manhattan distance and linear conflicts, for boards too large for pattern databases. It
 * needs almost no memory. On a deep board it runs until the task's timeout or max_depth. */
#pragma once

#include "reference/running_task.h"

/* Sets the outcome of a solvable task, with the first shortest path. */
void conflict_search_solve(struct running_task *running);
