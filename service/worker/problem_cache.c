#include "service/worker/problem_cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/fs/cache.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/clock.h"
#include "service/course/description.h"
#include "service/course/snapshot.h"

constexpr int PRUNE_EVERY_SECONDS = 10;
constexpr int PROBLEM_KEPT_SECONDS = 30 * 86400;

bool problem_cache_init(struct problem_cache *cache, int64_t max_test_bytes, struct error *error)
{
    *cache = (struct problem_cache){.directory = cache_make_directory("problems"),
                                    .tests_directory = cache_make_directory("tests"),
                                    .max_test_bytes = max_test_bytes,
                                    .lock = PTHREAD_MUTEX_INITIALIZER};
    return (cache->directory && cache->tests_directory) ||
           fail(error, ERROR_INPUT, "worker.no-cache",
                "a worker needs a cache: set XDG_CACHE_HOME to a writable directory");
}

void problem_cache_release(struct problem_cache *cache)
{
    free(cache->directory);
    free(cache->tests_directory);
    strings_release(&cache->verified);
    *cache = (struct problem_cache){};
}

/* Each file is replaced by rename, so workers that share a cache may fetch at the same time. */
[[nodiscard]] static bool fetch_problem(struct client *client, const char *checksum,
                                        const char *directory, int cancel, struct error *error)
{
    CLEANUP(pointer_free) char *path = string_printf("/problems/%s", checksum);
    CLEANUP(reply_release) struct reply reply = {};
    struct client_request request = {.path = path, .cancel = &cancel};
    if (!client_call(client, &request, &reply, error)) {
        error->code = ERROR_RETRY; /* after a 404, the problem has just changed */
        return false;
    }
    if (!string_equals(hash_bytes(text_get_string(&reply.body), reply.body.length).hex, checksum))
        return fail(error, ERROR_INTERNAL, "worker.checksum-mismatch",
                    "checksum mismatch in the fetched problem");
    if (snapshot_unpack(&reply.body, directory, error))
        return true;
    error->code = ERROR_INTERNAL;
    return false;
}

[[nodiscard]] static bool check_tests(const char *directory, const struct problem_request *problem,
                                      int cancel, struct error *error)
{
    CLEANUP(description_release) struct description description = {};
    if (!description_init(&description, directory, problem->encoding, cancel, error)) {
        error->code = ERROR_INTERNAL;
        return false;
    }
    const char *actual = description.problem.tests_hash.hex;
    return string_equals(actual, problem->tests_hash) ||
           fail(error, ERROR_INTERNAL, "worker.tests-mismatch",
                "tests_hash mismatch: worker %s, server %s", actual, problem->tests_hash);
}

static bool is_path_component(const char *name)
{
    return *name && !strchr(name, '/') && !string_equals(name, ".") && !string_equals(name, "..");
}

bool problem_cache_get(struct problem_cache *cache, struct client *client,
                       const struct problem_request *requested, int cancel, char **directory,
                       struct error *error)
{
    *directory = nullptr;
    if (!is_path_component(requested->snapshot) || !is_path_component(requested->name))
        return fail(error, ERROR_INTERNAL, "worker.bad-job", "the job does not identify a problem");
    CLEANUP(pointer_free) char *entry = path_join(cache->directory, requested->snapshot);
    *directory = path_join(entry, requested->name);
    pthread_mutex_lock(&cache->lock);
    utimensat(AT_FDCWD, entry, nullptr, 0);
    bool ok = strings_contain(&cache->verified, *directory) && path_is_directory(*directory);
    if (!ok) {
        ok = (snapshot_is_unpacked(*directory, requested->snapshot) ||
              fetch_problem(client, requested->snapshot, *directory, cancel, error)) &&
             check_tests(*directory, requested, cancel, error);
        if (ok)
            strings_add(&cache->verified, *directory);
    }
    pthread_mutex_unlock(&cache->lock);
    return ok;
}

struct cache_entry {
    char *path;
    struct stat status;
};

static int compare_newest_first(const void *a, const void *b)
{
    time_t first = ((const struct cache_entry *)a)->status.st_mtime;
    time_t second = ((const struct cache_entry *)b)->status.st_mtime;
    return (first < second) - (first > second);
}

/* Best-effort: an entry that cannot be read or removed is skipped. */
static void prune_directory(const char *directory, int64_t max_bytes, time_t oldest)
{
    struct error ignored;
    CLEANUP(strings_release) struct strings names = {};
    (void)directory_list(directory, &names, &ignored);
    struct cache_entry *entries = ALLOCATE(struct cache_entry, names.count);
    for (size_t i = 0; i < names.count; i++) {
        entries[i].path = path_join(directory, names.items[i]);
        lstat(entries[i].path, &entries[i].status);
    }
    qsort(entries, names.count, sizeof *entries, compare_newest_first);
    int64_t bytes = 0;
    for (size_t i = 0; i < names.count; i++) {
        bytes += entries[i].status.st_size;
        if (bytes > max_bytes || entries[i].status.st_mtime < oldest)
            (void)path_remove(entries[i].path, &ignored);
        free(entries[i].path);
    }
    free(entries);
}

void problem_cache_prune(struct problem_cache *cache)
{
    if (pthread_mutex_trylock(&cache->lock) != 0)
        return;
    if (cache->pruned_at == 0 || clock_get_seconds() > cache->pruned_at + PRUNE_EVERY_SECONDS) {
        prune_directory(cache->tests_directory, cache->max_test_bytes, 0);
        prune_directory(cache->directory, INT64_MAX, time(nullptr) - PROBLEM_KEPT_SECONDS);
        cache->pruned_at = clock_get_seconds();
    }
    pthread_mutex_unlock(&cache->lock);
}
