#include "class/intake/directory_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/file_names.h"
#include "common/fs/files.h"

struct directory_reader {
    const struct entry_visitor *visitor;
    struct stat excluded[MAX_EXCLUDED];
    size_t excluded_count;
};

static bool is_excluded(const struct directory_reader *reader, const struct stat *status)
{
    for (size_t i = 0; i < reader->excluded_count; i++)
        if (reader->excluded[i].st_dev == status->st_dev &&
            reader->excluded[i].st_ino == status->st_ino)
            return true;
    return false;
}

static void read_contents(const struct directory_entry *found, size_t max, struct entry *entry)
{
    if ((size_t)found->status->st_size > max) {
        entry->contents = CONTENTS_TOO_LARGE;
        return;
    }
    [[gnu::uninitialized]] struct error read_error;
    CLEANUP(descriptor_close)
    int file = open(found->path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    bool ok = file >= 0 && file_read_from(file, found->name, max, &entry->bytes, &read_error);
    entry->contents = ok ? CONTENTS_READ : CONTENTS_UNREADABLE;
    entry->error_text = strerror(errno);
    entry->size = (int64_t)entry->bytes.length;
}

[[nodiscard]] static bool visit_directory_entry(void *context, struct directory_entry *found,
                                                struct error *error)
{
    const struct directory_reader *reader = context;
    const struct entry_visitor *visitor = reader->visitor;
    struct entry entry = {.name = found->name, .type = ENTRY_FILE};
    if (!found->status) {
        /* Keeps only errno's text: the message has the teacher's path, which students must not
         * see. */
        const char *error_text = strrchr(error->message, ':');
        text_add(&entry.bytes, error_text ? error_text + strspn(error_text, ": ") : error->message);
        entry.contents = CONTENTS_UNREADABLE;
        entry.error_text = text_get_string(&entry.bytes);
    } else if (is_excluded(reader, found->status)) {
        found->skip = true;
        return true;
    } else if (S_ISDIR(found->status->st_mode)) {
        entry.type = ENTRY_DIRECTORY;
        found->skip = name_is_junk(found->name);
    } else if (!S_ISREG(found->status->st_mode)) {
        entry.type = S_ISLNK(found->status->st_mode) ? ENTRY_LINK : ENTRY_SPECIAL;
    } else {
        size_t max = visitor->get_size_limit(visitor->context, found->name);
        if (max)
            read_contents(found, max, &entry);
    }
    bool ok = visitor->visit(visitor->context, &entry, error);
    text_release(&entry.bytes);
    return ok;
}

bool directory_read(const char *root, const char *const excluded[MAX_EXCLUDED],
                    const struct entry_visitor *visitor, struct error *error)
{
    struct directory_reader reader = {.visitor = visitor};
    for (size_t i = 0; i < MAX_EXCLUDED; i++)
        if (excluded[i] && stat(excluded[i], &reader.excluded[reader.excluded_count]) == 0)
            reader.excluded_count++;
    struct stat status;
    if (stat(root, &status) == 0 && is_excluded(&reader, &status))
        return fail(
            error, ERROR_INPUT, "class.out-is-class",
            "the results cannot go among the submissions; give --out a directory of its own");
    return directory_walk(root, WALK_VISIT_UNREADABLE, visit_directory_entry, &reader, error);
}
