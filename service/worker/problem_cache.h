/* The problems that a worker has fetched, each in a directory named by its digest. */
#pragma once

#include <pthread.h>

#include "service/client/client.h"

/* Any number of threads may share one. */
struct problem_cache {
    char *directory;
    char *tests_directory; /* where grading keeps the tests that it has generated */
    int64_t max_test_bytes;
    pthread_mutex_t lock;
    struct strings verified; /* the directories whose tests_hash this process has checked */
    double pruned_at;
};

[[nodiscard]] bool problem_cache_init(struct problem_cache *cache, int64_t max_test_bytes,
                                      struct error *error);
void problem_cache_release(struct problem_cache *cache);

struct problem_request {
    const char *name;
    const char *digest;   /* is returned with the result */
    const char *snapshot; /* the checksum by which it is fetched and cached */
    const char *tests_hash;
    const char *encoding; /* the course's; may be nullptr */
};

/* Sets `directory`, which the caller frees. On first use it fetches the problem unless cached,
 * builds its tests and compares tests_hash with the server's. A failed fetch is ERROR_RETRY. It
 * aborts when the descriptor `cancel` is readable. */
[[nodiscard]] bool problem_cache_get(struct problem_cache *cache, struct client *client,
                                     const struct problem_request *requested, int cancel,
                                     char **directory, struct error *error);

/* Removes the oldest tests beyond the limit, since `own_boards` adds an entry for each student, and
 * problems that have not been used for a month. It does so at most every few seconds. */
void problem_cache_prune(struct problem_cache *cache);
