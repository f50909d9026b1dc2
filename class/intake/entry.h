/* The entries that directory_read and archive_read pass to a visitor. */
#pragma once

#include <stdint.h>

#include "common/error.h"

enum entry_type { ENTRY_FILE, ENTRY_DIRECTORY, ENTRY_LINK, ENTRY_SPECIAL };
enum entry_contents { CONTENTS_SKIPPED, CONTENTS_READ, CONTENTS_TOO_LARGE, CONTENTS_UNREADABLE };

struct entry {
    const char *name; /* not necessarily UTF-8: see text_add_entry_name */
    enum entry_type type;
    int64_t size; /* the bytes that it takes to unpack the entry, or to skip it */
    enum entry_contents contents;
    struct text bytes;
    const char *error_text; /* for CONTENTS_UNREADABLE, from libarchive or strerror */
};

struct entry_visitor {
    /* Returns the maximum number of bytes to read from file `name`, or 0 to skip its contents. It
     * also runs in the confined process, so it must have no side effects. */
    size_t (*get_size_limit)(const void *context, const char *name);
    /* Returns false to abort with an error. */
    bool (*visit)(void *context, const struct entry *entry, struct error *error);
    void *context;
};
