#include "gen/traps/visited_map.h"

#include "common/cleanup.h"
#include "common/memory.h"

/* Most searches are small, and stay in the processor's cache if each starts with a small table. */
constexpr int INITIAL_CAPACITY = 1 << 13;

struct visited_slot {
    uint64_t key;
    uint32_t generation;
    int32_t value;
};

void visited_map_clear(struct visited_map *map)
{
    map->count = 0;
    map->capacity = 0;
}

static struct visited_slot *find_slot(const struct visited_map *map, uint64_t key)
{
    size_t mask = map->capacity - 1;
    size_t slot = (size_t)((key ^ key >> 29) * UINT64_C(0x9e3779b97f4a7c15) >> 36) & mask;
    while (map->slots[slot].generation == map->generation && map->slots[slot].key != key)
        slot = (slot + 1) & mask;
    return &map->slots[slot];
}

static void visited_map_grow(struct visited_map *map)
{
    CLEANUP(pointer_free) struct visited_slot *kept = ALLOCATE(struct visited_slot, map->count);
    size_t count = 0;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].generation == map->generation)
            kept[count++] = map->slots[i];

    map->capacity = map->capacity ? 4 * map->capacity : INITIAL_CAPACITY;
    if (map->capacity > map->allocated) {
        free(map->slots);
        map->slots = ALLOCATE(struct visited_slot, map->capacity);
        map->allocated = map->capacity;
    }
    map->generation++;
    for (size_t i = 0; i < count; i++)
        *find_slot(map, kept[i].key) =
            (struct visited_slot){kept[i].key, map->generation, kept[i].value};
}

int32_t *visited_map_get_entry(struct visited_map *map, uint64_t key)
{
    if (2 * map->count >= map->capacity)
        visited_map_grow(map);
    struct visited_slot *entry = find_slot(map, key);
    if (entry->generation != map->generation) {
        *entry = (struct visited_slot){key, map->generation, NOT_VISITED};
        map->count++;
    }
    return &entry->value;
}

void visited_map_release(struct visited_map *map)
{
    free(map->slots);
    *map = (struct visited_map){};
}
