/* Lexicographic ranks of permutations. In reading order, a horizontal move keeps the order of a
 * board's tiles, and a vertical move shifts one tile past some others. The tables store only ranks,
 * so a shift is applied to the rank without unranking it. */
#pragma once

#include <stdint.h>

constexpr int PERMUTATION_MAX_ITEMS = 12;

uint32_t permutation_count(int item_count);
/* `order` is a permutation of 0 to item_count - 1. */
uint32_t permutation_rank(const uint8_t *order, int item_count);
void permutation_unrank(uint32_t rank, uint8_t *order, int item_count);

/* Moves the item at index `from` to index `to`. A rank has one factorial digit for each index, and
 * only the window of digits between the two changes. */
struct rank_shift {
    uint64_t reciprocal; /* 2^64 over the weight of the digit above the window, rounded up */
    uint64_t span;       /* the number of values that the window takes */
    uint32_t *deltas;    /* what to add to the rank, modulo 2^32, for each of them */
};

void rank_shift_init(struct rank_shift *shift, int item_count, int from, int to);
void rank_shift_release(struct rank_shift *shift);

/* The first product drops the digits above the window and the second those below, without a
 * division (Lemire, Kaser and Kurz). */
static inline const uint32_t *rank_shift_find_delta(const struct rank_shift *shift, uint32_t rank)
{
    __extension__ typedef unsigned __int128 wide;
    uint64_t fraction = shift->reciprocal * rank;
    return &shift->deltas[(uint64_t)((wide)fraction * shift->span >> 64)];
}

static inline uint32_t rank_shift_apply(const struct rank_shift *shift, uint32_t rank)
{
    return rank + *rank_shift_find_delta(shift, rank);
}
