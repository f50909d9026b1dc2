#include "common/fs/cache_fields.h"

#include <stdlib.h>

void cache_field_add(struct text *entry, const void *bytes, size_t count)
{
    text_printf(entry, "%zu:", count);
    text_add_bytes(entry, bytes, count);
}

bool cache_field_take(const struct text *entry, size_t *offset, struct text *field)
{
    char *colon;
    size_t count = strtoul(text_get_string(entry) + *offset, &colon, 10);
    size_t start = (size_t)(colon - text_get_string(entry)) + 1;
    if (*colon != ':' || count > entry->length - start)
        return false;
    text_add_bytes(field, colon + 1, count);
    *offset = start + count;
    return true;
}
