/* The partition of the tiles into patterns. A board's estimate is the maximum over two views, each
 * with its own partition. The second view is transposed, so every move is horizontal, and therefore
 * cheap, in one of them. If the goal is symmetric in the diagonal, they share tables. */
#pragma once

#include "reference/pdb/symmetry.h"

constexpr int VIEWS = 2;
constexpr int PDBS_PER_VIEW = 3;

enum tier { TIER_SMALL, TIER_LARGE };
constexpr int TIERS = 2;

/* Fills `keys` and returns their number: 0 if the shape has no such tier. */
int partition_list_keys(struct goal_shape shape, enum tier tier, int view,
                        struct pdb_key keys[PDBS_PER_VIEW]);
