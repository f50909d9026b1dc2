/* The set cover problem: choose the fewest sets that together hold every element. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr int MAX_COVER_ELEMENTS = 1152;
constexpr int COVER_WORDS = MAX_COVER_ELEMENTS / 64;

/* All zero is the empty set. */
struct element_set {
    uint64_t words[COVER_WORDS];
};

static inline void element_set_add(struct element_set *set, size_t element)
{
    set->words[element / 64] |= UINT64_C(1) << element % 64;
}

/* Covers every element that is in some set. Writes the indexes of the chosen sets to `chosen`,
 * which has capacity `count`, and returns their number. The search is exact, but after a fixed
 * number of steps it returns the best cover so far. */
size_t solve_set_cover(const struct element_set *sets, size_t count, size_t *chosen);
