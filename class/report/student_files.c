#include "class/report/student_files.h"

#include <string.h>

#include "class/roster/name_key.h"
#include "common/cleanup.h"
#include "common/hash.h"
#include "common/text/unicode.h"

constexpr int MAX_NAME_BYTES = 80;
constexpr int HASH_DIGITS = 8;

/* Keeps letters and digits, which mean nothing to a shell, a URL or a file system. Each run of
 * other characters becomes one underscore. */
static char *make_safe_name(const char *name)
{
    struct text safe = {};
    bool needs_separator = false;
    for (size_t offset = 0, length, count = strlen(name);
         offset < count && safe.length < MAX_NAME_BYTES; offset += length) {
        uint32_t character;
        length = utf8_decode(name + offset, count - offset, &character);
        bool is_safe = character_is_alphanumeric(character);
        if (is_safe && needs_separator && safe.length)
            text_add_char(&safe, '_');
        if (is_safe)
            text_add_bytes(&safe, name + offset, length);
        needs_separator = !is_safe;
    }
    if (safe.length == 0)
        text_add(&safe, "student");
    return text_take(&safe);
}

char *student_make_stem(struct string_map *used_stems, const char *name)
{
    CLEANUP(pointer_free) char *safe_name = make_safe_name(name);
    struct text stem = {};
    text_printf(&stem, "%s-%.*s", safe_name, HASH_DIGITS, hash_bytes(name, strlen(name)).hex);
    size_t length = stem.length;
    for (int repeat = 2; !string_map_add(used_stems, stem.data); repeat++) {
        text_truncate(&stem, length);
        text_printf(&stem, "-%d", repeat);
    }
    return text_take(&stem);
}

/* Adds `increment` to the count of `name` and returns it. Ignores case, as some file systems do. */
static size_t count_name(struct string_map *counts, const char *name, size_t increment)
{
    CLEANUP(pointer_free) char *key = name_to_exact_key(name);
    return *string_map_insert(counts, key, 0) += increment;
}

void source_directories_assign_names(const struct students *students, struct strings *names)
{
    CLEANUP(string_map_release) struct string_map base_counts = {}, final_counts = {};
    for (size_t i = 0; i < students->count; i++) {
        strings_add_owned(names, make_safe_name(students->items[i].name));
        count_name(&base_counts, names->items[i], 1);
    }
    for (size_t i = 0; i < students->count; i++) {
        struct text name = {};
        text_add(&name, names->items[i]);
        if (students->items[i].id && count_name(&base_counts, name.data, 0) > 1) {
            CLEANUP(pointer_free) char *id = make_safe_name(students->items[i].id);
            text_printf(&name, "_%s", id);
        }
        /* A safe name has no '-', so this is no other student's name. */
        size_t count = count_name(&final_counts, name.data, 1);
        if (count > 1)
            text_printf(&name, "-%zu", count);
        free(names->items[i]);
        names->items[i] = text_take(&name);
    }
}

bool source_directory_add(struct managed_directory *out, const char *name,
                          const struct sources *sources, struct error *error)
{
    size_t prefix = sources_get_prefix_length(sources);
    for (size_t i = 0; i < sources->count; i++) {
        CLEANUP(pointer_free)
        char *path =
            string_printf(SOURCES_DIRECTORY "/%s/%s", name, sources->items[i].name + prefix);
        for (char *byte = path; *byte; byte++)
            if ((unsigned char)*byte < ' ')
                *byte = '_';
        if (!managed_directory_add(out, path, &sources->items[i].bytes, error))
            return false;
    }
    return true;
}
