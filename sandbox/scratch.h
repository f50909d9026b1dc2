/* Private directories under $TMPDIR/tilejudge-UID. Each is locked while its owner lives, so that
 * those of a killed process can be told apart and removed. */
#pragma once

#include "common/error.h"

/* All zero is no directory. */
struct scratch {
    char *path; /* absolute, with no symbolic link in it */
    int lock;   /* the directory, open */
};

/* Other users cannot enter it, but a run that is given it can. Safe from any thread. */
[[nodiscard]] bool scratch_init(struct scratch *scratch, struct error *error);
/* Removes the directory, if any, recursively. */
void scratch_release(struct scratch *scratch);

/* Creates the parent of this user's scratch directories if it is missing. The caller frees
 * `path`. */
[[nodiscard]] bool scratch_get_root(char **path, struct error *error);
/* Removes the scratch directories in `root` whose owners have exited. */
void scratch_sweep(const char *root);
