/* The files of a class as one flat list, in which a student's archive appears as a directory.
 *
 * The contents of sources go into one unlinked spool file, so no path from an archive reaches the
 * file system, and memory use does not grow with the size of the sources. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "common/error.h"
#include "common/hash.h"

enum file_kind {
    KIND_SOURCE,
    KIND_OTHER, /* a file that is no source, such as a report */
    KIND_DIRECTORY,
    KIND_REFUSED, /* unreadable, and may be or contain a source */
    KIND_IGNORED, /* unreadable; the student's other sources are graded without it */
};

struct class_file {
    enum file_kind kind;
    char *path;             /* in UTF-8, as text_add_clean_path leaves it */
    bool escapes;           /* the raw path pointed outside the class's archive */
    struct message refusal; /* for KIND_REFUSED and KIND_IGNORED */
    off_t offset;           /* of a source, in the spool */
    size_t size;
};

struct class_files {
    struct class_file *items;
    size_t count;
    size_t capacity;
    FILE *spool; /* used only through its descriptor */
    off_t spool_size;
};

/* Makes the spool in `directory`. */
[[nodiscard]] bool class_files_init(struct class_files *files, const char *directory,
                                    struct error *error);
void class_files_release(struct class_files *files);

/* Adds a file that has no path yet. The pointer is valid until the next one is added. */
struct class_file *class_files_add(struct class_files *files, enum file_kind kind);
/* The same for a source. Returns nullptr if the spool cannot be written. */
[[nodiscard]] struct class_file *
class_files_add_source(struct class_files *files, const struct text *bytes, struct error *error);
/* Drops all but the first `count` files. */
void class_files_truncate(struct class_files *files, size_t count);

/* Appends the bytes of a source. */
[[nodiscard]] bool class_files_read(const struct class_files *files, const struct class_file *file,
                                    struct text *bytes, struct error *error);
/* Hashes the paths and the contents of the sources. */
[[nodiscard]] bool class_files_compute_digest(const struct class_files *files,
                                              struct digest *digest, struct error *error);
