#include "common/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/exit_status.h"

static void *memory_check_allocation(void *memory)
{
    if (!memory) {
        fputs("tilejudge: out of memory\n", stderr);
        _Exit(STATUS_JUDGE_ERROR);
    }
    return memory;
}

void *memory_allocate(size_t count, size_t size)
{
    return memory_check_allocation(calloc(count ? count : 1, size));
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    size_t new_capacity = *capacity < 8 ? 16 : *capacity * 2;
    if (new_capacity < needed)
        new_capacity = needed;
    *capacity = new_capacity;
    return memory_check_allocation(
        new_capacity > SIZE_MAX / size ? NULL : realloc(items, new_capacity * size));
}
