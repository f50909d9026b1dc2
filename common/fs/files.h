/* Whole files and directories. Every error names the path and the cause. */
#pragma once

#include <stdio.h>

#include "common/error.h"
#include "common/text/strings.h"
#include "common/text/text.h"

/* Appends a file of at most `max` bytes to `contents`. nullptr and "-" are standard input. */
[[nodiscard]] bool file_read(const char *path, size_t max, struct text *contents,
                             struct error *error);
/* The same from a descriptor, up to its end; `name` is for messages. */
[[nodiscard]] bool file_read_from(int descriptor, const char *name, size_t max,
                                  struct text *contents, struct error *error);
/* Returns the name of `path` for messages: itself, or "standard input". */
const char *file_get_label(const char *path);

/* Writes all `count` bytes, or returns false with errno set. */
[[nodiscard]] bool file_write_to(int descriptor, const void *bytes, size_t count);
/* Replaces `path` atomically, by rename. */
[[nodiscard]] bool file_write(const char *path, const void *bytes, size_t count,
                              struct error *error);

/* As file_write, for contents that are written in chunks, to `stream`. A device or a pipe is
 * written directly, because rename would destroy it. */
struct atomic_file {
    FILE *stream;
    char *path;
    char *temporary;
};

[[nodiscard]] bool atomic_file_init(struct atomic_file *file, const char *path,
                                    struct error *error);
/* Renames the temporary file to `path` and releases `file`. A release alone discards it. */
[[nodiscard]] bool atomic_file_commit(struct atomic_file *file, struct error *error);
void atomic_file_release(struct atomic_file *file);

/* Makes a directory and any missing parents, as mkdir -p does. */
[[nodiscard]] bool directory_make(const char *path, struct error *error);
/* The same for the directory that is to hold `path`. */
[[nodiscard]] bool directory_make_parent(const char *path, struct error *error);
/* Adds the names in a directory, without "." and "..", to `names` and sorts it. */
[[nodiscard]] bool directory_list(const char *path, struct strings *names, struct error *error);
/* Removes a file, or a directory with all in it. Links are not followed; a missing path is fine. */
[[nodiscard]] bool path_remove(const char *path, struct error *error);

bool path_is_file(const char *path);
bool path_is_directory(const char *path);
/* True for a name such as /dev/stdout, even if it resolves to a regular file. */
bool path_is_stream(const char *path);
/* New strings, for the caller to free. */
char *path_join(const char *directory, const char *name);
char *path_copy_dirname(const char *path);
/* The last component, without trailing slashes. */
char *path_copy_basename(const char *path);
