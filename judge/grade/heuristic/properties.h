/* The properties of a heuristic, checked on its estimates of the audited boards. */
#pragma once

#include "judge/problem/audit_boards.h"
#include "reference/heuristic.h"

/* How often a property fails, and the counter-example nearest to the goal. */
struct violation {
    long count;
    int32_t board;
    int32_t neighbour; /* for consistency, the board with the lower estimate; else NO_NODE */
    enum move move;    /* from the board to that neighbour */
};

/* `estimates` is indexed by board. */

bool is_zero_at_goal(const double estimates[]);
struct violation find_overestimates(const struct audit_boards *boards, const double estimates[]);
/* Counts the moves on which the estimate falls by more than 1. */
struct violation find_inconsistencies(struct audit_boards *boards, const double estimates[]);
/* Counts the boards on which the estimate is lower than the baseline's, and in `higher` those on
 * which it is higher. */
struct violation find_lower_estimates(struct audit_boards *boards, const double estimates[],
                                      enum heuristic_kind baseline, long *higher);
