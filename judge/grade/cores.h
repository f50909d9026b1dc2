/* Shares the machine's cores among all the graders of one user, in any number of processes. A
 * compile or a run holds one core, and a run that needs exclusive timing holds them all.
 *
 * The holders are listed in a small file that every grader maps. It lies in the user's private
 * scratch directory, so no other user can change it. Each entry is a lease that its process renews
 * twice a second. A process that is stopped or killed therefore loses its cores within seconds.
 *
 * With TILEJUDGE_SHARE_CORES=no, the list is private to this `struct cores`. */
#pragma once

#include "common/error.h"

/* Any number of threads may share one. */
struct cores;

[[nodiscard]] struct cores *cores_create(struct error *error);
void cores_destroy(struct cores *cores);

constexpr int ANY_CORE = -1;

/* Blocks until the calling thread holds `core`: an index into the process's affinity mask, or
 * ANY_CORE. */
void cores_acquire(struct cores *cores, int core);
/* Blocks until no other thread holds a core, and excludes the others until the release. */
void cores_acquire_all(struct cores *cores);
void cores_release_held(struct cores *cores);
