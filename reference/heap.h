/* A binary min-heap for best-first search, ordered by f, then h, then the newest node. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct heap_entry {
    double f;
    float h;
    int32_t node;
};

/* All zero but `max_bytes` is the empty heap. */
struct heap {
    struct heap_entry *entries;
    size_t count;
    size_t capacity;
    int64_t max_bytes;
};

/* Returns false if an allocation fails or would exceed `max_bytes`. */
[[nodiscard]] bool heap_push(struct heap *heap, struct heap_entry entry);
/* The heap must not be empty. */
struct heap_entry heap_pop(struct heap *heap);
void heap_release(struct heap *heap);
