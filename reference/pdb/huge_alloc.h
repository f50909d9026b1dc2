/* Large zeroed arrays, on transparent huge pages to avoid TLB misses in random lookups. */
#pragma once

#include <stddef.h>

/* These return nullptr on failure. huge_map_file maps the first `bytes` of a file read-only. */
[[nodiscard]] void *huge_alloc(size_t bytes);
[[nodiscard]] void *huge_map_file(int descriptor, size_t bytes);
/* Accepts nullptr. */
void huge_free(void *pages, size_t bytes);
