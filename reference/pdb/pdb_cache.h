/* A solver's pattern databases, and the policy for switching to the large tier. It is thread-safe,
 * and a returned table is valid until the cache is destroyed. */
#pragma once

#include "common/error.h"
#include "reference/pdb/pdb_heuristic.h"

struct pdb_cache;

/* Past and expected search effort, in nodes with the small tables. */
struct work_estimate {
    uint64_t nodes;     /* generated since this search's previous call */
    bool first;         /* this is the search's first call */
    double next_nodes;  /* expected of its next iteration */
    size_t boards_done; /* in its batch, of any shape */
    size_t boards_remaining;
};

struct pdb_cache *pdb_cache_create(void);
void pdb_cache_destroy(struct pdb_cache *cache);

/* Returns the small tables, loading or building them if needed; nullptr if out of memory. */
[[nodiscard]] const struct pdb_heuristic *pdb_cache_get_small(struct pdb_cache *cache,
                                                              struct goal_shape shape, int jobs);
/* Returns the large tables once the estimated work exceeds their cost, else the small ones. */
[[nodiscard]] const struct pdb_heuristic *pdb_cache_choose(struct pdb_cache *cache,
                                                           struct goal_shape shape,
                                                           const struct work_estimate *work,
                                                           int jobs);
/* Builds and saves the tables of both tiers that are missing or corrupt. */
[[nodiscard]] bool pdb_cache_prepare(struct pdb_cache *cache, struct goal_shape shape, int jobs,
                                     struct error *error);

const struct automaton_state *pdb_cache_get_automaton(struct pdb_cache *cache,
                                                      struct goal_shape shape,
                                                      const enum move order[MOVE_COUNT],
                                                      bool long_history);
