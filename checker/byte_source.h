/* Where an answer's bytes come from. */
#ifndef CHECKER_BYTE_SOURCE_H
#define CHECKER_BYTE_SOURCE_H

#include <stdio.h>

/* Borrows `bytes` or `file`. A file is read once from its current offset, so it may be a pipe. */
struct byte_source {
    const char *bytes;
    size_t count;
    FILE *file;
};

static inline struct byte_source byte_source_from_bytes(const char *bytes, size_t count)
{
    struct byte_source source = {bytes, count, NULL};
    return source;
}

static inline struct byte_source byte_source_from_file(FILE *file)
{
    struct byte_source source = {NULL, 0, file};
    return source;
}

#endif
