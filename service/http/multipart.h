/* A multipart/form-data body (RFC 7578) that is wholly in memory.
 *
 * libmicrohttpd's reader is not used: it finds no parts when a parameter follows the boundary, and
 * reports no error for that. */
#pragma once

#include "common/error.h"

constexpr int MULTIPART_MAX_PARTS = 1024;

struct form_part {
    char *name;
    char *file_name;  /* as it was sent; nullptr if the part has none */
    const char *data; /* within the body */
    size_t size;
};

struct form_parts {
    struct form_part *items;
    size_t count;
    size_t capacity;
};

/* `type` is the Content-Type, or nullptr. A body without its closing boundary is an error. */
[[nodiscard]] bool multipart_parse(struct form_parts *parts, const char *type, const char *body,
                                   size_t size, struct error *error);
void form_parts_release(struct form_parts *parts);
