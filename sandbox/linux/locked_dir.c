#include "sandbox/linux/locked_dir.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/files.h"

#define PREFIX "tilejudge-run."
#define TEMPLATE PREFIX "XXXXXX"

constexpr int MAX_ATTEMPTS = 100;

/* Returns a locked descriptor, or -1 if `path` is locked or was just removed. */
[[nodiscard]] static int open_and_lock(const char *path)
{
    int directory = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (directory >= 0 && (flock(directory, LOCK_EX | LOCK_NB) != 0 || access(path, F_OK) != 0))
        descriptor_close(&directory);
    return directory;
}

int locked_dir_create(const char *parent, char **path)
{
    /* Another process may sweep the directory between mkdtemp and flock. */
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        CLEANUP(pointer_free) char *new_path = path_join(parent, TEMPLATE);
        bool exists = mkdtemp(new_path);
        int directory = exists ? open_and_lock(new_path) : -1;
        if (directory >= 0) {
            *path = TAKE_POINTER(new_path);
            return directory;
        }
        if (!exists || (errno != ENOENT && errno != EWOULDBLOCK))
            break;
    }
    return -1;
}

static bool is_owned_by_user(int directory)
{
    struct stat status;
    return geteuid() == 0 || (fstat(directory, &status) == 0 && status.st_uid == geteuid());
}

void locked_dir_sweep(const char *parent, locked_dir_remover *remover)
{
    DIR *stream = opendir(parent);
    if (!stream)
        return;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (!string_starts_with(entry->d_name, PREFIX) || strlen(entry->d_name) != strlen(TEMPLATE))
            continue;
        CLEANUP(pointer_free) char *path = path_join(parent, entry->d_name);
        CLEANUP(descriptor_close) int directory = open_and_lock(path);
        if (directory >= 0 && is_owned_by_user(directory))
            remover(directory, path);
    }
    closedir(stream);
}
