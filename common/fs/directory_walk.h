/* Visits everything beneath a directory. The sandbox has a walk of its own,
 * sandbox/linux/dir_walk.h, for directories that a running program may change. */
#pragma once

#include <sys/stat.h>

#include "common/error.h"

struct directory_entry {
    const char *path;
    const char *name;          /* the path relative to the top directory */
    int depth;                 /* 1 for an entry of the top directory */
    const struct stat *status; /* nullptr for an entry that cannot be read */
    bool skip;                 /* the visitor sets it to skip this directory's contents */
};

/* Returns false to stop the walk. */
typedef bool directory_visitor(void *context, struct directory_entry *entry, struct error *error);

enum walk_flags {
    WALK_FOLLOW_LINKS = 1,
    /* An entry that cannot be read is no error: it is visited with a nullptr status and the cause
     * in `error`. A directory that cannot be listed is visited a second time, in that way. */
    WALK_VISIT_UNREADABLE = 2
};

/* Entries come sorted by bytes, each directory before its contents. `top` itself is not visited,
 * and may be a link to a directory. */
[[nodiscard]] bool directory_walk(const char *top, unsigned flags, directory_visitor *visit,
                                  void *context, struct error *error);
