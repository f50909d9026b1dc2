#include "sandbox/supervisor/disk_usage.h"

#include <fcntl.h>
#include <stdio.h>

#include "sandbox/linux/descriptor.h"
#include "sandbox/linux/dir_walk.h"

static bool is_deleted(int file, struct stat *status)
{
    return fstat(file, status) == 0 && status->st_nlink == 0;
}

/* Truncates a deleted file if the run no longer has it open. The kernel grants a write lease only
 * on a file that nobody else has open. It ignores O_PATH descriptors, through which the run could
 * reopen the file, so the file's mode is also set to 0. */
static bool discard_if_closed(const struct disk_usage *disk, int path_fd)
{
    struct stat status;
    if (!is_deleted(path_fd, &status))
        return false;
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", path_fd);
    CLEANUP(descriptor_close)
    int file = chmod(path, S_IRUSR | S_IWUSR) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
    bool is_closed = file >= 0 && fchmod(file, 0) == 0;
    run_user_set_fsuid(disk->owner);
    is_closed = is_closed && fcntl(file, F_SETLEASE, F_WRLCK) == 0;
    run_user_reset_fsuid(disk->owner);
    is_closed = is_closed && ftruncate(file, 0) == 0;
    if (!is_closed)
        chmod(path, status.st_mode & ACCESSPERMS);
    return is_closed;
}

/* Returns whether any file was discarded. */
static bool discard_closed_files(struct disk_usage *disk)
{
    size_t previous_count = disk->file_count;
    for (size_t i = disk->file_count; i-- > 0;) {
        if (!discard_if_closed(disk, disk->descriptors[i]))
            continue;
        close(disk->descriptors[i]);
        disk->file_count--;
        disk->descriptors[i] = disk->descriptors[disk->file_count];
        disk->inodes[i] = disk->inodes[disk->file_count];
    }
    return disk->file_count < previous_count;
}

static bool track_file(void *context, const struct dir_entry *entry)
{
    struct disk_usage *disk = context;
    if (!S_ISREG(entry->status.st_mode))
        return true;
    for (size_t i = 0; i < disk->file_count; i++)
        if (disk->inodes[i] == entry->status.st_ino)
            return true;
    if (disk->file_count == SANDBOX_MAX_FILES && !discard_closed_files(disk))
        return false;
    int file = openat(entry->directory, entry->name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0)
        return errno == ENOENT;
    disk->inodes[disk->file_count] = entry->status.st_ino;
    disk->descriptors[disk->file_count++] = file;
    return true;
}

bool disk_usage_track_files(struct disk_usage *disk)
{
    return dir_walk(disk->directory, track_file, disk);
}

struct quota {
    int64_t remaining_entries;
    int64_t remaining_bytes;
    enum file_limit exceeded;
};

static bool charge_entry(void *context, const struct dir_entry *entry)
{
    struct quota *quota = context;
    quota->remaining_bytes -= S_ISREG(entry->status.st_mode) ? entry->status.st_size : 0;
    if (quota->remaining_bytes < 0)
        quota->exceeded = FILE_LIMIT_BYTES;
    else if (--quota->remaining_entries < 0)
        quota->exceeded = FILE_LIMIT_COUNT;
    else if (entry->is_too_deep)
        quota->exceeded = FILE_LIMIT_DEPTH;
    return quota->exceeded == FILE_LIMIT_NONE;
}

static enum file_limit find_exceeded_limit(const struct disk_usage *disk)
{
    struct quota quota = {disk->max_entries, disk->max_bytes, FILE_LIMIT_NONE};
    for (size_t i = 0; i < disk->file_count; i++) {
        struct dir_entry deleted = {};
        if (is_deleted(disk->descriptors[i], &deleted.status) && !charge_entry(&quota, &deleted))
            return quota.exceeded;
    }
    /* dir_walk itself fails only if the nesting is deep enough to exhaust our descriptors. */
    if (!dir_walk(disk->directory, charge_entry, &quota) && quota.exceeded == FILE_LIMIT_NONE)
        return FILE_LIMIT_DEPTH;
    return quota.exceeded;
}

enum file_limit disk_usage_check(struct disk_usage *disk)
{
    enum file_limit exceeded = find_exceeded_limit(disk);
    return exceeded != FILE_LIMIT_NONE && discard_closed_files(disk) ? find_exceeded_limit(disk)
                                                                     : exceeded;
}

void disk_usage_release(struct disk_usage *disk)
{
    descriptors_close(disk->descriptors, disk->file_count);
    disk->file_count = 0;
}
