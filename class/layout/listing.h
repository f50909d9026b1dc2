/* The files of a download, relative to the directories that contain the students' work. An "entry"
 * is a file, directory or archive directly in such a directory. */
#pragma once

#include "class/layout/layout.h"
#include "class/layout/parsers.h"

struct listed_file {
    const struct class_file *file;
    const char *path; /* the suffix of `file->path` that starts at its entry */
};

/* An array of files, or a slice of one. It is sorted, so each entry's files are contiguous. */
struct listing {
    const struct layout_request *request;
    struct listed_file *items;
    size_t count;
};

void listing_init(struct listing *listing, const struct layout_request *request);
void listing_release(struct listing *listing);
/* Removes the first component of each path. */
void listing_strip_component(struct listing *listing);
/* Drops the files whose paths are now empty, and sorts the rest. */
void listing_sort(struct listing *listing);

/* Advances `entry`, initially zeroed, to the next entry's slice. Returns false after the last. */
bool listing_next_entry(const struct listing *listing, struct listing *entry);
void listing_init_children(struct listing *children, const struct listing *entry);

/* The caller frees it. */
char *entry_copy_name(const struct listing *entry);
/* True for a directory or an archive. */
bool entry_is_container(const struct listing *entry);
/* A loose file that is no source, such as the text of the assignment. */
bool entry_is_document(const struct listing *entry);
bool entry_has_kind(const struct listing *entry, enum file_kind kind);

/* Returns false, with `origin` unchanged, if the entry's name does not match the LMS `layout`. */
bool entry_parse(const struct listing *entry, enum class_layout layout, bool layout_is_known,
                 struct origin *origin);
/* The same for the requested layout, or with LAYOUT_AUTO for any LMS layout. */
bool entry_parse_as_lms(const struct listing *entry, struct origin *origin);
/* Parses the name as a student's own file or directory, which always succeeds. */
struct origin entry_parse_plain(const struct listing *entry);

/* Whether `name` is a common name for a program or its directory, such as main.py. */
bool name_is_generic(const char *name);

/* Counts the other candidates for the entry file if `listing` were one student's work. The count is
 * SIZE_MAX if it exceeds a submission's limits. Fails only with a judge error. */
[[nodiscard]] bool listing_count_competing_programs(const struct listing *listing,
                                                    size_t *competing_count, struct error *error);

/* Replaces each wrapper in `listing` by its contents, and adds its name to `unwrapped`. Fails only
 * with a judge error. */
[[nodiscard]] bool unwrap_directories(struct listing *listing, struct strings *unwrapped,
                                      struct error *error);

/* Sets `layout` to the LMS layout in which the most entries parse, else to LAYOUT_FILES or
 * LAYOUT_DIRECTORIES. Appends an explanation to `reason`. Fails only with a judge error. */
[[nodiscard]] bool detect_layout(const struct listing *listing, enum class_layout *layout,
                                 struct message *reason, struct error *error);
