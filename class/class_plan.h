/* The mapping from a class's files to its students. It needs no grader or output directory. */
#pragma once

#include "class/intake/directory_reader.h"
#include "class/students.h"

struct plan_request {
    const char *path; /* a directory or an archive */
    enum class_layout layout;
    const struct languages *languages;
    const char *spool_directory;        /* nullptr for a temporary one */
    const char *excluded[MAX_EXCLUDED]; /* paths to skip; each may be nullptr */
};

struct class_plan {
    struct class_files files;
    struct uploads uploads;
    struct students students;
};

/* The roster may be empty. Release even after failure. */
[[nodiscard]] bool class_plan_init(struct class_plan *plan, const struct plan_request *request,
                                   const struct roster *roster, struct error *error);
void class_plan_release(struct class_plan *plan);
