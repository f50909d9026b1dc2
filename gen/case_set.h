/* The cases that a test set has used. */
#pragma once

#include <stdint.h>

#include "puzzle/board.h"

/* All zero is the empty set. */
struct case_set {
    struct case_set_entry *entries;
    size_t count;
    size_t capacity;
    uint64_t round; /* incremented by the caller: see NOVELTY_FIRST_THIS_ROUND */
};

enum novelty { NOVELTY_NEW, NOVELTY_FIRST_THIS_ROUND, NOVELTY_NONE };

enum novelty case_set_add(struct case_set *set, const struct board *start,
                          const struct board *goal);
bool case_set_contains(const struct case_set *set, const struct board *start,
                       const struct board *goal);
void case_set_release(struct case_set *set);
