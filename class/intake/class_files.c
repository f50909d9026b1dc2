#include "class/intake/class_files.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"

bool class_files_init(struct class_files *files, const char *directory, struct error *error)
{
    *files = (struct class_files){};
    CLEANUP(pointer_free) char *path = path_join(directory, ".spool-XXXXXX");
    CLEANUP(descriptor_close) int spool = mkostemp(path, O_CLOEXEC);
    if (spool < 0 || unlink(path) != 0 || !(files->spool = fdopen(spool, "r+")))
        return fail_errno(error, "class.cannot-create-spool",
                          "cannot create a temporary file in %s", directory);
    spool = -1; // NOLINT(clang-analyzer-deadcode.DeadStores): the cleanup reads it
    return true;
}

void class_files_release(struct class_files *files)
{
    class_files_truncate(files, 0);
    free(files->items);
    if (files->spool)
        fclose(files->spool);
    *files = (struct class_files){};
}

struct class_file *class_files_add(struct class_files *files, enum file_kind kind)
{
    RESERVE(struct class_file, files->items, files->capacity, files->count + 1);
    files->items[files->count] = (struct class_file){.kind = kind};
    return &files->items[files->count++];
}

struct class_file *class_files_add_source(struct class_files *files, const struct text *bytes,
                                          struct error *error)
{
    if (!file_write_to(fileno(files->spool), bytes->data, bytes->length)) {
        error_set_errno(error, "class.cannot-write-spool",
                        "cannot write the submissions to a temporary file");
        return nullptr;
    }
    struct class_file *file = class_files_add(files, KIND_SOURCE);
    file->offset = files->spool_size;
    file->size = bytes->length;
    files->spool_size += (off_t)bytes->length;
    return file;
}

void class_files_truncate(struct class_files *files, size_t count)
{
    for (; files->count > count; files->count--) {
        free(files->items[files->count - 1].path);
        message_release(&files->items[files->count - 1].refusal);
    }
}

bool class_files_read(const struct class_files *files, const struct class_file *file,
                      struct text *bytes, struct error *error)
{
    ssize_t count =
        pread(fileno(files->spool), text_extend(bytes, file->size), file->size, file->offset);
    return count == (ssize_t)file->size ||
           fail(error, ERROR_INTERNAL, "class.cannot-read-spool",
                "cannot read %s from the temporary file", file->path);
}

bool class_files_compute_digest(const struct class_files *files, struct digest *digest,
                                struct error *error)
{
    struct hash hash;
    hash_init(&hash);
    for (size_t i = 0; i < files->count; i++) {
        const struct class_file *file = &files->items[i];
        CLEANUP(text_release) struct text bytes = {};
        if (file->kind == KIND_SOURCE && !class_files_read(files, file, &bytes, error))
            return false;
        hash_add_string(&hash, file->path);
        hash_add(&hash, text_get_string(&bytes), bytes.length);
    }
    *digest = hash_finish(&hash);
    return true;
}
