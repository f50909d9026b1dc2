/* A hash map from strings to sizes, such as indexes or counts. It copies its keys. */
#pragma once

#include <stddef.h>

/* All zero is the empty map. */
struct string_map {
    struct string_map_entry *entries;
};

/* Returns the value of `key`, or nullptr if it is absent. */
const size_t *string_map_find(const struct string_map *map, const char *key);
/* Returns the value of `key`, after inserting `initial` if it is absent. */
size_t *string_map_insert(struct string_map *map, const char *key, size_t initial);
/* For a map that is used as a set. Returns false if `key` was already present. */
bool string_map_add(struct string_map *map, const char *key);
size_t string_map_count(const struct string_map *map);
void string_map_release(struct string_map *map);
