/* Fills a pattern database, breadth-first on sets of ranks. */
#pragma once

#include "common/progress.h"
#include "reference/pdb/pdb.h"

static inline uint64_t pdb_count_entries(const struct pdb *pdb)
{
    return (uint64_t)pdb->rank_count * pdb->cohort_count;
}

/* Needs twice the table's memory, and returns false without it. Advances `progress` per entry. */
[[nodiscard]] bool pdb_build(struct pdb *pdb, int jobs, struct progress *progress);
