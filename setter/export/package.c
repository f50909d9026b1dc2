#include "setter/export/package.h"

#include <stdlib.h>
#include <string.h>

#include "common/assets.h"
#include "common/hash.h"
#include "common/memory.h"

#define CHECKSUM_LABEL "tilejudge export, format 1, seal "

constexpr int CHECKSUM_DIGITS = 32;

struct package_file *package_add(struct package *package, const char *name_format, ...)
{
    struct text name = {};
    va_list arguments;
    va_start(arguments, name_format);
    text_vprintf(&name, name_format, arguments);
    va_end(arguments);
    struct package_file *file = ALLOCATE(struct package_file, 1);
    file->name = text_take(&name);
    RESERVE(struct package_file *, package->files, package->capacity, package->count + 1);
    package->files[package->count++] = file;
    return file;
}

void package_add_asset(struct package *package, const char *name, const char *asset_path)
{
    struct package_file *file = package_add(package, "%s", name);
    file->executable = string_ends_with(asset_path, ".sh");
    text_add(&file->bytes, asset_find(asset_path)->text);
}

void package_file_append(struct package_file *file, const struct text *bytes)
{
    text_add_bytes(&file->bytes, text_get_string(bytes), bytes->length);
}

size_t package_get_size(const struct package *package)
{
    size_t size = 0;
    for (size_t i = 0; i < package->count; i++)
        size += package->files[i]->bytes.length;
    return size;
}

void package_release(struct package *package)
{
    for (size_t i = 0; i < package->count; i++) {
        free(package->files[i]->name);
        text_release(&package->files[i]->bytes);
        free(package->files[i]);
    }
    free(package->files);
    *package = (struct package){};
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(struct package_file *const *)a)->name,
                  (*(struct package_file *const *)b)->name);
}

bool is_checksum_file(const struct checksum_location *location, const char *name)
{
    const char *slash = strchr(name, '/');
    return string_equals(name, location->file_name) ||
           (slash && string_equals(slash + 1, location->file_name));
}

static struct package_file *find_checksum_file(const struct package *package,
                                               const struct checksum_location *location)
{
    struct package_file *found = nullptr;
    for (size_t i = 0; i < package->count; i++) {
        struct package_file *file = package->files[i];
        if (string_equals(file->name, location->file_name))
            return file;
        if (!found && is_checksum_file(location, file->name))
            found = file;
    }
    return found;
}

static char *find_digits(const struct package *package, const struct checksum_location *location)
{
    const struct package_file *file = find_checksum_file(package, location);
    size_t length =
        strlen(CHECKSUM_LABEL) + CHECKSUM_DIGITS + strlen(location->comment_end) + strlen("\n");
    if (!file || file->bytes.length < length)
        return nullptr;
    char *label = file->bytes.data + file->bytes.length - length;
    return string_starts_with(label, CHECKSUM_LABEL) ? label + strlen(CHECKSUM_LABEL) : nullptr;
}

/* The checksum covers its own file too, with zeros in place of its digits. */
static void fill_digits(struct package *package, char *digits)
{
    memset(digits, '0', CHECKSUM_DIGITS);
    qsort(package->files, package->count, sizeof(struct package_file *), compare_names);
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < package->count; i++) {
        const struct package_file *file = package->files[i];
        hash_add_string(&hash, file->name);
        hash_add(&hash, text_get_string(&file->bytes), file->bytes.length);
    }
    struct digest digest = hash_finish(&hash);
    memcpy(digits, digest.hex, CHECKSUM_DIGITS);
}

void package_add_checksum(struct package *package, const struct checksum_location *location)
{
    text_printf(&find_checksum_file(package, location)->bytes, "%s" CHECKSUM_LABEL "%0*d%s\n",
                location->comment_start, CHECKSUM_DIGITS, 0, location->comment_end);
    fill_digits(package, find_digits(package, location));
}

bool package_is_intact(struct package *package, const struct checksum_location *location)
{
    char *digits = find_digits(package, location), stored[CHECKSUM_DIGITS];
    if (!digits)
        return false;
    memcpy(stored, digits, CHECKSUM_DIGITS);
    fill_digits(package, digits);
    bool intact = memcmp(stored, digits, CHECKSUM_DIGITS) == 0;
    memcpy(digits, stored, CHECKSUM_DIGITS);
    return intact;
}

bool package_has_checksum(const struct package *package, const struct checksum_location *location)
{
    return find_digits(package, location) != nullptr;
}
