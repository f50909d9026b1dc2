#include "reference/table_cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "common/memory.h"
#include "reference/permutation_rank.h"
#include "reference/search_tree.h"

/* One search takes about as long as this many entries of a table. */
constexpr int ENTRIES_PER_SEARCH = 2000;
constexpr int LONGEST_TABLE_SIDE = TABLE_MAX_CELLS / 2;

/* The state for one size and one cell of the goal's blank. */
struct cache_slot {
    size_t board_count;
    struct distance_table *table;
    struct search_tree goals;           /* serves as a set */
    struct distance_table **relabelled; /* a view of `table` for each of `goals` */
    size_t capacity;
};

struct table_cache {
    pthread_mutex_t lock;
    struct cache_slot *slots[LONGEST_TABLE_SIDE * LONGEST_TABLE_SIDE * TABLE_MAX_CELLS];
};

struct table_cache *table_cache_create(void)
{
    struct table_cache *cache = ALLOCATE(struct table_cache, 1);
    pthread_mutex_init(&cache->lock, nullptr);
    return cache;
}

void table_cache_destroy(struct table_cache *cache)
{
    for (size_t i = 0; i < COUNT_OF(cache->slots); i++) {
        struct cache_slot *slot = cache->slots[i];
        if (!slot)
            continue;
        for (int32_t goal = 0; goal < slot->goals.count; goal++)
            free(slot->relabelled[goal]);
        free(slot->relabelled);
        search_tree_release(&slot->goals);
        distance_table_destroy(slot->table);
        free(slot);
    }
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

/* Returns with cache->lock held. */
static struct cache_slot *lock_slot(struct table_cache *cache, const struct board *goal)
{
    int size = (goal->rows - 1) * LONGEST_TABLE_SIDE + goal->columns - 1;
    struct cache_slot **slot = &cache->slots[size * TABLE_MAX_CELLS + goal->blank];
    pthread_mutex_lock(&cache->lock);
    if (!*slot) {
        *slot = ALLOCATE(struct cache_slot, 1);
        search_tree_init(&(*slot)->goals, board_count_cells(goal), INT64_MAX);
    }
    return *slot;
}

bool table_cache_should_build(struct table_cache *cache, const struct board *goal,
                              size_t board_count)
{
    if (board_count_cells(goal) > TABLE_QUICK_CELLS)
        return false;
    struct cache_slot *slot = lock_slot(cache, goal);
    slot->board_count += board_count;
    size_t entries = permutation_count(board_count_cells(goal)) / 2;
    bool worthwhile = slot->table || (slot->board_count + 10) * ENTRIES_PER_SEARCH >= entries;
    pthread_mutex_unlock(&cache->lock);
    return worthwhile;
}

const struct distance_table *table_cache_get(struct table_cache *cache, const struct board *goal,
                                             int jobs, struct error *error)
{
    if (!distance_table_check_size(goal, error))
        return nullptr;
    struct cache_slot *slot = lock_slot(cache, goal);
    if (!slot->table)
        slot->table = distance_table_create(goal, jobs, error);
    const struct distance_table *table = slot->table;
    pthread_mutex_unlock(&cache->lock);
    return table;
}

const struct distance_table *table_cache_get_exact(struct table_cache *cache,
                                                   const struct board *goal)
{
    [[gnu::uninitialized]] struct error ignored;
    const struct distance_table *table = table_cache_get(cache, goal, 1, &ignored);
    if (!table)
        return nullptr;
    struct cache_slot *slot = lock_slot(cache, goal);
    int32_t goal_count = slot->goals.count, index = search_tree_find_or_add(&slot->goals, goal);
    if (index == goal_count) {
        RESERVE(struct distance_table *, slot->relabelled, slot->capacity, (size_t)goal_count + 1);
        slot->relabelled[index] = ALLOCATE(struct distance_table, 1);
        *slot->relabelled[index] = distance_table_relabel(table, goal);
    }
    table = index == NO_NODE ? nullptr : slot->relabelled[index];
    pthread_mutex_unlock(&cache->lock);
    return table;
}
