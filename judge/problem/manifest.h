/* The files of a problem, for whatever copies, hashes or watches it. Names are relative to the
 * problem's directory. */
#pragma once

#include "judge/problem/problem.h"

constexpr int MANIFEST_MAX_BYTES = 256 << 20; /* for a caller that reads the files */

/* Each file has one role, which its name decides. */
enum manifest_role {
    MANIFEST_STATEMENT = 1,   /* statement.md and its translations */
    MANIFEST_ACCEPTED = 2,    /* beneath submissions/accepted/ */
    MANIFEST_REJECTED = 4,    /* elsewhere beneath submissions/ */
    MANIFEST_DATA = 8,        /* beneath data/ */
    MANIFEST_DEFINITION = 16, /* any other: puzzle.yaml, drivers, images */
    MANIFEST_ALL = 31
};

/* Adds the regular files that have one of `roles`, in the order of directory_walk. Symbolic links
 * are followed. Hidden files and dangling links are skipped. */
[[nodiscard]] bool manifest_list(const char *directory, unsigned roles, struct strings *names,
                                 struct error *error);

/* Adds the files that grading reads, unless `names` has them, and sorts `names`: puzzle.yaml and
 * the files that it names. With a driver, prelude or library, they include the accepted samples,
 * which driver_check.h needs, so a copy must be hidden from students' programs. */
[[nodiscard]] bool manifest_list_for_grading(const struct problem *problem, struct strings *names,
                                             struct error *error);
