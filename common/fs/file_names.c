#include "common/fs/file_names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

#define SEPARATORS "/\\"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Advances past the current component of `length` bytes. Returns the next one's length, or 0. */
static size_t next_component(const char **component, size_t length)
{
    *component += length;
    for (;;) {
        *component += strspn(*component, SEPARATORS);
        /* The mark is invisible, so names that differ only by it are the same name. */
        if (!string_starts_with(*component, BYTE_ORDER_MARK))
            return strcspn(*component, SEPARATORS);
        *component += strlen(BYTE_ORDER_MARK);
    }
}

bool name_is_junk(const char *path)
{
    static const char *const junk[] = {"__MACOSX",     "Thumbs.db",  "desktop.ini",  "__pycache__",
                                       "node_modules", "CMakeFiles", "site-packages"};
    for (size_t length = 0; (length = next_component(&path, length));) {
        if (path[0] == '.' && strspn(path, ".") < length)
            return true;
        for (size_t i = 0; i < COUNT_OF(junk); i++)
            if (strlen(junk[i]) == length && strncasecmp(path, junk[i], length) == 0)
                return true;
    }
    return false;
}

bool name_escapes_directory(const char *path)
{
    bool has_drive =
        isalpha((unsigned char)path[0]) && path[1] == ':' && strspn(path + 2, SEPARATORS);
    if (has_drive || strspn(path, SEPARATORS))
        return true;
    for (size_t length = 0; (length = next_component(&path, length));)
        if (length == 2 && string_starts_with(path, ".."))
            return true;
    return false;
}

void text_add_clean_path(struct text *clean, const char *path)
{
    for (size_t length = 0; (length = next_component(&path, length));) {
        if (length <= 2 && strspn(path, ".") == length)
            continue;
        if (clean->length)
            text_add_char(clean, '/');
        text_add_bytes(clean, path, length);
    }
}

const char *name_get_basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
