/* A hash map from a model's boards to integers, which is cleared in constant time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

constexpr int NOT_VISITED = INT32_MAX;

/* All zero is the empty table. */
struct visited_map {
    struct visited_slot *slots;
    size_t capacity; /* of the slots in use, which is a power of two */
    size_t allocated;
    size_t count;
    uint32_t generation; /* a slot of an earlier generation is free */
};

void visited_map_clear(struct visited_map *map);
/* Returns the value for `key`, initially NOT_VISITED. The pointer is valid until the next call. */
int32_t *visited_map_get_entry(struct visited_map *map, uint64_t key);
void visited_map_release(struct visited_map *map);
