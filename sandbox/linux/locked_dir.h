/* Directories that stay locked while the process that made them lives. A later process can then
 * find and remove those of a killed one. Scratch directories and cgroups are both made this way. */
#pragma once

/* Makes a directory with a fresh name in `parent`. Returns the descriptor that holds its lock and
 * sets `path`, for the caller to free; or returns -1 with errno set. */
[[nodiscard]] int locked_dir_create(const char *parent, char **path);

typedef void locked_dir_remover(int directory, const char *path);

/* Calls `remover` for each such directory in `parent` that this user owns and that is unlocked. */
void locked_dir_sweep(const char *parent, locked_dir_remover *remover);
