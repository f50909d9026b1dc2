/* The search for boards that expose the mistakes of FAMILY_SEARCH. Budgets are counted in
 * expansions, never in seconds, so the results are the same on every machine. */
#pragma once

#include "gen/traps/candidate.h"

/* The expansions that a model may spend on one board in the search for counterexamples. */
constexpr int COUNTEREXAMPLE_BUDGET = 12000;

/* Adds a few boards of this size for each mistake, with the models that they expose. */
[[nodiscard]] bool find_counterexamples(struct gen_context *gen, int rows, int columns,
                                        struct candidate_list *pool, struct error *error);
