/* The boards that a group lists in puzzle.yaml. */
#pragma once

#include "gen/plan.h"

/* Adds the items of `boards` to the group, whose size has been read. */
[[nodiscard]] bool listed_boards_read(struct group *group, const struct rules *rules,
                                      struct config_node boards, struct error *error);
