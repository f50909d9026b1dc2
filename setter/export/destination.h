/* Writes an export atomically. It replaces only an empty file or directory, or a previous export
 * that still matches its checksum. */
#pragma once

#include "common/error.h"
#include "setter/export/package.h"

/* DESTINATION_STDOUT and DESTINATION_FILE take a package of one file. */
enum destination_kind {
    DESTINATION_STDOUT,
    DESTINATION_FILE,
    DESTINATION_ZIP,
    DESTINATION_DIRECTORY
};

struct destination {
    const char *path;
    enum destination_kind kind;
    const struct checksum_location *checksum;
};

/* Fails if the destination may not be replaced. destination_write repeats this check. */
[[nodiscard]] bool destination_check(const struct destination *destination, struct error *error);
[[nodiscard]] bool destination_write(const struct destination *destination,
                                     const struct package *package, struct error *error);
