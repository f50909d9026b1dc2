/* A root directory that holds the visible paths and nothing else. */
#pragma once

#include "sandbox/isolation/visible_paths.h"

/* Mounts the root, /proc and /dev. The caller must be pid 1 of new mount and pid namespaces. */
[[nodiscard]] bool mounts_begin(struct error *error);
/* Mounts the visible paths, and changes to the new root. */
[[nodiscard]] bool mounts_enter(const struct visible_paths *visible, struct error *error);
