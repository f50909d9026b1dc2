#include "sandbox/supervisor/run_files.h"

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include "common/text/units.h"
#include "sandbox/linux/descriptor.h"
#include "sandbox/linux/dir_walk.h"

/* Copies up to `max` bytes. Returns how many, or -1 with errno set. */
[[nodiscard]] static int64_t copy_bytes(int to, int from, int64_t max)
{
    int64_t copied = 0;
    for (ssize_t count = 1; count > 0 && copied < max; copied += count) {
        count = sendfile(to, from, nullptr, (size_t)(max - copied < GIB ? max - copied : GIB));
        if (count < 0)
            return -1;
    }
    return copied;
}

bool run_files_copy_in(const struct sandbox_request *request, int directory, int64_t *size,
                       struct error *error)
{
    const char *name = request->input_file.name;
    *size = 0;
    if (!name)
        return true;
    /* Mode 0666, because the run may be another user and may open its input for update. */
    CLEANUP(descriptor_close)
    int file = openat(directory, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool ok = file >= 0 && fchmod(file, 0666) == 0 &&
              (*size = copy_bytes(file, request->streams[INPUT_FILE_INDEX], INT64_MAX)) >= 0;
    return ok ||
           fail_errno(error, "sandbox.write-input-file", "cannot write the input file %s", name);
}

static enum output_file_state classify_output_file(const struct stat *status, int64_t max_bytes)
{
    if (S_ISLNK(status->st_mode) || (S_ISREG(status->st_mode) && status->st_nlink > 1))
        return OUTPUT_FILE_LINK;
    if (S_ISDIR(status->st_mode))
        return OUTPUT_FILE_DIRECTORY;
    if (!S_ISREG(status->st_mode))
        return OUTPUT_FILE_SPECIAL;
    return status->st_size > max_bytes ? OUTPUT_FILE_TOO_LARGE : OUTPUT_FILE_READ;
}

/* The policy already denies links and pipes, but this code does not rely on it. There is no race
 * between fstatat and openat, because the run's only process has exited. */
bool run_files_copy_out(const struct sandbox_request *request, int directory,
                        enum output_file_state *state, struct error *error)
{
    const char *name = request->output_file.name;
    struct stat status;
    *state = name ? OUTPUT_FILE_MISSING : OUTPUT_FILE_NONE;
    if (!name)
        return true;
    if (fstatat(directory, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || fail_errno(error, "sandbox.stat-output-file",
                                             "cannot stat the output file %s", name);
    *state = classify_output_file(&status, request->limits.output_bytes);
    if (*state != OUTPUT_FILE_READ)
        return true;

    /* A program that calls open(2) without a mode may create a file that nobody can read. */
    ensure_owner_access(directory, name, &status, S_IRUSR);
    CLEANUP(descriptor_close)
    int file = openat(directory, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool ok =
        file >= 0 && copy_bytes(request->streams[OUTPUT_FILE_INDEX], file, status.st_size) >= 0;
    return ok ||
           fail_errno(error, "sandbox.read-output-file", "cannot read the output file %s", name);
}
