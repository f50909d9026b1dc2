/* The complete tables that a solver has built. Threads may share a cache, and a table that it
 * returns is valid until the cache is freed. */
#pragma once

#include "reference/distance_table.h"

struct table_cache;

struct table_cache *table_cache_create(void);
void table_cache_destroy(struct table_cache *cache);

/* Counts `board_count` more boards for `goal`. Returns whether a table now beats searching. */
bool table_cache_should_build(struct table_cache *cache, const struct board *goal,
                              size_t board_count);
/* Returns a table for some goal with this size and blank cell, building it if needed: see
 * distance_table_relabel. */
[[nodiscard]] const struct distance_table *
table_cache_get(struct table_cache *cache, const struct board *goal, int jobs, struct error *error);
/* Returns the table for `goal`, of at most TABLE_QUICK_CELLS cells; nullptr if out of memory. */
[[nodiscard]] const struct distance_table *table_cache_get_exact(struct table_cache *cache,
                                                                 const struct board *goal);
