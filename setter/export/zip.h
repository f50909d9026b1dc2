/* A package as a zip archive. */
#pragma once

#include "common/error.h"
#include "setter/export/package.h"

/* Appends the archive. It records no time or owner, so the same files give the same bytes. */
[[nodiscard]] bool zip_pack(const struct package *package, struct text *zip, struct error *error);

/* Adds the archive's files to `package`; with a `filter`, only the checksum file. Fails unless
 * `path` is a zip of regular files and directories with at most `max_bytes` in total. */
[[nodiscard]] bool zip_unpack(const char *path, const struct checksum_location *filter,
                              size_t max_bytes, struct package *package);
