/* IDA* on pattern databases, for boards of up to PDB_MAX_CELLS cells. */
#pragma once

#include "reference/pdb/pdb_cache.h"
#include "reference/running_task.h"

/* One thread's buffers, reused from board to board. */
struct ida;

struct ida *ida_create(struct pdb_cache *cache);
void ida_destroy(struct ida *search);

/* Sets the outcome of a solvable task. False if there is no memory for even the small tables. */
[[nodiscard]] bool ida_solve(struct ida *search, struct running_task *running);
