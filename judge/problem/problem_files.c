#include "judge/problem/problem_files.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "common/text/units.h"

struct file_reader {
    struct problem_files *files;
    const char *directory; /* the problem's */
    struct config_node node;
    const char *language;
    char *path;           /* from `node`, without "." components and repeated slashes */
    bool keeps_directory; /* prefix each file's name with the directory's base name */
};

[[nodiscard]] static bool normalize_path(const char *given, char **path, struct error *error)
{
    struct text normalized = {};
    bool escapes = given[0] == '/';
    for (const char *component = given; *component; component += strspn(component, "/")) {
        size_t length = strcspn(component, "/");
        escapes = escapes || (length == 2 && string_starts_with(component, ".."));
        if (length > 1 || (length == 1 && component[0] != '.'))
            text_printf(&normalized, "%s%.*s", normalized.length ? "/" : "", (int)length,
                        component);
        component += length;
    }
    *path = text_take(&normalized);
    if (escapes)
        return fail(error, ERROR_INPUT, "program.path-escapes",
                    "'%.200s' leaves the problem's directory; copy it into that directory", given);
    return **path || fail(error, ERROR_INPUT, "program.empty-path",
                          "name a file or directory inside the problem's directory");
}

/* Students' programs can read every file that `program` names, so these paths are rejected. */
static bool is_secret(const char *path)
{
    return string_equals(path, "puzzle.yaml") || string_starts_with(path, "submissions/") ||
           (string_starts_with(path, "data/") && string_ends_with(path, ".ans"));
}

/* Checks that `path`, with symbolic links resolved, is inside `directory` and is not secret. */
[[nodiscard]] static bool check_real_path(const char *directory, const char *path,
                                          struct error *error)
{
    CLEANUP(pointer_free) char *full_path = path_join(directory, path);
    CLEANUP(pointer_free) char *root = realpath(directory, nullptr);
    CLEANUP(pointer_free) char *real = root ? realpath(full_path, nullptr) : nullptr;
    if (!real)
        return fail_errno(error, "program.cannot-read", "cannot read %s", full_path);
    size_t length = root[1] ? strlen(root) : 0;
    if (strncmp(real, root, length) != 0 || real[length] != '/')
        return fail(error, ERROR_INPUT, "program.link-escapes",
                    "'%.200s' is a link that leaves the problem's directory", path);
    return !is_secret(real + length + 1) || fail(error, ERROR_INPUT, "program.secret-file",
                                                 "students' programs could read '%.200s'", path);
}

[[nodiscard]] static bool add_file(const struct file_reader *reader, const char *path,
                                   const char *name, struct error *error)
{
    struct problem_files *files = reader->files;
    for (size_t i = 0; !reader->language && i < files->count; i++)
        if (string_equals(files->items[i].name, name))
            return fail(error, ERROR_INPUT, "program.name-collision",
                        "%s and %s would both be called %s", files->items[i].path, path, name);
    if (files->count == MAX_PROBLEM_FILES)
        return fail(error, ERROR_INPUT, "program.too-many-files", "there may be at most %d files",
                    MAX_PROBLEM_FILES);
    if (!check_real_path(reader->directory, path, error))
        return false;
    RESERVE(struct problem_file, files->items, files->capacity, files->count + 1);
    struct problem_file *file = &files->items[files->count++];
    *file = (struct problem_file){.path = string_copy(path),
                                  .name = string_copy(name),
                                  .language = string_copy(reader->language),
                                  .line = reader->node.line};
    CLEANUP(pointer_free) char *full_path = path_join(reader->directory, path);
    if (!path_is_file(full_path))
        return fail(error, ERROR_INPUT, "program.not-a-file", "%s is not an ordinary file",
                    full_path);
    if (!file_read(full_path, MAX_PROBLEM_FILE_BYTES, &file->bytes, error))
        return false;
    files->total_bytes += file->bytes.length;
    return files->total_bytes <= MAX_PROBLEM_FILE_BYTES ||
           fail(error, ERROR_INPUT, "program.files-too-large", "the files may come to at most %s",
                format_size(MAX_PROBLEM_FILE_BYTES).text);
}

[[nodiscard]] static bool add_directory_entry(void *context, struct directory_entry *entry,
                                              struct error *error)
{
    const struct file_reader *reader = context;
    entry->skip = entry->name[0] == '.' || strstr(entry->name, "/.") ||
                  string_ends_with(entry->name, "__pycache__");
    if (entry->skip || S_ISDIR(entry->status->st_mode))
        return true;
    CLEANUP(pointer_free) char *path = path_join(reader->path, entry->name);
    CLEANUP(pointer_free) char *base_name = path_copy_basename(reader->path);
    CLEANUP(pointer_free) char *prefixed = path_join(base_name, entry->name);
    return add_file(reader, path, reader->keeps_directory ? prefixed : entry->name, error);
}

[[nodiscard]] static bool add_directory(struct file_reader *reader, const char *full_path,
                                        struct error *error)
{
    /* A Python package is imported by its directory's name. */
    CLEANUP(pointer_free) char *marker = path_join(full_path, "__init__.py");
    reader->keeps_directory = path_is_file(marker);
    size_t previous_count = reader->files->count;
    return check_real_path(reader->directory, reader->path, error) &&
           directory_walk(full_path, 0, add_directory_entry, reader, error) &&
           (reader->files->count > previous_count ||
            fail(error, ERROR_INPUT, "program.empty-directory", "%s holds no files", full_path));
}

[[nodiscard]] static bool add_path(struct file_reader *reader, struct error *error)
{
    CLEANUP(pointer_free) char *full_path = path_join(reader->directory, reader->path);
    CLEANUP(pointer_free) char *name = path_copy_basename(reader->path);
    if (name[0] == '.')
        return fail(error, ERROR_INPUT, "program.hidden-name",
                    "the name '%s' starts with a dot; rename it", name);
    if (!reader->language && path_is_directory(full_path))
        return add_directory(reader, full_path, error);
    return add_file(reader, reader->path, name, error);
}

bool problem_files_read_path(struct problem_files *files, const char *directory,
                             struct config_node node, const char *language, struct error *error)
{
    const char *given = "";
    if (!config_read_text(node, &given, error))
        return false;
    CLEANUP(pointer_free) char *path = nullptr;
    return (normalize_path(given, &path, error) &&
            add_path(&(struct file_reader){files, directory, node, language, path, false},
                     error)) ||
           fail_within_config(error, node);
}

bool problem_files_read_by_language(struct problem_files *files, const char *directory,
                                    struct config_node mapping, struct error *error)
{
    if (config_is_present(mapping) && !config_is_null(mapping) && !config_is_mapping(mapping))
        return fail_config(error, mapping, "program.bad-language-files",
                           "expected a file for each language, as in python: %s.py", mapping.key);
    for (size_t i = 0; i < config_count_items(mapping); i++) {
        struct config_node entry = config_get_item(mapping, i);
        if (!problem_files_read_path(files, directory, entry, entry.key, error))
            return false;
    }
    return true;
}

void problem_files_hash(struct hash *hash, const struct problem_files *files)
{
    hash_add_number(hash, (int64_t)files->count);
    for (size_t i = 0; i < files->count; i++) {
        const struct problem_file *file = &files->items[i];
        hash_add_string(hash, file->name);
        hash_add_string(hash, file->language ? file->language : "");
        hash_add(hash, text_get_string(&file->bytes), file->bytes.length);
        hash_add_source_encoding(hash, &file->bytes);
    }
}

void problem_files_release(struct problem_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        free(files->items[i].path);
        free(files->items[i].name);
        free(files->items[i].language);
        text_release(&files->items[i].bytes);
    }
    free(files->items);
    *files = (struct problem_files){};
}
