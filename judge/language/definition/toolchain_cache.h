/* The slot in which each language keeps the result of toolchain_find. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "common/hash.h"
#include "common/text/strings.h"

struct toolchain {
    char *tool;              /* the real program, behind any shim or link */
    char *home;              /* the directory above its bin directory */
    char *version;           /* one line */
    char *release;           /* the number in `version` */
    char *packages;          /* the package directories, separated by colons */
    struct strings readable; /* the paths to expose in the sandbox */
    /* Covers the tool, its version, its packages and the language's definition. Stored results
     * depend on it. */
    struct digest fingerprint;
};

void toolchain_release(struct toolchain *toolchain);

struct toolchain_cache {
    pthread_mutex_t lock;
    bool has_searched;
    atomic_bool has_run_program; /* successfully, in this process */
    struct toolchain toolchain;  /* its `tool` is nullptr if none was found */
    char *broken_command;        /* a command that exists but fails, or nullptr */
};

struct toolchain_cache *toolchain_cache_create(void);
void toolchain_cache_destroy(struct toolchain_cache *cache);
