#include "setter/export/runtime.h"

#include <glob.h>
#include <link.h>

#include "common/cleanup.h"
#include "common/fs/directory_walk.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "sandbox/sandbox.h"

constexpr size_t MAX_FILE_BYTES = 1 << 30;

[[nodiscard]] static bool copy_file(struct package *package, const char *directory,
                                    const char *name, const char *path, struct error *error)
{
    struct package_file *file = package_add(package, "tilejudge/%s/%s", directory, name);
    return file_read(path, MAX_FILE_BYTES, &file->bytes, error);
}

/* Returns the offset at which the last segment of an ELF file ends, or SIZE_MAX if its program
 * headers are truncated. */
static size_t get_loaded_length(const struct text *bytes)
{
    const Elf64_Ehdr *header = (void *)bytes->data;
    if (header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr) > bytes->length)
        return SIZE_MAX;
    const Elf64_Phdr *segments = (void *)(bytes->data + header->e_phoff);
    size_t length = 0;
    for (size_t i = 0; i < header->e_phnum; i++)
        if (length < segments[i].p_offset + segments[i].p_filesz)
            length = segments[i].p_offset + segments[i].p_filesz;
    return length;
}

/* Adds an ELF file up to the end of its last segment. The remainder is symbols and debug
 * information, which the loader does not read and which would double the archive's size. */
[[nodiscard]] static bool add_elf(struct package *package, const char *name, const char *path,
                                  struct error *error)
{
    struct package_file *file = package_add(package, "tilejudge/%s", name);
    struct text *bytes = &file->bytes;
    if (!file_read(path, MAX_FILE_BYTES, bytes, error))
        return false;
    Elf64_Ehdr *header = (void *)bytes->data;
    if (bytes->length < sizeof *header || header->e_machine != EM_X86_64)
        return fail(error, ERROR_INPUT, "export.not-x86-64",
                    "Gradescope runs x86-64 programs, and %s is not one; export on an x86-64 "
                    "machine",
                    path);
    size_t length = get_loaded_length(bytes);
    if (length > bytes->length)
        return fail(error, ERROR_INTERNAL, "export.truncated-program", "%s is truncated", path);
    header->e_shoff = header->e_shnum = header->e_shstrndx = 0;
    text_truncate(bytes, length);
    file->executable = package->has_binaries = true;
    return true;
}

static int collect_library_path(struct dl_phdr_info *object, size_t, void *paths)
{
    if (strchr(object->dlpi_name, '/')) /* neither the program nor the vDSO */
        strings_add(paths, object->dlpi_name);
    return 0;
}

[[nodiscard]] static bool add_gconv_entry(void *package, struct directory_entry *entry,
                                          struct error *error)
{
    return !S_ISREG(entry->status->st_mode) ||
           copy_file(package, "gconv", entry->name, entry->path, error);
}

[[nodiscard]] static bool add_gconv_modules(struct package *package, const char *libc_path,
                                            struct error *error)
{
    CLEANUP(pointer_free) char *libc_directory = path_copy_dirname(libc_path);
    CLEANUP(pointer_free) char *directory = path_join(libc_directory, "gconv");
    return directory_walk(directory, WALK_FOLLOW_LINKS, add_gconv_entry, package, error);
}

static bool lists_any_library(const struct text *file_list, const struct strings *libraries)
{
    for (size_t i = 0; i < libraries->count; i++) {
        CLEANUP(pointer_free)
        char *line_end = string_printf("%s\n", strrchr(libraries->items[i], '/'));
        if (strstr(text_get_string(file_list), line_end))
            return true;
    }
    return false;
}

/* Packages are matched by file name, since a library may be loaded through another directory than
 * the one that dpkg lists. */
[[nodiscard]] static bool add_licenses(struct package *package, const struct strings *libraries,
                                       struct error *error)
{
    CLEANUP(globfree) glob_t lists = {};
    glob("/var/lib/dpkg/info/*:amd64.list", 0, nullptr, &lists);
    bool is_complete = lists.gl_pathc > 0;
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        CLEANUP(text_release) struct text file_list = {};
        if (!file_read(lists.gl_pathv[i], MAX_FILE_BYTES, &file_list, error))
            return false;
        if (!lists_any_library(&file_list, libraries))
            continue;
        CLEANUP(pointer_free) char *name = path_copy_basename(lists.gl_pathv[i]);
        *strchr(name, ':') = '\0';
        CLEANUP(pointer_free) char *path = string_printf("/usr/share/doc/%s/copyright", name);
        if (!path_is_file(path))
            is_complete = false;
        else if (!copy_file(package, "licenses", name, path, error))
            return false;
    }
    if (!is_complete)
        report_warning("licenses", "export.licenses-missing",
                       "some bundled libraries have no Debian copyright file here; add their "
                       "licences to tilejudge/licenses/ before you distribute the autograder");
    return true;
}

bool package_add_runtime(struct package *package, struct error *error)
{
    CLEANUP(pointer_free) char *runner = nullptr;
    if (!sandbox_find_runner(&runner, error) ||
        !add_elf(package, "tilejudge-run.elf", runner, error) ||
        !add_elf(package, "tilejudge.elf", "/proc/self/exe", error))
        return false;
    package_add_asset(package, "tilejudge/tilejudge", "setter/export/autograder/launch.sh");
    package_add_asset(package, "tilejudge/tilejudge-run", "setter/export/autograder/launch.sh");
    package_add_asset(package, "tilejudge/licenses/tilejudge", "LICENSE");

    /* tilejudge-run needs a subset of these, if it is not static. */
    CLEANUP(strings_release) struct strings libraries = {};
    dl_iterate_phdr(collect_library_path, &libraries);
    for (size_t i = 0; i < libraries.count; i++) {
        const char *path = libraries.items[i], *name = strrchr(path, '/') + 1;
        if (!add_elf(package, name, path, error))
            return false;
        if (string_equals(name, "libc.so.6") && !add_gconv_modules(package, path, error))
            return false;
    }
    return add_licenses(package, &libraries, error);
}
