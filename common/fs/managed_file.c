#include "common/fs/managed_file.h"

#include <sys/stat.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"

constexpr int SIGNATURE_BYTES = 256;

/* Each report format starts with `prefix`, and has `marker` within SIGNATURE_BYTES. */
static const struct {
    const char *prefix;
    const char *marker;
} signatures[] = {
    {"<!doctype html>", "<meta name=\"generator\" content=\"tilejudge\">"},
    {"<?xml ", "<!-- generator=\"tilejudge\" -->"},
    {"{\"extra_data\":", "{\"generator\":\"tilejudge\""},
    {"{\"format\":1,", "\"problem\":"},
    {"{\"format\": 1, \"verdict\": ", "\"cpu_ms\": "},
    {"\xEF\xBB\xBF", "name,student_id,verdict,score,max_score,handed_in,"},
};

enum file_origin managed_file_infer_origin(const char *path)
{
    struct stat status;
    /* If `path` is inaccessible, the write reports it. */
    if (lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return FILE_NONE;
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rbe") : nullptr;
    if (!file)
        return FILE_FOREIGN;
    char start[SIGNATURE_BYTES + 1];
    start[fread(start, 1, SIGNATURE_BYTES, file)] = '\0';
    fclose(file);
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (string_starts_with(start, signatures[i].prefix) && strstr(start, signatures[i].marker))
            return FILE_UNVERIFIED;
    return FILE_FOREIGN;
}

bool managed_file_check(const char *path, enum file_origin origin, struct static_message advice,
                        struct error *error)
{
    if (origin != FILE_FOREIGN && origin != FILE_EDITED)
        return true;
    CLEANUP(message_release) struct message suffix = {};
    message_add_static(&suffix, advice);
    if (origin == FILE_EDITED)
        return fail(error, ERROR_INPUT, "file.edited",
                    "%s has been changed since tilejudge wrote it, so it is left as it is; %p",
                    path, NESTED(&suffix));
    return fail(error, ERROR_INPUT, "file.not-ours",
                "%s was not written by tilejudge for this purpose, so it is left as it is; %p",
                path, NESTED(&suffix));
}

char *managed_file_choose_backup(const char *prefix)
{
    for (int number = 1;; number++) {
        CLEANUP(pointer_free) char *path = string_printf("%sbackup-%d", prefix, number);
        struct stat status;
        if (lstat(path, &status) != 0)
            return TAKE_POINTER(path);
    }
}

bool managed_file_back_up(const char *path, const char *backup, struct error *error)
{
    return directory_make_parent(backup, error) &&
           (rename(path, backup) == 0 ||
            fail_errno(error, "file.cannot-back-up", "cannot move %s to %s", path, backup));
}
