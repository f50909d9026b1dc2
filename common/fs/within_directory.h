/* Files that a problem names, which must not lead out of its directory: a problem may come from
 * somebody else, and what it names is copied into exports and shown on pages. */
#pragma once

#include "common/error.h"
#include "common/text/text.h"

/* Like file_read, for the regular file `name` in `directory`. It is bad input if "..", or a
 * symbolic link, leads outside the directory. */
[[nodiscard]] bool file_read_within(const char *directory, const char *name, size_t max,
                                    struct text *contents, struct error *error);

/* Whether `path` is `directory` or beneath it. Compares the strings, and resolves no link. */
bool path_is_within(const char *path, const char *directory);
