#include "reference/permutation_rank.h"

#include <stdlib.h>
#include <sys/param.h>

#include "common/memory.h"

uint32_t permutation_count(int item_count)
{
    uint32_t count = 1;
    for (uint32_t factor = 2; factor <= (uint32_t)item_count; factor++)
        count *= factor;
    return count;
}

/* The Lehmer code: the digit at a position counts the smaller items after it. */
uint32_t permutation_rank(const uint8_t *order, int item_count)
{
    uint64_t smaller = UINT64_C(0xfedcba9876543210); /* four bits for each item */
    uint32_t rank = 0;
    for (int position = 0; position < item_count; position++) {
        int shift_bits = 4 * order[position];
        rank = rank * (uint32_t)(item_count - position) + (uint32_t)(smaller >> shift_bits & 15);
        smaller -= UINT64_C(0x1111111111111110) << shift_bits;
    }
    return rank;
}

void permutation_unrank(uint32_t rank, uint8_t *order, int item_count)
{
    for (int position = item_count - 1; position >= 0; position--) {
        order[position] = (uint8_t)(rank % (uint32_t)(item_count - position));
        rank /= (uint32_t)(item_count - position);
        for (int later = position + 1; later < item_count; later++)
            order[later] = (uint8_t)(order[later] + (order[later] >= order[position]));
    }
}

static uint32_t compute_shifted_rank(uint32_t rank, int item_count, int from, int to)
{
    uint8_t order[PERMUTATION_MAX_ITEMS] = {};
    permutation_unrank(rank, order, item_count);
    uint8_t item = order[from];
    for (int step = to > from ? 1 : -1; from != to; from += step)
        order[from] = order[from + step];
    order[to] = item;
    return permutation_rank(order, item_count);
}

void rank_shift_init(struct rank_shift *shift, int item_count, int from, int to)
{
    int first = MIN(from, to), last = MAX(from, to);
    uint32_t above = permutation_count(item_count - first),
             weight = permutation_count(item_count - 1 - last);
    shift->reciprocal = UINT64_MAX / above + 1;
    shift->span = above / weight;
    shift->deltas = ALLOCATE(uint32_t, shift->span);
    for (uint32_t value = 0; value < shift->span; value++)
        shift->deltas[value] =
            compute_shifted_rank(value * weight, item_count, from, to) - value * weight;
}

void rank_shift_release(struct rank_shift *shift)
{
    free(shift->deltas);
    *shift = (struct rank_shift){};
}
