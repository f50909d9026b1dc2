/* Updates a set of files in a directory, under the policy of managed_file.h. The manifest
 * .tilejudge-files has each file's digest. Other files may share the directory.
 *
 * A `name` is a relative path that has no line break or "..", and does not start with a dot. */
#pragma once

#include "common/fs/managed_file.h"
#include "common/string_map.h"
#include "common/text/strings.h"
#include "common/text/text.h"

/* An entry is a digest, a space and a name. After an interrupted commit a name can have several. */
struct digest_list {
    struct strings entries;
    struct string_map entry_set;
    struct string_map name_set;
};

typedef bool name_predicate(const char *name);

struct managed_directory {
    char *prefix; /* the directory's path and a slash; nullptr unless `lock` is open */
    int lock;
    char *staging; /* holds the new files until the commit, named by their index in `staged` */
    struct static_message advice; /* for managed_file_check */
    struct digest_list previous;
    struct digest_list next;
    struct string_map verified; /* the entries that matched the files on disk */
    struct strings staged;      /* names */
    struct strings unverified;  /* names that the commit moves to a backup directory */
};

/* Makes the directory, and waits for any other update of it. The manifest's entries for which
 * `is_owned` is false belong to another command that shares the directory, and are kept. With
 * nullptr, all are owned. */
[[nodiscard]] bool managed_directory_init(struct managed_directory *directory, const char *path,
                                          name_predicate *is_owned, struct static_message advice,
                                          struct error *error);
void managed_directory_release(struct managed_directory *directory);

enum file_origin managed_directory_get_origin(struct managed_directory *directory,
                                              const char *name);
/* Fails if `name` must not be replaced. Call it before slow work; the commit checks again. */
[[nodiscard]] bool managed_directory_check(struct managed_directory *directory, const char *name,
                                           struct error *error);

/* Checks `name`, and stages `contents` unless the file already has them. */
[[nodiscard]] bool managed_directory_add(struct managed_directory *directory, const char *name,
                                         const struct text *contents, struct error *error);
/* For contents that are written in chunks: returns the descriptor of a staged file, or -1. Pass it
 * to managed_directory_close before the commit, which sets it to -1. */
[[nodiscard]] int managed_directory_open(struct managed_directory *directory, const char *name,
                                         struct error *error);
[[nodiscard]] bool managed_directory_close(struct managed_directory *directory, const char *name,
                                           int *descriptor, struct error *error);

/* Makes the commit move `name` to the backup, if it is FILE_UNVERIFIED and was not added. */
void managed_directory_retire(struct managed_directory *directory, const char *name);
/* Adds the paths of the previous files that were not added again, but stay as they were edited. */
void managed_directory_list_edited(struct managed_directory *directory, struct strings *paths);
/* Installs the staged files, and removes the previous ones that were not added again. Nothing
 * changes until every check has passed. */
[[nodiscard]] bool managed_directory_commit(struct managed_directory *directory,
                                            struct error *error);

/* Adds the names of the files beneath `path` that do not match its manifest, except hidden ones. */
[[nodiscard]] bool managed_directory_list_others(const char *path, struct strings *names,
                                                 struct error *error);
