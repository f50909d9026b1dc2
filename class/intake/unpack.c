#include "class/intake/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>

#include "class/intake/archive_reader.h"
#include "class/intake/entry_names.h"
#include "class/intake/extensions.h"
#include "common/cleanup.h"
#include "common/fs/file_names.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "common/text/units.h"
#include "judge/language/source/sources.h"

struct unpack_limits {
    long entries;
    int64_t bytes;
    int cpu_seconds;
};

constexpr struct unpack_limits class_limits = {500000, 16 * GIB, 900};
constexpr struct unpack_limits student_limits = {20000, 512 * MIB, 30};
constexpr int MAX_INNER_ARCHIVE_BYTES = 128 << 20;
constexpr int MAX_ARCHIVE_NESTING = 4;

/* Each archive in the class has a quota of its own, so that one student cannot use up another's.
 * The archives inside it share that quota, so that nesting does not multiply it. */
struct quota {
    const struct unpack_limits *limits;
    long entries_used;
    int64_t bytes_used;
};

/* One directory or archive that is being read. */
struct container {
    struct class_files *files;
    const struct languages *languages;
    int depth; /* 0 for the class's directory or archive */
    bool is_archive;
    struct quota *quota;
    size_t first_file;
    struct strings names;          /* the entry name of each file from `first_file` on */
    struct strings *invalid_names; /* raw; of the whole class */
};

static size_t get_size_limit(const struct container *container, const char *name)
{
    if (name_is_junk(name))
        return 0;
    if (name_is_archive(name))
        return MAX_INNER_ARCHIVE_BYTES;
    return sources_accepts_name(container->languages, name) ? SOURCES_MAX_BYTES : 0;
}

static size_t get_raw_name_size_limit(const void *context, const char *raw)
{
    CLEANUP(text_release) struct text name = {};
    text_add_entry_name(&name, raw);
    return get_size_limit(context, text_get_string(&name));
}

[[nodiscard]] static bool charge_quota(struct quota *quota, int64_t bytes, struct error *error)
{
    const struct unpack_limits *limits = quota->limits;
    if (++quota->entries_used > limits->entries)
        return fail(error, ERROR_INPUT, "class.too-many-files", "it holds more than %s files",
                    format_count(limits->entries).text);
    if (bytes > limits->bytes - quota->bytes_used)
        return fail(error, ERROR_INPUT, "class.too-many-bytes", "it unpacks to more than %s",
                    format_size(limits->bytes).text);
    quota->bytes_used += bytes;
    return true;
}

/* Prefixes each file's path with its entry name. Only files of inner archives have a path yet. */
static void finish_paths(struct container *container)
{
    for (size_t i = 0; i < container->names.count; i++) {
        struct class_file *file = &container->files->items[container->first_file + i];
        struct text path = {};
        text_add_clean_path(&path, container->names.items[i]);
        text_add_clean_path(&path, file->path ? file->path : "");
        free(file->path);
        file->path = text_take(&path);
    }
    strings_release(&container->names);
}

[[nodiscard]] static bool visit_entry(void *context, const struct entry *entry,
                                      struct error *error);

[[nodiscard]] static bool read_archive(struct container *container, int file, struct error *error)
{
    container->is_archive = true;
    struct entry_visitor visitor = {get_raw_name_size_limit, visit_entry, container};
    return archive_read(file, container->quota->limits->cpu_seconds, &visitor, error);
}

[[nodiscard]] static bool add_inner_archive(const struct container *outer, const struct text *bytes,
                                            struct error *error)
{
    if (outer->depth + 1 >= MAX_ARCHIVE_NESTING)
        return fail(error, ERROR_INPUT, "class.nested-too-deep",
                    "archives are nested more than %d deep", MAX_ARCHIVE_NESTING);
    struct quota new_quota = {.limits = &student_limits};
    struct container inner = *outer;
    inner.depth++;
    inner.quota = outer->depth == 0 ? &new_quota : outer->quota;
    inner.first_file = outer->files->count;
    inner.names = (struct strings){};
    CLEANUP(descriptor_close) int file = memfd_create("archive", MFD_CLOEXEC);
    if (file < 0 || !file_write_to(file, bytes->data, bytes->length) ||
        lseek(file, 0, SEEK_SET) != 0)
        return fail(error, ERROR_RETRY, "class.cannot-buffer-archive",
                    "cannot copy an archive to a memfd: %s", strerror(errno));
    bool ok = read_archive(&inner, file, error);
    finish_paths(&inner);
    if (ok) /* An empty archive still counts as an upload. */
        class_files_add(outer->files, KIND_DIRECTORY);
    else
        class_files_truncate(outer->files, inner.first_file);
    return ok;
}

/* An ERROR_INPUT is the reason for refusing this entry. */
[[nodiscard]] static bool add_entry(const struct container *container, const struct entry *entry,
                                    const char *name, struct error *error)
{
    if (name_escapes_directory(name))
        return fail(error, ERROR_INPUT, "class.path-escapes", "its path leads out of the archive");
    if (entry->type == ENTRY_LINK)
        return fail(error, ERROR_INPUT, "class.link", "it is a link; hand in the file itself");
    if (entry->type == ENTRY_SPECIAL)
        return fail(error, ERROR_INPUT, "class.special-file", "it is not an ordinary file");
    switch (entry->contents) {
    case CONTENTS_TOO_LARGE:
        return fail(error, ERROR_INPUT, "class.file-too-large", "it is larger than the limit of %s",
                    format_size((int64_t)get_size_limit(container, name)).text);
    case CONTENTS_UNREADABLE:
        return fail(error, ERROR_INPUT, "class.unreadable", "it cannot be read (%.200s)",
                    entry->error_text);
    case CONTENTS_READ:
        return name_is_archive(name)
                   ? add_inner_archive(container, &entry->bytes, error)
                   : class_files_add_source(container->files, &entry->bytes, error) != nullptr;
    case CONTENTS_SKIPPED:
        break;
    }
    class_files_add(container->files, entry->type == ENTRY_DIRECTORY ? KIND_DIRECTORY : KIND_OTHER);
    return true;
}

/* libarchive rejects some valid RAR and 7z archives, so such a failure must not block the student's
 * other sources. */
static enum file_kind get_refused_kind(const struct container *container, const char *name)
{
    const char *extension = name + name_get_stem_length(name);
    if (strcasecmp(extension, ".rar") == 0 || strcasecmp(extension, ".7z") == 0)
        return KIND_IGNORED;
    return get_size_limit(container, name) ? KIND_REFUSED : KIND_IGNORED;
}

[[nodiscard]] static bool visit_entry(void *context, const struct entry *entry, struct error *error)
{
    struct container *container = context;
    struct class_files *files = container->files;
    CLEANUP(text_release) struct text decoded = {};
    bool is_valid = text_add_entry_name(&decoded, entry->name);
    const char *name = text_get_string(&decoded);
    if (!charge_quota(container->quota, entry->size, error))
        return false;
    if (name_is_junk(name))
        return true;
    if (!is_valid)
        strings_add(container->invalid_names, entry->name);
    /* Damage to the class's archive must not be attributed to a student. */
    if (container->depth == 0 && container->is_archive && entry->contents == CONTENTS_UNREADABLE)
        return fail(error, ERROR_INPUT, "class.entry-damaged",
                    "the archive is damaged or encrypted (%.200s: %.200s)", name,
                    entry->error_text);
    if (!add_entry(container, entry, name, error)) {
        if (error_get_exit_status(error) != STATUS_BAD_INPUT)
            return false;
        struct class_file *file = class_files_add(files, get_refused_kind(container, name));
        file->refusal = error_to_message(error);
        file->escapes = container->depth == 0 && name_escapes_directory(name);
    }
    while (container->first_file + container->names.count < files->count)
        strings_add(&container->names, name);
    return true;
}

static void warn_of_invalid_names(const struct strings *names)
{
    CLEANUP(text_release) struct text example = {};
    text_add_ascii(&example, names->items[0], strlen(names->items[0]));
    report_warning("name-encoding", "class.name-encoding",
                   "invalid bytes were replaced in file names (%zu in all), such as '%.200s'; "
                   "declare their encoding with --encoding NAME",
                   names->count, text_get_string(&example));
}

bool unpack_class(struct class_files *files, const char *path, const struct languages *languages,
                  const char *const excluded[MAX_EXCLUDED], struct error *error)
{
    struct quota quota = {.limits = &class_limits};
    CLEANUP(strings_release) struct strings invalid_names = {};
    struct container root = {.files = files,
                             .languages = languages,
                             .quota = &quota,
                             .first_file = files->count,
                             .invalid_names = &invalid_names};
    struct entry_visitor visitor = {get_raw_name_size_limit, visit_entry, &root};
    bool ok;
    if (path_is_directory(path)) {
        ok = directory_read(path, excluded, &visitor, error);
    } else {
        CLEANUP(descriptor_close) int file = open(path, O_RDONLY | O_CLOEXEC);
        ok = file >= 0 ? read_archive(&root, file, error)
                       : fail_errno(error, "class.cannot-open", "cannot read it");
    }
    finish_paths(&root);
    if (ok && invalid_names.count > 0)
        warn_of_invalid_names(&invalid_names);
    return ok || error_to_false(error_add_position(error, path, 0));
}
