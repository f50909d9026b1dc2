/* --dry-run: the mapping from files to students. It leaves the output directory untouched. */
#pragma once

#include "class/class_run.h"

struct student_preview {
    const struct student *student;
    struct strings paths; /* of the student's files in the download */
    enum submission_kind handed_in;
    const char *language; /* these two are nullptr without a program */
    char *entry;
    struct message reason; /* why there is no program */
};

struct class_preview {
    struct class_run run;
    struct student_preview *students;
    size_t count;
};

/* `preview` must not move. Release it even after failure. */
[[nodiscard]] bool class_preview_init(struct class_preview *preview, const struct grader *grader,
                                      const struct class_request *request, struct error *error);
void class_preview_release(struct class_preview *preview);
json_t *class_preview_to_json(const struct class_preview *preview);
