/* Results kept between runs under $XDG_CACHE_HOME/tilejudge. The cache only saves time: if it is
 * missing, damaged or read-only, the caller does the work again. */
#pragma once

#include "common/hash.h"
#include "common/text/text.h"

/* Creates and returns the directory for `kind`, for the caller to free, or nullptr. Other users
 * cannot enter it, since it holds answers. */
[[nodiscard]] char *cache_make_directory(const char *kind);

/* Fills the empty `contents` with the entry for `key`. False if it is missing or corrupt. */
[[nodiscard]] bool cache_load(const char *kind, const struct digest *key, struct text *contents);
/* Atomic, so other processes may load or store the same entry concurrently. */
void cache_store(const char *kind, const struct digest *key, const void *bytes, size_t count);
