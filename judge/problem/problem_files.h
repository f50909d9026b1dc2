/* The files of a problem's directory that puzzle.yaml names: drivers, preludes and libraries. */
#pragma once

#include "common/config.h"
#include "common/hash.h"
#include "common/text/text.h"

constexpr int MAX_PROBLEM_FILES = 2000;
constexpr int MAX_PROBLEM_FILE_BYTES = 64 << 20; /* in total, for one list */

struct problem_file {
    char *path;     /* relative to the problem's directory */
    char *name;     /* in the build directory */
    char *language; /* for a driver or a prelude; else nullptr */
    long line;
    struct text bytes;
};

/* All zero is the empty list. */
struct problem_files {
    struct problem_file *items;
    size_t count;
    size_t capacity;
    size_t total_bytes;
};

/* These read the files into memory. A path or a link that leaves `directory` is an error. */

[[nodiscard]] bool problem_files_read_by_language(struct problem_files *files,
                                                  const char *directory, struct config_node mapping,
                                                  struct error *error);
/* From the path in `node`. If `language` is nullptr it may be a directory, which is read
 * recursively. */
[[nodiscard]] bool problem_files_read_path(struct problem_files *files, const char *directory,
                                           struct config_node node, const char *language,
                                           struct error *error);

void problem_files_hash(struct hash *hash, const struct problem_files *files);
void problem_files_release(struct problem_files *files);
