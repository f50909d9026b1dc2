#include "setter/export/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "common/cleanup.h"

constexpr int BLOCK_BYTES = 1 << 16;

static void archive_destroy(struct archive **archive)
{
    archive_free(*archive);
}

static la_ssize_t append_output(struct archive *, void *zip, const void *bytes, size_t count)
{
    text_add_bytes(zip, bytes, count);
    return (la_ssize_t)count;
}

/* A time that is left unset is stored as the start of 1980 in every time zone. */
[[nodiscard]] static bool pack_header(struct archive *archive, const char *name, mode_t type,
                                      mode_t permissions, size_t size)
{
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, type | permissions);
    archive_entry_set_size(entry, (la_int64_t)size);
    bool ok = archive_write_header(archive, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    return ok;
}

[[nodiscard]] static bool pack_file(struct archive *archive, const struct package_file *file)
{
    size_t size = file->bytes.length;
    return pack_header(archive, file->name, AE_IFREG, file->executable ? 0755 : 0644, size) &&
           archive_write_data(archive, text_get_string(&file->bytes), size) == (la_ssize_t)size;
}

/* Writes an entry for each directory of `name` that the previous file was not in. DOMjudge finds a
 * submission of several files only by the entry of its directory. */
[[nodiscard]] static bool pack_new_directories(struct archive *archive, const char *name,
                                               const char *previous)
{
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        CLEANUP(pointer_free)
        char *directory = string_printf("%.*s", (int)(slash + 1 - name), name);
        if (!string_starts_with(previous, directory) &&
            !pack_header(archive, directory, AE_IFDIR, 0755, 0))
            return false;
    }
    return true;
}

[[nodiscard]] static bool pack_files(struct archive *archive, const struct package *package)
{
    for (size_t i = 0; i < package->count; i++)
        if (!pack_new_directories(archive, package->files[i]->name,
                                  i > 0 ? package->files[i - 1]->name : "") ||
            !pack_file(archive, package->files[i]))
            return false;
    return true;
}

bool zip_pack(const struct package *package, struct text *zip, struct error *error)
{
    CLEANUP(archive_destroy) struct archive *archive = archive_write_new();
    const char *options = package->has_binaries ? "compression-level=1" : "";
    if (archive && archive_write_set_format_zip(archive) == ARCHIVE_OK &&
        archive_write_set_options(archive, options) == ARCHIVE_OK &&
        archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
        archive_write_open(archive, zip, nullptr, append_output, nullptr) == ARCHIVE_OK &&
        pack_files(archive, package) && archive_write_close(archive) == ARCHIVE_OK)
        return true;
    const char *reason = archive ? archive_error_string(archive) : nullptr;
    return fail(error, ERROR_INTERNAL, "export.cannot-zip", "cannot make the archive: %s",
                reason ? reason : strerror(ENOMEM));
}

[[nodiscard]] static bool unpack_file(struct archive *archive, struct text *bytes,
                                      size_t *remaining)
{
    [[gnu::uninitialized]] char block[BLOCK_BYTES];
    la_ssize_t count;
    while ((count = archive_read_data(archive, block, sizeof block)) > 0 &&
           (size_t)count <= *remaining) {
        text_add_bytes(bytes, block, (size_t)count);
        *remaining -= (size_t)count;
    }
    return count == 0;
}

bool zip_unpack(const char *path, const struct checksum_location *filter, size_t max_bytes,
                struct package *package)
{
    CLEANUP(archive_destroy) struct archive *archive = archive_read_new();
    if (!archive || archive_read_support_format_zip_seekable(archive) != ARCHIVE_OK ||
        archive_read_open_filename(archive, path, BLOCK_BYTES) != ARCHIVE_OK)
        return false;
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(archive, &entry)) == ARCHIVE_OK) {
        const char *name = archive_entry_pathname(entry);
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        if (!name || archive_entry_filetype(entry) != AE_IFREG)
            return false;
        if ((!filter || is_checksum_file(filter, name)) &&
            !unpack_file(archive, &package_add(package, "%s", name)->bytes, &max_bytes))
            return false;
    }
    return status == ARCHIVE_EOF;
}
