#include "common/fs/report_file.h"

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/fs/managed_file.h"
#include "common/hash.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/units.h"

/* A file is `prefix`, `opening`, the hex digest of the remainder, `closing`, and the remainder. */
static const struct checksum_syntax {
    const char *prefix;
    const char *opening;
    const char *closing;
} syntaxes[] = {
    {"<!doctype html>\n", "<!-- tilejudge checksum ", " -->\n"},
    {"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", "<!-- tilejudge checksum ", " -->\n"},
    {"{\"extra_data\":{", "\"checksum\":\"", "\","},
    {"{\"format\": 1, ", "\"checksum\": \"", "\", "},
};

static const struct checksum_syntax *find_syntax(const struct text *report)
{
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
        if (string_starts_with(text_get_string(report), syntaxes[i].prefix))
            return &syntaxes[i];
    return nullptr;
}

/* Appends the file whose remainder is `report` from `offset` on. */
static void add_with_checksum(struct text *file, const struct checksum_syntax *syntax,
                              const struct text *report, size_t offset)
{
    text_printf(file, "%s%s%s%s", syntax->prefix, syntax->opening,
                hash_bytes(report->data + offset, report->length - offset).hex, syntax->closing);
    text_add_bytes(file, report->data + offset, report->length - offset);
}

/* Returns the regular file that `path` resolves to, for the caller to free, or nullptr. */
static char *resolve_file(const char *path)
{
    return path && !path_is_stream(path) && path_is_file(path) ? realpath(path, nullptr) : nullptr;
}

/* `target` is a result of resolve_file. */
static enum file_origin get_origin(const char *target)
{
    if (!target)
        return FILE_NONE;
    CLEANUP(text_release) struct text actual = {}, expected = {};
    struct error ignored;
    const struct checksum_syntax *syntax =
        file_read(target, GIB, &actual, &ignored) ? find_syntax(&actual) : nullptr;
    if (!syntax || !string_starts_with(actual.data + strlen(syntax->prefix), syntax->opening))
        return managed_file_infer_origin(target);
    size_t offset = strlen(syntax->prefix) + strlen(syntax->opening) + 2 * (size_t)DIGEST_BYTES +
                    strlen(syntax->closing);
    if (offset <= actual.length)
        add_with_checksum(&expected, syntax, &actual, offset);
    return text_equals(&actual, &expected) ? FILE_OURS : FILE_EDITED;
}

static const struct static_message advice =
    STATIC_MESSAGE("file.report-elsewhere", "move or delete it, or give the report another name");

bool report_file_check(const char *path, struct error *error)
{
    CLEANUP(pointer_free) char *target = resolve_file(path);
    return managed_file_check(path, get_origin(target), advice, error);
}

bool report_file_write(const char *path, const struct text *report, struct error *error)
{
    const struct checksum_syntax *syntax = find_syntax(report);
    if (!syntax)
        return fail(error, ERROR_INTERNAL, "file.unknown-report-format",
                    "the report for %s has an unknown format", path);
    CLEANUP(pointer_free) char *target = resolve_file(path);
    enum file_origin origin = get_origin(target);
    if (!managed_file_check(path, origin, advice, error))
        return false;
    if (origin == FILE_UNVERIFIED) {
        CLEANUP(pointer_free) char *prefix = string_printf("%s.", target);
        CLEANUP(pointer_free) char *backup = managed_file_choose_backup(prefix);
        if (!managed_file_back_up(target, backup, error))
            return false;
        report_warning("backup", "file.backed-up",
                       "%s has no checksum and may have been edited, so it is kept as %s", path,
                       backup);
    }
    CLEANUP(text_release) struct text file = {};
    add_with_checksum(&file, syntax, report, strlen(syntax->prefix));
    return file_write(target ? target : path, file.data, file.length, error);
}
