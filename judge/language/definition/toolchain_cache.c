#include "judge/language/definition/toolchain_cache.h"

#include <stdlib.h>

#include "common/memory.h"

void toolchain_release(struct toolchain *toolchain)
{
    free(toolchain->tool);
    free(toolchain->home);
    free(toolchain->version);
    free(toolchain->release);
    free(toolchain->packages);
    strings_release(&toolchain->readable);
    *toolchain = (struct toolchain){};
}

struct toolchain_cache *toolchain_cache_create(void)
{
    struct toolchain_cache *cache = ALLOCATE(struct toolchain_cache, 1);
    pthread_mutex_init(&cache->lock, nullptr);
    return cache;
}

void toolchain_cache_destroy(struct toolchain_cache *cache)
{
    if (!cache)
        return;
    pthread_mutex_destroy(&cache->lock);
    toolchain_release(&cache->toolchain);
    free(cache->broken_command);
    free(cache);
}
