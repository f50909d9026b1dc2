#include "class/layout/upload.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/file_names.h"
#include "common/memory.h"

constexpr int MAX_FILES_NAMED = 3;

void upload_release(struct upload *upload)
{
    for (size_t i = 0; i < upload->file_count; i++)
        free(upload->files[i].name);
    free(upload->files);
    free(upload->student);
    free(upload->platform_id);
    free(upload->label);
    free(upload->attempt);
    *upload = (struct upload){};
}

const struct upload_file *upload_find(const struct upload *upload, enum file_kind kind)
{
    for (size_t i = 0; i < upload->file_count; i++)
        if (upload->files[i].file->kind == kind)
            return &upload->files[i];
    return nullptr;
}

bool upload_may_contain_program(const struct upload *upload)
{
    return upload_find(upload, KIND_SOURCE) || upload_find(upload, KIND_REFUSED);
}

static void describe_no_source(const struct upload *upload, struct message *reason)
{
    CLEANUP(text_release) struct text names = {};
    size_t count = 0;
    for (size_t i = 0; i < upload->file_count; i++)
        if (upload->files[i].file->kind == KIND_OTHER && count++ < MAX_FILES_NAMED)
            text_printf(&names, "%s%s", count > 1 ? ", " : "", upload->files[i].name);
    if (count == 0)
        message_add(reason, "class.empty-folder", "no source file: the directory is empty");
    else if (count <= MAX_FILES_NAMED)
        message_add(reason, "class.no-source", "no source file, only %s", names.data);
    else
        message_add(reason, "class.no-source-more", "no source file, only %s and %zu more",
                    names.data, count - MAX_FILES_NAMED);
    message_add(reason, "class.hand-in-source",
                "; hand in the program's source, as it is or in a zip");
}

/* A source and its group: an archive, a directory, or the student's loose files. */
struct grouped_source {
    const struct upload_file *source;
    size_t group_length; /* the length of the prefix of `source->name` that names the group */
    size_t group_size;
};

static int compare_groups(const struct grouped_source *a, const struct grouped_source *b)
{
    if (a->group_length != b->group_length)
        return a->group_length < b->group_length ? -1 : 1;
    return strncmp(a->source->name, b->source->name, a->group_length);
}

static int compare_grouped(const void *first, const void *second)
{
    const struct grouped_source *a = first, *b = second;
    if (a->group_size != b->group_size)
        return a->group_size > b->group_size ? -1 : 1;
    int order = compare_groups(a, b);
    return order ? order : (a->source > b->source) - (a->source < b->source);
}

/* Sorts the sources by descending group size. Of two copies of a file the first is kept, which is
 * then the one next to the headers and modules that it needs. */
static size_t list_by_group(const struct upload *upload, struct grouped_source list[])
{
    size_t count = 0;
    for (size_t i = 0; i < upload->file_count; i++) {
        const struct upload_file *source = &upload->files[i];
        size_t length = strchr(source->name, '/') ? strcspn(source->name, "/") : 0;
        if (source->file->kind == KIND_SOURCE)
            list[count++] = (struct grouped_source){source, length, 0};
    }
    qsort(list, count, sizeof *list, compare_grouped);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_groups(&list[first], &list[end]) == 0)
            end++;
        for (size_t i = first; i < end; i++)
            list[i].group_size = end - first;
    }
    qsort(list, count, sizeof *list, compare_grouped);
    return count;
}

/* Students often submit a file both loose and in an archive. A copy with a different name is
 * dropped only if it is alone in its group, because another file could refer to it by that name. */
static bool is_duplicate_source(const struct sources *sources,
                                const struct grouped_source *candidate, const struct text *bytes)
{
    for (size_t i = 0; bytes->length && i < sources->count; i++) {
        const struct source *source = &sources->items[i];
        if (text_equals(&source->bytes, bytes) &&
            (candidate->group_size == 1 ||
             string_equals(name_get_basename(source->name),
                           name_get_basename(candidate->source->name))))
            return true;
    }
    return false;
}

/* Canvas's part-1.c and part-2.c both become part.c, so the second keeps its full name. */
static const char *choose_source_name(const struct sources *sources,
                                      const struct upload_file *source)
{
    for (size_t i = 0; i < sources->count; i++)
        if (source_names_clash(sources->items[i].name, source->name))
            return source->full_name;
    return source->name;
}

[[nodiscard]] static bool load_sources(const struct upload *upload, const struct class_files *files,
                                       struct sources *sources, struct error *error)
{
    CLEANUP(pointer_free)
    struct grouped_source *list = ALLOCATE(struct grouped_source, upload->file_count);
    size_t count = list_by_group(upload, list);
    for (size_t i = 0; i < count; i++) {
        const struct upload_file *source = list[i].source;
        CLEANUP(text_release) struct text bytes = {};
        if (!class_files_read(files, source->file, &bytes, error))
            return false;
        if (!is_duplicate_source(sources, &list[i], &bytes) &&
            !sources_add(sources, choose_source_name(sources, source), bytes.data, bytes.length,
                         error))
            return false;
    }
    return true;
}

bool upload_load(const struct upload *upload, const struct class_files *files,
                 struct loaded_upload *loaded, struct error *error)
{
    *loaded = (struct loaded_upload){.kind = SUBMISSION_REFUSED};
    bool has_source = upload_find(upload, KIND_SOURCE) != nullptr;
    const struct upload_file *refused = upload_find(upload, KIND_REFUSED);
    if (!refused && !has_source)
        refused = upload_find(upload, KIND_IGNORED);
    if (refused) {
        message_add(&loaded->reason, "class.file-refused", "%s was refused: %p", refused->name,
                    NESTED(&refused->file->refusal));
    } else if (!has_source) {
        loaded->kind = SUBMISSION_NO_SOURCE;
        describe_no_source(upload, &loaded->reason);
    } else if (load_sources(upload, files, &loaded->sources, error)) {
        loaded->kind = SUBMISSION_PROGRAM;
    } else if (error_get_exit_status(error) == STATUS_BAD_INPUT) {
        message_add_error(&loaded->reason, error);
    } else {
        return false;
    }
    return true;
}

void loaded_upload_release(struct loaded_upload *loaded)
{
    message_release(&loaded->reason);
    sources_release(&loaded->sources);
}
