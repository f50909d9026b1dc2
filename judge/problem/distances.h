/* The checker's distance function, from complete tables, for boards small enough to have one. */
#pragma once

#include "checker/checker.h"

/* Thread-safe. Each table is built on first use. */
struct distances *distances_create(void);
void distances_destroy(struct distances *distances);

/* A distance_function, whose context is a `struct distances`. */
long distances_get_length(void *context, const struct board *board, const struct board *goal);
/* Returns a shortest path, for the caller to free, or nullptr if `board` is unsolvable or too
 * large. */
char *distances_find_path(struct distances *distances, const struct board *board,
                          const struct board *goal);
