/* The overwrite policy: a file is replaced or removed only if tilejudge wrote it and nobody has
 * edited it, or if it is empty.
 *
 * The proof is a checksum. It is stored in a manifest (managed_directory.h) or, where no file may
 * be added beside the output, in the output itself (report_file.h, and exports). */
#pragma once

#include "common/error.h"

enum file_origin {
    FILE_FOREIGN,    /* not written by tilejudge */
    FILE_EDITED,     /* its checksum does not match */
    FILE_UNVERIFIED, /* a report without a checksum, as from 0.2.0; it is moved to a backup */
    FILE_OURS,
    FILE_NONE /* missing, empty, or a stream */
};

/* The origin of a file that has no checksum: FILE_NONE, FILE_UNVERIFIED or FILE_FOREIGN. */
enum file_origin managed_file_infer_origin(const char *path);
/* Fails for FILE_FOREIGN and FILE_EDITED, with an error that names `path` and ends in `advice`. */
[[nodiscard]] bool managed_file_check(const char *path, enum file_origin origin,
                                      struct static_message advice, struct error *error);

/* Returns `prefix` + "backup-N" with the least N that does not exist, for the caller to free. */
char *managed_file_choose_backup(const char *prefix);
/* Renames `path` to `backup`, and makes the parents of `backup`. */
[[nodiscard]] bool managed_file_back_up(const char *path, const char *backup, struct error *error);
