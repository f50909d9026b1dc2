/* The files of an export, in memory.
 *
 * Hosts reject unknown files, so an export has no manifest. Instead, one file ends in a comment
 * with a checksum of all files, and an export is overwritten only if it still matches that. */
#pragma once

#include "common/text/text.h"

struct package_file {
    char *name; /* relative, with '/' between parts */
    struct text bytes;
    bool executable;
};

/* All zero is the empty package. */
struct package {
    struct package_file **files;
    size_t count;
    size_t capacity;
    bool has_binaries; /* so that it is compressed for speed, not size */
};

/* Adds an empty file, which stays at its address until the package is released. */
struct package_file *package_add(struct package *package, const char *name_format, ...)
    PRINTF_LIKE(2, 3);
/* Adds the built-in file `asset_path`, which must exist. A .sh file becomes executable. */
void package_add_asset(struct package *package, const char *name, const char *asset_path);
void package_file_append(struct package_file *file, const struct text *bytes);
size_t package_get_size(const struct package *package);
void package_release(struct package *package);

/* The file that holds the checksum, and that file's comment syntax. */
struct checksum_location {
    const char *file_name;
    const char *comment_start;
    const char *comment_end;
};

/* Whether `name` is `location->file_name`, at the top level or in a top-level directory. */
bool is_checksum_file(const struct checksum_location *location, const char *name);
/* Both sort the files by name. */
void package_add_checksum(struct package *package, const struct checksum_location *location);
bool package_is_intact(struct package *package, const struct checksum_location *location);
/* Whether it has a checksum at all, matching or not. */
bool package_has_checksum(const struct package *package, const struct checksum_location *location);
