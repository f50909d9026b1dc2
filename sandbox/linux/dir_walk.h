/* Traverses an untrusted directory by descriptor, never following a link. */
#pragma once

#include <sys/stat.h>

struct dir_entry {
    int directory; /* the directory that holds the entry */
    const char *name;
    struct stat status;
    bool is_too_deep; /* a directory that the walk did not enter, to limit its open descriptors */
};

typedef bool dir_visitor(void *context, const struct dir_entry *entry);

/* Visits everything in `directory`, each subdirectory after its contents. It restores the owner's
 * permissions on a subdirectory before entering it, and skips entries that vanish meanwhile. It
 * stops and returns false as soon as `visit` does. */
[[nodiscard]] bool dir_walk(int directory, dir_visitor *visit, void *context);

[[nodiscard]] bool dir_remove_contents(int directory);
/* Lets the owner read and write every file in it. */
[[nodiscard]] bool dir_grant_owner_access(int directory);
/* Recursively sets the owner, and sets mode 0755 on the contents. */
[[nodiscard]] bool dir_change_owner(int directory, uid_t user, gid_t group);

/* Sets the mode of `name` to `mode` unless `status` already has those bits. A failure may be
 * ignored, since the next access to `name` reports it. */
bool ensure_owner_access(int directory, const char *name, const struct stat *status, mode_t mode);
