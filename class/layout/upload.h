/* The files that one student submitted, and loading them as sources. */
#pragma once

#include "class/intake/class_files.h"
#include "judge/grade/record.h"
#include "judge/language/source/sources.h"

enum class_layout {
    LAYOUT_AUTO,
    LAYOUT_FILES,
    LAYOUT_DIRECTORIES,
    /* The remaining values are LMS (learning management system) layouts. */
    LAYOUT_CANVAS,
    LAYOUT_MOODLE,
    LAYOUT_BLACKBOARD,
    LAYOUT_BRIGHTSPACE,
    LAYOUT_GITHUB,
};

struct upload_file {
    const struct class_file *file;
    char *name;            /* as the student knows it; two files may share one */
    const char *full_name; /* as it is in the download */
};

struct upload {
    enum class_layout layout; /* LAYOUT_FILES for an entry that the teacher added */
    char *student;            /* the name or user name in the download */
    char *platform_id;        /* may be nullptr */
    char *label;              /* `student`, plus `platform_id` if the name is not unique */
    char *attempt;            /* the timestamp of the last attempt, or nullptr */
    bool late;
    struct upload_file *files;
    size_t file_count;
};

void upload_release(struct upload *upload);

/* The first file of that kind, or nullptr. */
const struct upload_file *upload_find(const struct upload *upload, enum file_kind kind);
/* Whether it has a source or a refused file. */
bool upload_may_contain_program(const struct upload *upload);

/* The sources to grade, or the reason why there are none. */
struct loaded_upload {
    enum submission_kind
        kind; /* SUBMISSION_PROGRAM if there are sources, even of several programs */
    struct message reason;
    struct sources sources;
};

/* Fails only with a judge error. Release even after failure. */
[[nodiscard]] bool upload_load(const struct upload *upload, const struct class_files *files,
                               struct loaded_upload *loaded, struct error *error);
void loaded_upload_release(struct loaded_upload *loaded);
