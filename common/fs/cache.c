#include "common/fs/cache.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/text/units.h"

static char *get_cache_home(void)
{
    const char *xdg_home = getenv("XDG_CACHE_HOME");
    if (xdg_home && xdg_home[0] == '/')
        return string_copy(xdg_home);
    const char *home = getenv("HOME");
    return home && home[0] == '/' ? path_join(home, ".cache") : nullptr;
}

char *cache_make_directory(const char *kind)
{
    CLEANUP(pointer_free) char *home = get_cache_home();
    if (!home)
        return nullptr;
    struct error ignored;
    CLEANUP(pointer_free) char *root = path_join(home, "tilejudge");
    CLEANUP(pointer_free) char *directory = path_join(root, kind);
    if (!path_is_directory(directory) && directory_make(home, &ignored)) {
        mkdir(root, 0700);
        mkdir(directory, 0755);
    }
    return path_is_directory(directory) ? TAKE_POINTER(directory) : nullptr;
}

static char *get_entry_path(const char *kind, const struct digest *key)
{
    CLEANUP(pointer_free) char *directory = cache_make_directory(kind);
    return directory ? path_join(directory, key->hex) : nullptr;
}

/* An entry ends in this digest. It includes the key, so that a renamed entry is rejected. */
static struct digest compute_checksum(const struct digest *key, const void *bytes, size_t count)
{
    struct hash hash;
    hash_init(&hash);
    hash_add(&hash, key->bytes, DIGEST_BYTES);
    hash_add(&hash, bytes, count);
    return hash_finish(&hash);
}

bool cache_load(const char *kind, const struct digest *key, struct text *contents)
{
    struct error ignored;
    CLEANUP(pointer_free) char *path = get_entry_path(kind, key);
    if (path && file_read(path, 4 * GIB, contents, &ignored) && contents->length >= DIGEST_BYTES) {
        size_t count = contents->length - DIGEST_BYTES;
        struct digest checksum = compute_checksum(key, contents->data, count);
        if (memcmp(checksum.bytes, contents->data + count, DIGEST_BYTES) == 0) {
            text_truncate(contents, count);
            return true;
        }
    }
    text_release(contents);
    return false;
}

void cache_store(const char *kind, const struct digest *key, const void *bytes, size_t count)
{
    struct error ignored;
    struct atomic_file file;
    CLEANUP(pointer_free) char *path = get_entry_path(kind, key);
    if (path && atomic_file_init(&file, path, &ignored)) {
        struct digest checksum = compute_checksum(key, bytes, count);
        if (count)
            fwrite(bytes, 1, count, file.stream);
        fwrite(checksum.bytes, 1, DIGEST_BYTES, file.stream);
        (void)atomic_file_commit(&file, &ignored);
    }
}
