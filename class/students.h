/* The students of a class: one for each roster entry, and one for each unmatched upload. */
#pragma once

#include "class/layout/layout.h"
#include "class/roster/match.h"

struct student {
    char *name;                  /* the roster's, or else the upload's label */
    char *id;                    /* the roster's; may be nullptr */
    size_t entry;                /* on the roster, or ROSTER_NOT_FOUND */
    const struct upload *upload; /* may be nullptr */
    enum match_kind matched_by;
    bool is_ambiguous; /* `upload` is nullptr because several uploads tie */
    bool late;
    struct previous_result *previous; /* set by history_link; may be nullptr */
};

/* All zero is the empty list. */
struct students {
    struct student *items;
    size_t count;
    size_t capacity;
};

/* Fills and sorts the empty `students`. Warns of uncertain, ambiguous and missing matches. A
 * document that matches a student who has a program is dropped. `roster` may be empty. `uploads`
 * must outlive `students`. */
void students_match(struct students *students, const struct uploads *uploads,
                    const struct roster *roster);
/* Reads only `layout`, `student` and `platform_id` of `upload`. */
struct match match_upload(const struct roster *roster, const struct upload *upload);

/* Adds a student who is not on the roster. The pointer is valid until the list changes. */
struct student *students_add(struct students *students, const char *name, const char *id);
/* By name, then by id. */
void students_sort(struct students *students);
void students_release(struct students *students);

/* As upload_load, also for a student who has no upload. */
[[nodiscard]] bool student_load(const struct student *student, const struct class_files *files,
                                struct loaded_upload *loaded, struct error *error);
