/* A cache entry is a sequence of fields, each a decimal length, a colon and the bytes. */
#pragma once

#include "common/text/text.h"

void cache_field_add(struct text *entry, const void *bytes, size_t count);
/* Appends the field at `*offset` to `field` and advances. False at the end or if it is corrupt. */
[[nodiscard]] bool cache_field_take(const struct text *entry, size_t *offset, struct text *field);
