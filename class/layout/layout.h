/* Groups the files of a class into one upload per student:
 *
 * 1. Descend into the directories that contain several students' work (wrappers.c).
 * 2. With `auto`, detect the layout from the names at that level (detect.c).
 * 3. Parse each name in that layout (parsers.h), and collect each student's files. */
#pragma once

#include "class/layout/upload.h"
#include "class/roster/roster.h"

/* As --layout spells them, terminated by nullptr. */
extern const char *const class_layout_names[];

struct layout_request {
    enum class_layout layout;
    const struct class_files *files;
    const char *name;            /* of the download's directory or archive, without its path */
    const struct roster *roster; /* may be empty */
    /* To distinguish one student's files from a class's, where the names are ambiguous. */
    const struct languages *languages;
};

/* All zero is the empty list. */
struct uploads {
    struct upload *items;
    size_t count;
    enum class_layout layout; /* never LAYOUT_AUTO */
    struct message reason;
};

/* Warns if the layout is ambiguous. `request->files` must outlive `uploads`. Fails only with a
 * judge error. Release even after failure. */
[[nodiscard]] bool layout_read(struct uploads *uploads, const struct layout_request *request,
                               struct error *error);
void uploads_release(struct uploads *uploads);
