#include "common/string_map.h"

#include <string.h>

#include "common/memory.h"

#define uthash_malloc(size) memory_allocate(1, size)
#include <uthash.h>

struct string_map_entry {
    UT_hash_handle hh; /* the name that uthash's macros expect */
    size_t value;
    char key[];
};

static struct string_map_entry *find_entry(const struct string_map *map, const char *key)
{
    struct string_map_entry *entry;
    HASH_FIND_STR(map->entries, key, entry);
    return entry;
}

const size_t *string_map_find(const struct string_map *map, const char *key)
{
    const struct string_map_entry *entry = find_entry(map, key);
    return entry ? &entry->value : nullptr;
}

size_t *string_map_insert(struct string_map *map, const char *key, size_t initial)
{
    struct string_map_entry *entry = find_entry(map, key);
    if (!entry) {
        size_t size = strlen(key) + 1;
        entry = memory_allocate(1, sizeof *entry + size);
        entry->value = initial;
        memcpy(entry->key, key, size);
        HASH_ADD_STR(map->entries, key, entry);
    }
    return &entry->value;
}

bool string_map_add(struct string_map *map, const char *key)
{
    size_t previous_count = string_map_count(map);
    string_map_insert(map, key, 0);
    return string_map_count(map) > previous_count;
}

size_t string_map_count(const struct string_map *map)
{
    return HASH_COUNT(map->entries);
}

void string_map_release(struct string_map *map)
{
    struct string_map_entry *entry = map->entries;
    HASH_CLEAR(hh, map->entries);
    for (struct string_map_entry *next; entry; entry = next) {
        next = entry->hh.next;
        free(entry);
    }
}
