/* The plain kinds of board that a careless program mishandles: solved, nearly solved, deepest,
 * unsolvable, and with the blank in each corner, on each edge and inside. */
#pragma once

#include "gen/traps/candidate.h"

/* Adds those of one size that the list lacks, and leaves their depths unknown. */
[[nodiscard]] bool edge_cases_add(struct gen_context *gen, int rows, int columns,
                                  struct candidate_list *list, struct error *error);
/* Adds a solvable board whose Manhattan distance is as far past answer.unsolvable_above as can be
 * found, if it is past it at all. */
[[nodiscard]] bool edge_cases_add_far(struct gen_context *gen, int rows, int columns,
                                      struct candidate_list *list, struct error *error);
