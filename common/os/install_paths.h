/* Where tilejudge finds its own files, and the programs on PATH. */
#pragma once

#include "common/text/strings.h"

/* The directory, under an installation's prefix, that holds the bundled problems and other data. */
#define INSTALLED_DATA_DIRECTORY "share/tilejudge"

/* The candidate directories of the bundled problems, relative to the directory of the running
 * program and ended by nullptr. The judge uses the first that exists, and the sandbox hides them
 * all. */
extern const char *const bundled_problem_directories[];

/* The directory of the running program, for the caller to free. nullptr if /proc is not mounted. */
char *get_executable_directory(void);
/* The path of the program `name` in that directory, for the caller to free. */
char *get_sibling_program_path(const char *name);

/* The value of PATH, or the usual directories if it is not set. */
const char *get_search_path(void);
/* Adds each absolute path in the colon-separated `list`. */
void search_path_split(const char *list, struct strings *directories);
/* Adds `path` if it is not nullptr, is absolute, is an executable file and is not in `paths`. */
void paths_add_if_executable(struct strings *paths, const char *path);
/* Adds each executable file called `name` in the directories of PATH, in order, unless `paths` has
 * it already. Relative directories in PATH are skipped. */
void path_search(const char *name, struct strings *paths);
