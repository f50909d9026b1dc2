#include "class/intake/extensions.h"

#include <string.h>
#include <strings.h>

#include "common/memory.h"

static const char *find_archive_extension(const char *name)
{
    static const char *const extensions[] = {".zip",    ".7z",     ".rar",     ".tar",    ".tgz",
                                             ".tar.gz", ".tar.xz", ".tar.bz2", ".tar.zst"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        size_t extension_length = strlen(extensions[i]);
        if (length > extension_length &&
            strcasecmp(name + length - extension_length, extensions[i]) == 0)
            return name + length - extension_length;
    }
    return nullptr;
}

bool name_is_archive(const char *name)
{
    return find_archive_extension(name) != nullptr;
}

size_t name_get_stem_length(const char *name)
{
    const char *extension = find_archive_extension(name);
    if (!extension)
        extension = strrchr(name, '.');
    return extension && extension > name ? (size_t)(extension - name) : strlen(name);
}

bool name_has_stem(const char *name, const char *const stems[])
{
    size_t length = name_get_stem_length(name);
    for (; *stems; stems++)
        if (strlen(*stems) == length && strncasecmp(name, *stems, length) == 0)
            return true;
    return false;
}
