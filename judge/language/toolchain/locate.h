/* Resolves a command on PATH to the real program. This runs the command outside the sandbox, but
 * never on or beside a submission. */
#pragma once

#include "judge/language/definition/language.h"
#include "judge/language/definition/toolchain_cache.h"

/* Adds the executable files that the search's commands stand for, in the order of PATH. */
void locate_candidates(const struct toolchain_search *search, struct strings *paths);
/* Sets `tool`, `version` and `packages`, or is false if the candidate does not work. */
[[nodiscard]] bool locate_tool(const struct language *language, const char *candidate,
                               struct toolchain *toolchain);

/* Adds a path with its file's size and modification time. */
void hash_add_file_stamp(struct hash *hash, const char *path);
