/* These allocations never return NULL: if memory runs out, the process exits with a judge error.
 * Code that may need too much in ordinary use, such as a table or a search, calls malloc itself and
 * reports the failure. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed array, never NULL, to be passed to free. */
#define ALLOCATE(type, count) ((type *)memory_allocate((size_t)(count), sizeof(type)))

/* Makes `items` hold at least `needed` elements, updating it and `capacity`. No zero fill. */
#define RESERVE(type, items, capacity, needed) \
    ((items) = (type *)memory_reserve((items), &(capacity), (needed), sizeof(type)))

void *memory_allocate(size_t count, size_t size);
void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size);

#endif
