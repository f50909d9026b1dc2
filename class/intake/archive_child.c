#include "class/intake/archive_child.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/text/encoding.h"
#include "common/text/unicode.h"

constexpr int BLOCK_BYTES = 65536;
constexpr int TAR_BLOCK_BYTES = 512;

static void send_packet(int output, enum packet_kind kind, const struct entry *entry)
{
    const char *name = entry->name ? entry->name : "",
               *error_text = entry->error_text ? entry->error_text : "";
    struct packet packet = {
        .kind = kind,
        .type = entry->type,
        .contents = entry->contents,
        .name_length = (uint32_t)strlen(name),
        .error_length = (uint32_t)strlen(error_text),
        .bytes_length = entry->contents == CONTENTS_READ ? (uint32_t)entry->bytes.length : 0,
        .size = entry->size,
    };
    if (!file_write_to(output, &packet, sizeof packet) ||
        !file_write_to(output, name, packet.name_length) ||
        !file_write_to(output, error_text, packet.error_length) ||
        !file_write_to(output, entry->bytes.data, packet.bytes_length))
        _exit(EXIT_FAILURE);
}

[[noreturn]] static void send_and_exit(int output, enum packet_kind kind, const char *error_text)
{
    send_packet(output, kind, &(struct entry){.error_text = error_text});
    _exit(EXIT_SUCCESS);
}

static const char *get_error_text(struct archive *archive)
{
    const char *error_text = archive_error_string(archive);
    return error_text ? error_text : "unexpected end of file";
}

static void read_contents(struct archive *archive, size_t max, struct entry *entry)
{
    entry->contents = (uint64_t)entry->size > max ? CONTENTS_TOO_LARGE : CONTENTS_READ;
    [[gnu::uninitialized]] char block[BLOCK_BYTES];
    while (entry->contents == CONTENTS_READ) {
        la_ssize_t count = archive_read_data(archive, block, sizeof block);
        if (count == 0)
            break;
        if (count < 0) {
            entry->contents = CONTENTS_UNREADABLE;
            entry->error_text = get_error_text(archive);
            break;
        }
        text_add_bytes(&entry->bytes, block, (size_t)count);
        if (entry->bytes.length > max)
            entry->contents = CONTENTS_TOO_LARGE;
    }
    /* A header can understate the size. */
    if ((int64_t)entry->bytes.length > entry->size)
        entry->size = (int64_t)entry->bytes.length;
}

static enum entry_type get_entry_type(struct archive_entry *header)
{
    if (archive_entry_hardlink(header) || archive_entry_filetype(header) == AE_IFLNK)
        return ENTRY_LINK;
    if (archive_entry_filetype(header) == AE_IFDIR)
        return ENTRY_DIRECTORY;
    return archive_entry_filetype(header) == AE_IFREG ? ENTRY_FILE : ENTRY_SPECIAL;
}

/* A short legacy name can be valid UTF-8 by chance. A zip flags its UTF-8 names, and all unflagged
 * names share one encoding. If any unflagged name is invalid UTF-8, `is_legacy` gets one byte per
 * entry, which is 1 if it is unflagged. libarchive hides the flag, but in the C locale it returns
 * no pathname for a flagged non-ASCII entry. */
static void find_legacy_names(int input, struct text *is_legacy)
{
    locale_t previous = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
    struct archive *archive = archive_read_new();
    struct archive_entry *header;
    archive_read_support_format_zip_seekable(archive);
    bool has_invalid_name = false;
    int status = archive_read_open_fd(archive, input, BLOCK_BYTES);
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &header);
        const char *name = status == ARCHIVE_OK ? archive_entry_pathname(header) : nullptr;
        text_add_char(is_legacy, (char)(name != nullptr));
        has_invalid_name |= name && !utf8_is_valid(name, strlen(name));
    }
    if (!has_invalid_name)
        text_release(is_legacy);
    archive_read_free(archive);
    uselocale(previous);
    lseek(input, 0, SEEK_SET);
}

static void send_entries(struct archive *archive, int output, const struct text *is_legacy,
                         const struct entry_visitor *visitor)
{
    struct archive_entry *header;
    size_t index = 0;
    for (int status; (status = archive_read_next_header(archive, &header)) != ARCHIVE_EOF;
         index++) {
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || !archive_entry_pathname(header))
            send_and_exit(output, PACKET_DAMAGED, get_error_text(archive));
        struct entry entry = {
            .name = archive_entry_pathname(header),
            .type = get_entry_type(header),
            .size = archive_entry_size(header) > 0 ? archive_entry_size(header) : 0,
        };
        CLEANUP(text_release) struct text decoded = {};
        size_t length = strlen(entry.name);
        if ((archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP &&
            index < is_legacy->length && is_legacy->data[index] &&
            text_add_converted(&decoded, encoding_get_default(), entry.name, length) == length)
            entry.name = text_get_string(&decoded);
        size_t max =
            entry.type == ENTRY_FILE ? visitor->get_size_limit(visitor->context, entry.name) : 0;
        if (max)
            read_contents(archive, max, &entry);
        send_packet(output, PACKET_ENTRY, &entry);
        text_release(&entry.bytes);
    }
}

static struct archive *create_decompressor(void)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    return archive;
}

/* libarchive does not compare gzip's checksum, so zlib reads the file once more. */
static void check_gzip(int input, int output)
{
    gzFile file = gzdopen(input, "rb");
    char block[BLOCK_BYTES];
    while (gzread(file, block, sizeof block) > 0)
        continue;
    int status = Z_MEM_ERROR;
    gzerror(file, &status);
    if (status != Z_OK)
        send_and_exit(output, PACKET_DAMAGED,
                      status == Z_BUF_ERROR ? "gzip: unexpected end of file" : "gzip: CRC error");
}

/* The checksum of a compressed stream is at its end, and the tar inside it ends earlier. */
static void check_stream(int input, int output)
{
    struct archive *archive = create_decompressor();
    struct archive_entry *header;
    archive_read_support_format_raw(archive);
    if (archive_read_open_fd(archive, input, BLOCK_BYTES) != ARCHIVE_OK ||
        archive_read_next_header(archive, &header) != ARCHIVE_OK)
        send_and_exit(output, PACKET_DAMAGED, get_error_text(archive));
    char block[BLOCK_BYTES];
    for (la_ssize_t count; (count = archive_read_data(archive, block, sizeof block)) != 0;)
        if (count < 0)
            send_and_exit(output, PACKET_DAMAGED, get_error_text(archive));
}

/* libarchive accepts EOF at any header boundary, but a complete tar has a zero block there. */
static bool has_end_marker(struct archive *archive)
{
    la_int64_t length = archive_filter_bytes(archive, 0) - archive_read_header_position(archive);
    return (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_TAR ||
           length >= TAR_BLOCK_BYTES;
}

void archive_child_run(const struct confinement *confinement, const struct entry_visitor *visitor)
{
    int input = confinement->input, output = confinement->output;
    /* In the C locale, libarchive gives no name for an entry that is marked as Unicode. */
    setlocale(LC_CTYPE, "C.UTF-8");
    if (encoding_get_default())
        encoding_preload(encoding_get_default());
    int error_number = confine_self(confinement);
    if (!file_write_to(output, &error_number, sizeof error_number) || error_number)
        _exit(EXIT_FAILURE);

    struct text is_legacy = {};
    if (encoding_get_default())
        find_legacy_names(input, &is_legacy);
    struct archive *archive = create_decompressor();
    /* The seekable reader needs the central directory at the end, so it rejects a truncated zip. */
    archive_read_support_format_zip_seekable(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    if (archive_read_open_fd(archive, input, BLOCK_BYTES) != ARCHIVE_OK)
        send_and_exit(output, PACKET_NO_ARCHIVE, get_error_text(archive));
    send_entries(archive, output, &is_legacy, visitor);
    if (!has_end_marker(archive))
        send_and_exit(output, PACKET_DAMAGED, "unexpected end of file");

    int compression = archive_filter_code(archive, 0);
    archive_read_free(archive);
    if (compression != ARCHIVE_FILTER_NONE && lseek(input, 0, SEEK_SET) == 0)
        (compression == ARCHIVE_FILTER_GZIP ? check_gzip : check_stream)(input, output);
    send_and_exit(output, PACKET_END, nullptr);
}
