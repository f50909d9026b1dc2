/* The `answer` section of puzzle.yaml, and the keys of a group that override it. */
#pragma once

#include "common/config.h"
#include "puzzle/rules.h"

/* The largest number of moves that any key accepts. */
constexpr int MAX_MOVES = 2000000000;

/* For rules_configure, once `board` and `input` are read. */
[[nodiscard]] bool answer_configure(struct rules *rules, struct config_node answer,
                                    struct error *error);

/* Applies a group's `accept` and `search` to a copy of the problem's rules. `cells` is the size of
 * the group's largest board. */
[[nodiscard]] bool answer_configure_group(struct rules *rules, struct config_node group, long cells,
                                          struct error *error);
