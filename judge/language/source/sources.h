/* The files of one submission, in memory. */
#pragma once

#include "common/text/text.h"
#include "judge/language/definition/language.h"

constexpr int SOURCES_MAX_FILES = 256;
constexpr int SOURCES_MAX_BYTES = 4 << 20;
constexpr int SOURCES_MAX_DEPTH = 16;

struct source {
    char *name; /* relative, with '/' between parts, none of them empty, "." or ".." */
    struct text bytes;
};

/* Sorted by name. All zero is the empty set. */
struct sources {
    struct source *items;
    size_t count;
    size_t capacity;
    size_t total_bytes;
};

/* Copies a file in, under any name: it is decoded as a source is, a backslash separates
 * directories, and "." and ".." are dropped. Passing a limit or repeating a name is bad input. */
[[nodiscard]] bool sources_add(struct sources *sources, const char *name, const void *bytes,
                               size_t count, struct error *error);
/* Adds a file, whatever its name, or those beneath a directory that sources_accepts_name takes. A
 * link among the latter is bad input. */
[[nodiscard]] bool sources_load(struct sources *sources, const struct languages *languages,
                                const char *path, struct error *error);
void sources_copy(struct sources *copy, const struct sources *sources);
void sources_release(struct sources *sources);

/* Whether `name` could be part of a program: some language has its extension, and it is neither
 * hidden nor in a tool's directory such as __MACOSX. */
bool sources_accepts_name(const struct languages *languages, const char *name);

/* Returns the length of the directory prefix common to all names. */
size_t sources_get_prefix_length(const struct sources *sources);
/* Whether both names cannot exist together: they are equal, or one is a directory of the other. */
bool source_names_clash(const char *a, const char *b);
/* Whether any part of the name starts with a dot. */
bool source_name_is_hidden(const char *name);

/* Identical programs have the same digest. It leaves out the name of a lone file, and any
 * directories that enclose all the files. */
struct digest sources_compute_digest(const struct sources *sources);
