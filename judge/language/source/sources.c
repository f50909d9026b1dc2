#include "judge/language/source/sources.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/file_names.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/units.h"

constexpr int MAX_NAME_BYTES = 1024;
constexpr int MAX_COMPONENT_BYTES = NAME_MAX - 15; /* leaves space for a rename */
/* The names go on a compiler's command line, which the sandbox bounds. */
constexpr int MAX_TOTAL_NAME_BYTES = 64 << 10;

[[nodiscard]] static bool fail_too_deep(const char *name, struct error *error)
{
    return fail(error, ERROR_INPUT, "intake.too-deep", "%.80s: more than %d directories deep", name,
                SOURCES_MAX_DEPTH);
}

[[nodiscard]] static bool clean_name(const char *name, struct text *clean, struct error *error)
{
    CLEANUP(text_release) struct text decoded = {};
    text_add_source(&decoded, encoding_get_default(), name, strlen(name));
    text_add_clean_path(clean, text_get_string(&decoded));
    int depth = 0;
    bool too_long = clean->length > MAX_NAME_BYTES;
    for (const char *part = text_get_string(clean); *part; part += *part == '/', depth++) {
        size_t length = strcspn(part, "/");
        too_long |= length > MAX_COMPONENT_BYTES;
        part += length;
    }
    if (depth == 0)
        return fail(error, ERROR_INPUT, "intake.no-name", "'%.80s' is not the name of a file",
                    name);
    if (depth > SOURCES_MAX_DEPTH)
        return fail_too_deep(name, error);
    return !too_long ||
           fail(error, ERROR_INPUT, "intake.long-name", "%.80s...: the name is too long", name);
}

bool source_names_clash(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return (!*a && (!*b || *b == '/')) || (!*b && *a == '/');
}

bool source_name_is_hidden(const char *name)
{
    return name[0] == '.' || strstr(name, "/.");
}

[[nodiscard]] static bool check_can_add(const struct sources *sources, const char *name,
                                        size_t count, struct error *error)
{
    if (sources->count == SOURCES_MAX_FILES)
        return fail_at(error, name, 0, "intake.too-many",
                       "a submission may have at most %d source files", SOURCES_MAX_FILES);
    if (count > SOURCES_MAX_BYTES - sources->total_bytes)
        return fail_at(error, name, 0, "intake.too-large",
                       "a submission may have at most %s of source",
                       format_size(SOURCES_MAX_BYTES).text);
    size_t name_bytes = strlen(name);
    for (size_t i = 0; i < sources->count; i++) {
        if (source_names_clash(sources->items[i].name, name))
            return fail(error, ERROR_STUDENT, "intake.name-taken", "%s: the name is taken by %s",
                        name, sources->items[i].name);
        name_bytes += strlen(sources->items[i].name);
    }
    return name_bytes <= MAX_TOTAL_NAME_BYTES ||
           fail(error, ERROR_STUDENT, "intake.long-names",
                "the paths of a submission's files may come to at most %s",
                format_size(MAX_TOTAL_NAME_BYTES).text);
}

bool sources_add(struct sources *sources, const char *name, const void *bytes, size_t count,
                 struct error *error)
{
    CLEANUP(text_release) struct text clean = {};
    if (!clean_name(name, &clean, error) ||
        !check_can_add(sources, text_get_string(&clean), count, error))
        return false;
    struct source source = {.name = text_take(&clean)};
    text_add_bytes(&source.bytes, count ? bytes : "", count);
    RESERVE(struct source, sources->items, sources->capacity, sources->count + 1);
    size_t index = sources->count++;
    for (; index > 0 && strcmp(sources->items[index - 1].name, source.name) > 0; index--)
        sources->items[index] = sources->items[index - 1];
    sources->items[index] = source;
    sources->total_bytes += count;
    return true;
}

void sources_copy(struct sources *copy, const struct sources *sources)
{
    *copy = *sources;
    copy->capacity = sources->count;
    copy->items = ALLOCATE(struct source, sources->count);
    for (size_t i = 0; i < sources->count; i++) {
        const struct source *source = &sources->items[i];
        copy->items[i].name = string_copy(source->name);
        text_add_bytes(&copy->items[i].bytes, text_get_string(&source->bytes),
                       source->bytes.length);
    }
}

bool sources_accepts_name(const struct languages *languages, const char *name)
{
    for (size_t i = 0; i < languages->count; i++)
        if (extension_is_among(name, &languages->items[i].extensions) ||
            extension_is_among(name, &languages->items[i].companions))
            return !name_is_junk(name);
    return false;
}

[[nodiscard]] static bool load_file(struct sources *sources, const char *path, const char *name,
                                    struct error *error)
{
    CLEANUP(text_release) struct text bytes = {};
    return file_read(path, SOURCES_MAX_BYTES, &bytes, error) &&
           sources_add(sources, name, bytes.data, bytes.length, error);
}

struct directory_load {
    struct sources *sources;
    const struct languages *languages;
};

[[nodiscard]] static bool load_entry(void *context, struct directory_entry *entry,
                                     struct error *error)
{
    const struct directory_load *load = context;
    mode_t mode = entry->status->st_mode;
    if (S_ISDIR(mode)) {
        entry->skip = name_is_junk(entry->name);
        return entry->skip || entry->depth < SOURCES_MAX_DEPTH || fail_too_deep(entry->name, error);
    }
    if (!sources_accepts_name(load->languages, entry->name))
        return true;
    if (S_ISLNK(mode))
        return fail_at(error, entry->path, 0, "intake.link",
                       "a source must be an ordinary file, not a link");
    if (!S_ISREG(mode))
        return fail_at(error, entry->path, 0, "intake.special-file",
                       "a source must be an ordinary file, not a pipe or device");
    return load_file(load->sources, entry->path, entry->name, error);
}

bool sources_load(struct sources *sources, const struct languages *languages, const char *path,
                  struct error *error)
{
    if (path_is_directory(path))
        return directory_walk(path, 0, load_entry, &(struct directory_load){sources, languages},
                              error);
    CLEANUP(pointer_free) char *name = path_copy_basename(path);
    return load_file(sources, path, name, error);
}

void sources_release(struct sources *sources)
{
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->items[i].name);
        text_release(&sources->items[i].bytes);
    }
    free(sources->items);
    *sources = (struct sources){};
}

size_t sources_get_prefix_length(const struct sources *sources)
{
    if (sources->count == 0)
        return 0;
    /* The names are sorted, so a prefix of both the first and the last is a prefix of all. */
    const char *first = sources->items[0].name, *last = sources->items[sources->count - 1].name;
    size_t prefix = 0;
    for (size_t index = 0; first[index] && first[index] == last[index]; index++)
        if (first[index] == '/')
            prefix = index + 1;
    return prefix;
}

struct digest sources_compute_digest(const struct sources *sources)
{
    size_t prefix = sources_get_prefix_length(sources);
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < sources->count; i++) {
        const struct source *source = &sources->items[i];
        hash_add_string(&hash, sources->count > 1 ? source->name + prefix : "");
        hash_add(&hash, text_get_string(&source->bytes), source->bytes.length);
    }
    return hash_finish(&hash);
}
