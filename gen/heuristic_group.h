/* The groups of a problem with `answer.estimate`, each of which scores one property. */
#pragma once

#include "common/config.h"
#include "reference/heuristic.h"

enum property {
    PROPERTY_ZERO_AT_GOAL,
    PROPERTY_ADMISSIBLE,
    PROPERTY_CONSISTENT,
    PROPERTY_DOMINATES
};

struct heuristic_group {
    enum property property;
    enum heuristic_kind baseline; /* for PROPERTY_DOMINATES */
};

/* In the order of enum heuristic_kind, then nullptr. */
extern const char *const baseline_names[];

/* Reads a group's `property` and `baseline`, and rejects the keys that select boards. Without
 * `estimate` it only rejects those two keys. */
[[nodiscard]] bool heuristic_group_configure(struct heuristic_group *group, bool estimate,
                                             struct config_node item, struct error *error);
