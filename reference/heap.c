#include "reference/heap.h"

#include <stdlib.h>
#include <sys/param.h>

static bool comes_before(struct heap_entry a, struct heap_entry b)
{
    if (a.f != b.f)
        return a.f < b.f;
    return a.h != b.h ? a.h < b.h : a.node > b.node;
}

[[nodiscard]] static bool heap_grow(struct heap *heap)
{
    size_t max = (size_t)heap->max_bytes / sizeof *heap->entries;
    size_t capacity = MIN(2 * heap->capacity + 256, max);
    if (capacity <= heap->capacity)
        return false;
    struct heap_entry *entries = realloc(heap->entries, capacity * sizeof *entries);
    if (!entries)
        return false;
    heap->entries = entries;
    heap->capacity = capacity;
    return true;
}

bool heap_push(struct heap *heap, struct heap_entry entry)
{
    if (heap->count == heap->capacity && !heap_grow(heap))
        return false;
    size_t index = heap->count++;
    for (; index > 0 && comes_before(entry, heap->entries[(index - 1) / 2]);
         index = (index - 1) / 2)
        heap->entries[index] = heap->entries[(index - 1) / 2];
    heap->entries[index] = entry;
    return true;
}

struct heap_entry heap_pop(struct heap *heap)
{
    struct heap_entry *entries = heap->entries;
    struct heap_entry first = entries[0], last = entries[--heap->count];
    size_t index = 0;
    for (size_t child = 1; child < heap->count; index = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && comes_before(entries[child + 1], entries[child]);
        if (!comes_before(entries[child], last))
            break;
        entries[index] = entries[child];
    }
    entries[index] = last;
    return first;
}

void heap_release(struct heap *heap)
{
    free(heap->entries);
    *heap = (struct heap){};
}
