#include "class/layout/parsers.h"

#include <stdlib.h>

void origin_release(struct origin *origin)
{
    free(origin->student);
    free(origin->platform_id);
    free(origin->attempt);
    free(origin->file);
    *origin = (struct origin){};
}

char *string_copy_range(const char *start, const char *end)
{
    return string_printf("%.*s", (int)(end - start), start);
}

const char *find_username(const struct roster *roster, const char *text, char separator,
                          size_t last_start)
{
    for (size_t offset = 0; offset <= last_start && text[offset]; offset++)
        if ((offset == 0 || text[offset - 1] == separator) &&
            roster_look_up_exact(roster, KEY_ID, text + offset) != ROSTER_NOT_FOUND)
            return text + offset;
    return nullptr;
}
