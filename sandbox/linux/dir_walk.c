#include "sandbox/linux/dir_walk.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>

#include "common/cleanup.h"
#include "common/text/text.h"
#include "sandbox/sandbox.h"

[[nodiscard]] static bool walk_at(int parent, const char *name, int depth, dir_visitor *visit,
                                  void *context)
{
    int directory = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *stream = directory < 0 ? nullptr : fdopendir(directory);
    if (!stream) {
        descriptor_close(&directory);
        return errno == ENOENT;
    }
    bool ok = true;
    for (const struct dirent *dirent; ok && (dirent = readdir(stream));) {
        struct dir_entry entry = {.directory = directory, .name = dirent->d_name};
        if (string_equals(entry.name, ".") || string_equals(entry.name, "..") ||
            fstatat(directory, entry.name, &entry.status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (S_ISDIR(entry.status.st_mode)) {
            ensure_owner_access(directory, entry.name, &entry.status, S_IRWXU);
            entry.is_too_deep = depth == SANDBOX_MAX_DIRECTORY_DEPTH;
            ok = entry.is_too_deep || walk_at(directory, entry.name, depth + 1, visit, context);
        }
        ok = ok && visit(context, &entry);
    }
    closedir(stream);
    return ok;
}

bool dir_walk(int directory, dir_visitor *visit, void *context)
{
    return walk_at(directory, ".", 0, visit, context);
}

struct removal {
    int root;
    bool has_moved_directory;
};

/* A directory that is too deep is moved to `root`, where the next walk removes it. */
static bool remove_entry(void *context, const struct dir_entry *entry)
{
    struct removal *removal = context;
    if (entry->is_too_deep) {
        char name[32];
        snprintf(name, sizeof name, "deep.%llu", (unsigned long long)entry->status.st_ino);
        removal->has_moved_directory = true;
        return renameat(entry->directory, entry->name, removal->root, name) == 0;
    }
    int flags = S_ISDIR(entry->status.st_mode) ? AT_REMOVEDIR : 0;
    return unlinkat(entry->directory, entry->name, flags) == 0;
}

bool dir_remove_contents(int directory)
{
    struct removal removal = {.root = directory};
    do {
        removal.has_moved_directory = false;
        if (!dir_walk(directory, remove_entry, &removal))
            return false;
    } while (removal.has_moved_directory);
    return true;
}

static bool grant_owner_access(void *, const struct dir_entry *entry)
{
    const mode_t required = S_IRUSR | S_IWUSR, mode = entry->status.st_mode;
    return !S_ISREG(mode) || (mode & required) == required ||
           fchmodat(entry->directory, entry->name, (mode & ACCESSPERMS) | required,
                    AT_SYMLINK_NOFOLLOW) == 0;
}

bool dir_grant_owner_access(int directory)
{
    return dir_walk(directory, grant_owner_access, nullptr);
}

struct owner {
    uid_t user;
    gid_t group;
};

static bool change_entry_owner(void *context, const struct dir_entry *entry)
{
    const struct owner *owner = context;
    if (!S_ISREG(entry->status.st_mode) && !S_ISDIR(entry->status.st_mode))
        return true;
    return !entry->is_too_deep &&
           fchownat(entry->directory, entry->name, owner->user, owner->group,
                    AT_SYMLINK_NOFOLLOW) == 0 &&
           fchmodat(entry->directory, entry->name, 0755, 0) == 0;
}

bool dir_change_owner(int directory, uid_t user, gid_t group)
{
    struct owner owner = {user, group};
    return fchown(directory, user, group) == 0 && dir_walk(directory, change_entry_owner, &owner);
}

bool ensure_owner_access(int directory, const char *name, const struct stat *status, mode_t mode)
{
    return (status->st_mode & mode) == mode ||
           fchmodat(directory, name, mode, AT_SYMLINK_NOFOLLOW) == 0;
}
