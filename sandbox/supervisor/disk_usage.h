/* Measures a run's working directory. A deleted file occupies space while the run has it open, so
 * the supervisor keeps a descriptor for each file that may be deleted. */
#pragma once

#include <sys/types.h>

#include "sandbox/isolation/run_user.h"
#include "sandbox/sandbox.h"

/* Set the first four fields, and leave the rest zero. */
struct disk_usage {
    int directory;
    const struct run_user *owner; /* of the run's files; nullptr if that is us */
    int64_t max_entries;
    int64_t max_bytes;

    int descriptors[SANDBOX_MAX_FILES];
    ino_t inodes[SANDBOX_MAX_FILES];
    size_t file_count;
};

/* Opens every file in the directory. Call it before an unlink. False if there are too many. */
[[nodiscard]] bool disk_usage_track_files(struct disk_usage *disk);
/* Returns the exceeded limit, or FILE_LIMIT_NONE. */
enum file_limit disk_usage_check(struct disk_usage *disk);
void disk_usage_release(struct disk_usage *disk);
