#include "class/class_plan.h"

#include <string.h>

#include "class/intake/extensions.h"
#include "class/intake/unpack.h"
#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "sandbox/scratch.h"

[[nodiscard]] static bool open_spool(struct class_files *files, const char *directory,
                                     struct error *error)
{
    if (directory)
        return class_files_init(files, directory, error);
    CLEANUP(scratch_release) struct scratch scratch = {};
    return scratch_init(&scratch, error) && class_files_init(files, scratch.path, error);
}

static void warn_of_unread_archives(const struct upload *upload)
{
    for (size_t i = 0; upload_find(upload, KIND_SOURCE) && i < upload->file_count; i++) {
        const struct upload_file *file = &upload->files[i];
        if (file->file->kind == KIND_IGNORED && name_is_archive(file->name))
            report_warning("archive-left-out", "class.archive-left-out",
                           "'%s' is graded without %s: %p", upload->label, file->name,
                           NESTED(&file->file->refusal));
    }
}

/* The length of the path prefix before the file's entry, such as a section's directory. */
static size_t get_parent_length(const struct upload_file *file)
{
    return (size_t)(file->full_name - file->file->path);
}

/* Files are grouped by the student's name, but two sections may each have a Li Wei. */
static void warn_of_two_directories(const struct upload *upload)
{
    const struct upload_file *first = upload_find(upload, KIND_SOURCE);
    for (size_t i = 0; first && upload->layout == LAYOUT_FILES && i < upload->file_count; i++) {
        const struct upload_file *other = &upload->files[i];
        if (other->file->kind != KIND_SOURCE ||
            (get_parent_length(other) == get_parent_length(first) &&
             strncmp(other->file->path, first->file->path, get_parent_length(first)) == 0))
            continue;
        report_warning("same-name", "class.same-name",
                       "%s and %s are read as one student's work; if they are two students', "
                       "put their ids in the names",
                       first->file->path, other->file->path);
        return;
    }
}

bool class_plan_init(struct class_plan *plan, const struct plan_request *request,
                     const struct roster *roster, struct error *error)
{
    *plan = (struct class_plan){};
    CLEANUP(pointer_free) char *name = path_copy_basename(request->path);
    struct layout_request layout = {request->layout, &plan->files, name, roster,
                                    request->languages};
    if (!open_spool(&plan->files, request->spool_directory, error) ||
        !unpack_class(&plan->files, request->path, request->languages, request->excluded, error) ||
        !layout_read(&plan->uploads, &layout, error))
        return false;
    for (size_t i = 0; i < plan->uploads.count; i++) {
        warn_of_unread_archives(&plan->uploads.items[i]);
        warn_of_two_directories(&plan->uploads.items[i]);
    }
    students_match(&plan->students, &plan->uploads, roster);
    return true;
}

void class_plan_release(struct class_plan *plan)
{
    students_release(&plan->students);
    uploads_release(&plan->uploads);
    class_files_release(&plan->files);
}
