/* The part of the file system that a run may see. Landlock and the mount namespace both enforce
 * this one list, which is why either alone gives the same verdicts. */
#pragma once

#include "common/text/strings.h"
#include "sandbox/sandbox.h"

/* No path here has a symbolic link before its last part. */
struct visible_paths {
    struct strings readable; /* files and directories, none of them inside another */
    struct strings links;    /* the symbolic links on the way from the requested paths to those */
    const char *writable;    /* the working directory */
};

/* The devices that every run may read and write. Ends with nullptr. */
static const char *const visible_devices[] = {"/dev/null", "/dev/random", "/dev/urandom", nullptr};

/* `writable` is a scratch directory, and must outlive `visible`. */
void visible_paths_init(struct visible_paths *visible, const struct sandbox_request *request,
                        const char *writable);
void visible_paths_release(struct visible_paths *visible);
