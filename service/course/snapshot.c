#include "service/course/snapshot.h"

#include "common/cleanup.h"
#include "common/fs/cache_fields.h"
#include "common/fs/files.h"
#include "common/text/units.h"
#include "judge/language/source/sources.h"
#include "judge/problem/manifest.h"

[[nodiscard]] static bool pack_files(const char *directory, const struct strings *names,
                                     struct text *bytes, struct digest *digest, struct error *error)
{
    for (size_t i = 0; i < names->count; i++) {
        CLEANUP(pointer_free) char *path = path_join(directory, names->items[i]);
        CLEANUP(text_release) struct text contents = {};
        /* Hidden files are neither watched for changes nor part of the digest. */
        if (source_name_is_hidden(names->items[i]))
            return fail_at(error, path, 0, "course.hidden-file",
                           "the service cannot use a path with a name that starts with a dot; "
                           "rename it");
        if (!file_read(path, MANIFEST_MAX_BYTES, &contents, error))
            return false;
        cache_field_add(bytes, names->items[i], strlen(names->items[i]));
        cache_field_add(bytes, text_get_string(&contents), contents.length);
        if (bytes->length > MANIFEST_MAX_BYTES)
            return fail_at(error, path, 0, "course.problem-too-large",
                           "the problem's files exceed %s", format_size(MANIFEST_MAX_BYTES).text);
    }
    *digest = hash_bytes(text_get_string(bytes), bytes->length);
    return true;
}

bool snapshot_init(struct snapshot *snapshot, const char *directory, const struct strings *names,
                   struct error *error)
{
    *snapshot = (struct snapshot){};
    CLEANUP(strings_release) struct strings hashed_names = {};
    CLEANUP(text_release) struct text hashed_bytes = {};
    return manifest_list(directory, MANIFEST_DEFINITION | MANIFEST_DATA, &hashed_names, error) &&
           pack_files(directory, &hashed_names, &hashed_bytes, &snapshot->digest, error) &&
           pack_files(directory, names, &snapshot->bytes, &snapshot->checksum, error);
}

void snapshot_release(struct snapshot *snapshot)
{
    text_release(&snapshot->bytes);
}

bool snapshot_unpack(const struct text *bytes, const char *directory, struct error *error)
{
    for (size_t offset = 0; offset < bytes->length;) {
        CLEANUP(text_release) struct text name = {}, contents = {};
        /* No component of a name starts with a dot, so none is "..". */
        if (!cache_field_take(bytes, &offset, &name) ||
            !cache_field_take(bytes, &offset, &contents) || name.length == 0 ||
            name.data[0] == '/' || source_name_is_hidden(name.data))
            return fail(error, ERROR_INTERNAL, "worker.invalid-snapshot",
                        "the problem's snapshot is invalid at the file '%s'",
                        text_get_string(&name));
        CLEANUP(pointer_free) char *path = path_join(directory, name.data);
        if (!directory_make_parent(path, error) ||
            !file_write(path, text_get_string(&contents), contents.length, error))
            return false;
    }
    return true;
}

bool snapshot_is_unpacked(const char *directory, const char *checksum)
{
    CLEANUP(strings_release) struct strings names = {};
    CLEANUP(text_release) struct text bytes = {};
    struct digest actual;
    struct error ignored;
    if (!manifest_list(directory, MANIFEST_ALL, &names, &ignored))
        return false;
    strings_sort(&names);
    return pack_files(directory, &names, &bytes, &actual, &ignored) &&
           string_equals(actual.hex, checksum);
}
