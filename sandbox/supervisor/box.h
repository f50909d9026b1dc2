/* A box is the confinement shared by consecutive runs: a launcher, a cgroup and a working
 * directory. */
#pragma once

#include <sys/types.h>

#include "sandbox/isolation/cgroup.h"
#include "sandbox/isolation/run_user.h"
#include "sandbox/sandbox.h"

/* What all boxes of one supervisor share. Set the options, and leave the rest zero. */
struct box_host {
    struct sandbox_options options;
    bool is_initialized; /* whether `cgroup_parent` is set and stale directories are removed */
    struct cgroup_parent cgroup_parent;
    struct error layer_errors[LAYER_COUNT]; /* why the latest box lacks a layer */
};

/* All zero is closed. */
struct box {
    pid_t launcher; /* also the id of the process group */
    int channel;    /* to the launcher */
    int listener;   /* for seccomp notifications; -1 until box_wait_for_filter */
    int directory;  /* the working directory, open */
    off_t empty_directory_size;
    unsigned layers;
    struct run_user user;   /* with LAYER_UID */
    struct scratch scratch; /* a program's working directory */
    struct cgroup cgroup;
    struct text key; /* everything that the box was built from, for box_matches_request */
};

/* Sets up every layer that this machine allows, and returns while the launcher is still loading the
 * filter. Close the box even after a failure. */
[[nodiscard]] bool box_open(struct box *box, struct box_host *host,
                            const struct sandbox_request *request, struct error *error);
/* Blocks until the filter is loaded. Until then the launcher reads no request. */
[[nodiscard]] bool box_wait_for_filter(struct box *box, struct error *error);
/* Whether `box` is open and equals what box_open would build for `request`. */
bool box_matches_request(const struct box *box, const struct sandbox_request *request);
/* Empties a program's working directory for the next run. False if a trace of the last run would
 * remain, and then the box must not be used again. */
[[nodiscard]] bool box_reset_directory(struct box *box);
/* Kills and reaps every process in the box. */
void box_stop(struct box *box);
/* Also restores the owner of a compiler's directory, and returns false only if that fails. */
[[nodiscard]] bool box_close(struct box *box);
/* As box_close, for a process that is about to end. It may skip waiting for the killed launcher,
 * because unmounting takes a tenth of a short run's time. */
void box_abandon(struct box *box);

static inline bool layers_contain(unsigned layers, enum sandbox_layer layer)
{
    return layers >> layer & 1;
}

static inline bool layers_confine_files(unsigned layers)
{
    return layers_contain(layers, LAYER_LANDLOCK) || layers_contain(layers, LAYER_NAMESPACES);
}
