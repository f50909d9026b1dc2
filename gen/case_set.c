#include "gen/case_set.h"

#include <stdlib.h>

#include "common/memory.h"

/* A board may take megabytes, so only a fingerprint is stored. A collision only skips a board. */
struct case_set_entry {
    uint64_t fingerprint;
    uint64_t last_round; /* the round of its last insertion, plus 1; 0 in a free slot */
};

static uint64_t mix_hash(uint64_t word, int high, int low)
{
    word = (word ^ ((uint64_t)high << 32 | (uint64_t)low)) * UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return word ^ word >> 29;
}

static uint64_t compute_fingerprint(const struct board *start, const struct board *goal)
{
    uint64_t word = mix_hash(0, start->rows, start->columns);
    for (int cell = 0; cell < board_count_cells(start); cell++)
        word = mix_hash(word, start->tiles[cell], goal->tiles[cell]);
    return word;
}

static struct case_set_entry *find_slot(const struct case_set *set, uint64_t fingerprint)
{
    size_t mask = set->capacity - 1, slot = fingerprint & mask;
    while (set->entries[slot].last_round && set->entries[slot].fingerprint != fingerprint)
        slot = (slot + 1) & mask;
    return &set->entries[slot];
}

static void case_set_grow(struct case_set *set)
{
    struct case_set old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : 256;
    set->entries = ALLOCATE(struct case_set_entry, set->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].last_round)
            *find_slot(set, old.entries[i].fingerprint) = old.entries[i];
    free(old.entries);
}

enum novelty case_set_add(struct case_set *set, const struct board *start, const struct board *goal)
{
    if (2 * set->count >= set->capacity)
        case_set_grow(set);
    uint64_t fingerprint = compute_fingerprint(start, goal);
    struct case_set_entry *entry = find_slot(set, fingerprint);
    uint64_t previous = entry->last_round;
    set->count += previous == 0;
    *entry = (struct case_set_entry){fingerprint, set->round + 1};
    return previous == 0                   ? NOVELTY_NEW
           : previous == entry->last_round ? NOVELTY_NONE
                                           : NOVELTY_FIRST_THIS_ROUND;
}

bool case_set_contains(const struct case_set *set, const struct board *start,
                       const struct board *goal)
{
    return set->count > 0 && find_slot(set, compute_fingerprint(start, goal))->last_round != 0;
}

void case_set_release(struct case_set *set)
{
    free(set->entries);
    *set = (struct case_set){};
}
