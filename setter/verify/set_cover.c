/* Branch and bound. Some set must hold the rarest element that is still uncovered, so each step
 * tries those sets in turn, the one that covers most first. The first cover found is thus a greedy
 * one, and later branches are cut when they cannot beat the best so far. */
#include "setter/verify/set_cover.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/memory.h"

constexpr int MAX_STEPS = 20000;

struct cover_search {
    const struct element_set *sets;
    size_t count;
    size_t frequency[MAX_COVER_ELEMENTS]; /* how many sets hold each element */
    size_t *path;
    size_t *best;
    size_t best_count;
    long steps;
};

static bool contains(const struct element_set *set, size_t element)
{
    return set->words[element / 64] >> element % 64 & 1;
}

static size_t count_common(const struct element_set *a, const struct element_set *b)
{
    size_t count = 0;
    for (size_t i = 0; i < COVER_WORDS; i++)
        if (a->words[i] & b->words[i])
            count += (size_t)__builtin_popcountg(a->words[i] & b->words[i]);
    return count;
}

static size_t find_rarest_element(const struct cover_search *search,
                                  const struct element_set *uncovered)
{
    size_t rarest = MAX_COVER_ELEMENTS;
    for (size_t i = 0; i < MAX_COVER_ELEMENTS; i++)
        if (contains(uncovered, i) &&
            (rarest == MAX_COVER_ELEMENTS || search->frequency[i] < search->frequency[rarest]))
            rarest = i;
    return rarest;
}

/* The index of the largest gain, which is then set to 0; or `count` if all are 0. */
static size_t take_largest(size_t *gains, size_t count)
{
    size_t largest = count;
    for (size_t i = 0; i < count; i++)
        if (gains[i] > 0 && (largest == count || gains[i] > gains[largest]))
            largest = i;
    if (largest < count)
        gains[largest] = 0;
    return largest;
}

static void extend_cover(struct cover_search *search, const struct element_set *uncovered,
                         size_t depth)
{
    size_t uncovered_count = count_common(uncovered, uncovered);
    if (uncovered_count == 0) {
        memcpy(search->best, search->path, depth * sizeof *search->path);
        search->best_count = depth;
        return;
    }
    search->steps++;
    size_t element = find_rarest_element(search, uncovered), max_gain = 1;
    CLEANUP(pointer_free) size_t *gains = ALLOCATE(size_t, search->count);
    for (size_t i = 0; i < search->count; i++) {
        size_t gain = count_common(&search->sets[i], uncovered);
        max_gain = gain > max_gain ? gain : max_gain;
        gains[i] = contains(&search->sets[i], element) ? gain : 0;
    }
    size_t lower_bound = depth + (uncovered_count + max_gain - 1) / max_gain, set;
    while (lower_bound < search->best_count && search->steps < MAX_STEPS &&
           (set = take_largest(gains, search->count)) < search->count) {
        struct element_set remaining;
        for (size_t i = 0; i < COVER_WORDS; i++)
            remaining.words[i] = uncovered->words[i] & ~search->sets[set].words[i];
        search->path[depth] = set;
        extend_cover(search, &remaining, depth + 1);
    }
}

size_t solve_set_cover(const struct element_set *sets, size_t count, size_t *chosen)
{
    struct cover_search search = {.sets = sets,
                                  .count = count,
                                  .path = ALLOCATE(size_t, count),
                                  .best = chosen,
                                  .best_count = count + 1};
    struct element_set all = {};
    for (size_t element = 0; element < MAX_COVER_ELEMENTS; element++) {
        for (size_t i = 0; i < count; i++)
            search.frequency[element] += contains(&sets[i], element);
        if (search.frequency[element] > 0)
            element_set_add(&all, element);
    }
    extend_cover(&search, &all, 0);
    free(search.path);
    return search.best_count;
}
