/* The caller's side of sandbox.h. The supervisor is a separate program and not a fork of the
 * caller, because the caller may be large, have threads and hold the answers in its memory. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/install_paths.h"
#include "common/os/subprocess.h"
#include "common/version.h"
#include "sandbox/supervisor/protocol.h"
#include "sandbox/supervisor/supervisor.h"
#include "sandbox/supervisor/ulimits.h"

struct sandbox {
    pid_t supervisor;
    int socket;
    int buffers[MAX_REQUEST_DESCRIPTORS]; /* memfds, for requests without `streams` */
    struct strings hidden;
};

bool sandbox_find_runner(char **path, struct error *error)
{
    CLEANUP(pointer_free) char *directory = get_executable_directory();
    if (!directory)
        return fail(error, ERROR_INTERNAL, "sandbox.no-proc",
                    "cannot find tilejudge-run: /proc is not mounted");
    CLEANUP(pointer_free) char *runner = path_join(directory, "tilejudge-run");
    if (access(runner, X_OK) != 0)
        return fail(error, ERROR_INTERNAL, "sandbox.no-runner",
                    "cannot find tilejudge-run, which belongs in %s", directory);
    *path = TAKE_POINTER(runner);
    return true;
}

/* The supervisor gets its own session, so that Ctrl-C does not end it before it has cleaned up. */
[[nodiscard]] static bool
start_supervisor(struct sandbox *sandbox, const struct supervisor_setup *setup, struct error *error)
{
    CLEANUP(pointer_free) char *runner = nullptr;
    if (!sandbox_find_runner(&runner, error))
        return false;
    int sockets[2] = {-1, -1};
    bool sent = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) == 0 &&
                packet_send(sockets[0], setup, sizeof *setup, nullptr, 0);
    sandbox->socket = sockets[0];
    CLEANUP(descriptor_close) int input = sockets[1];
    if (!sent)
        return fail(error, ERROR_INTERNAL, "process.cannot-start", "cannot start %s: %s", runner,
                    strerror(errno));
    struct spawn_request request = {
        .path = runner,
        .arguments = (const char *[]){runner, SUPERVISOR_SERVE_FLAG, TILEJUDGE_VERSION, nullptr}};
    if (process_spawn(&sandbox->supervisor, &request, input, -1, error))
        return true;
    error->code = ERROR_INTERNAL;
    return false;
}

static struct sandbox *sandbox_allocate(void)
{
    struct sandbox *sandbox = ALLOCATE(struct sandbox, 1);
    *sandbox = (struct sandbox){.socket = -1, .buffers = {-1, -1, -1, -1, -1}};
    return sandbox;
}

static void add_all(struct strings *list, const char *const items[])
{
    for (; items && *items; items++)
        strings_add(list, *items);
}

bool sandbox_create(struct sandbox **sandbox, const struct sandbox_options *options,
                    struct error *error)
{
    struct supervisor_setup setup = {};
    if (options)
        setup.options = *options;
    *sandbox = sandbox_allocate();
    /* The hidden paths are sent with each request instead. */
    add_all(&(*sandbox)->hidden, setup.options.hidden);
    setup.options.hidden = nullptr;
    bool ok = start_supervisor(*sandbox, &setup, error);
    for (int i = 0; ok && i < MAX_REQUEST_DESCRIPTORS; i++) {
        (*sandbox)->buffers[i] = memfd_create("stream", MFD_CLOEXEC);
        ok = (*sandbox)->buffers[i] >= 0 ||
             fail_errno(error, "sandbox.memfd", "cannot create a memfd");
    }
    if (!ok)
        sandbox_destroy(TAKE_POINTER(*sandbox));
    return ok;
}

void sandbox_destroy(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    descriptors_close(sandbox->buffers, MAX_REQUEST_DESCRIPTORS);
    strings_release(&sandbox->hidden);
    descriptor_close(&sandbox->socket);
    process_reap(sandbox->supervisor);
    free(sandbox);
}

[[nodiscard]] static bool receive_reply(const struct sandbox *sandbox, void *reply, size_t size,
                                        struct error *error)
{
    return packet_receive(sandbox->socket, reply, size, nullptr, 0) == (ssize_t)size ||
           fail(error, ERROR_INTERNAL, "sandbox.no-reply", "tilejudge-run exited without a reply");
}

bool sandbox_probe(struct sandbox_probe *probe, struct error *error)
{
    struct sandbox *sandbox = sandbox_allocate();
    bool ok = start_supervisor(sandbox, &(struct supervisor_setup){.probe = true}, error) &&
              receive_reply(sandbox, probe, sizeof *probe, error);
    sandbox_destroy(sandbox);
    return ok;
}

[[nodiscard]] static bool fill_buffer(int buffer, const char *bytes, size_t count)
{
    return lseek(buffer, 0, SEEK_SET) == 0 && file_write_to(buffer, bytes, count) &&
           ftruncate(buffer, (off_t)count) == 0 && lseek(buffer, 0, SEEK_SET) == 0;
}

/* The supervisor shares the file offset, so the offset is the number of bytes written. */
[[nodiscard]] static bool drain_buffer(int buffer, struct text *text)
{
    off_t size = lseek(buffer, 0, SEEK_CUR);
    if (size <= 0)
        return size == 0;
    char *bytes = text ? text_extend(text, (size_t)size) : nullptr;
    for (off_t done = 0, count; bytes && done < size; done += count) {
        count = pread(buffer, bytes + done, (size_t)(size - done), done);
        if (count <= 0)
            return false;
    }
    return fill_buffer(buffer, "", 0);
}

/* The kernel kills a compiler's child that writes too large a file, and the compiler then removes
 * that file. Only the compiler's message shows that the limit was met. */
static void detect_file_limit(const struct sandbox_request *request, struct sandbox_result *result)
{
    if (request->profile != SANDBOX_COMPILER || result->verdict != SANDBOX_RE || !request->errors)
        return;
    const char *messages = text_get_string(request->errors);
    if (strstr(messages, "File size limit exceeded") || strstr(messages, "SIGXFSZ")) {
        result->verdict = SANDBOX_OLE;
        result->limit = LIMIT_FILES;
        result->file_limit = FILE_LIMIT_BYTES;
    }
}

/* Java opens a socket when it loads its file library. So REFUSED_NETWORK is kept only if the
 * program failed with an empty stderr, or if stderr mentions the network. */
static void drop_unlikely_refusal(const struct sandbox_request *request,
                                  struct sandbox_result *result)
{
    static const char *const keywords[] = {"socket",      "connect", "host",   "resol",
                                           "getaddrinfo", "network", "denied", "EACCES"};
    if (result->refusal != REFUSED_NETWORK || !request->errors)
        return;
    bool is_likely = result->verdict == SANDBOX_RE && request->errors->length == 0;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        is_likely = is_likely || strcasestr(text_get_string(request->errors), keywords[i]);
    if (!is_likely)
        result->refusal = REFUSED_NOTHING;
}

static bool is_plain_name(const char *name)
{
    return !name || (name[0] && !strchr(name, '/') && !string_equals(name, ".") &&
                     !string_equals(name, ".."));
}

[[nodiscard]] static bool check_request(const struct sandbox_request *request, struct error *error)
{
    const char *input = request->input_file.name, *output = request->output_file.name;
    if (request->profile == SANDBOX_COMPILER)
        return (request->directory && !input && !output) ||
               fail(error, ERROR_INTERNAL, "sandbox.bad-compiler-request",
                    "a compiler request needs directory, and no input_file or output_file");
    if (!is_plain_name(input) || !is_plain_name(output))
        return fail(error, ERROR_INTERNAL, "sandbox.bad-file-name", "'%s' is not a plain file name",
                    is_plain_name(input) ? output : input);
    return !input || !output || !string_equals(input, output) ||
           fail(error, ERROR_INTERNAL, "sandbox.same-file",
                "'%s' cannot be both the input file and the output file", input);
}

[[nodiscard]] static bool send_request(const struct sandbox *sandbox,
                                       const struct sandbox_request *request, struct error *error)
{
    struct sandbox_request sent = *request;
    if (!request->streams) {
        sent.streams = sandbox->buffers;
        const struct sandbox_input_file *file = &request->input_file;
        if (!fill_buffer(sandbox->buffers[STDIN_FILENO], request->input, request->input_size) ||
            (file->name &&
             !fill_buffer(sandbox->buffers[INPUT_FILE_INDEX], file->bytes, file->size)))
            return fail_errno(error, "sandbox.write-input", "cannot buffer the input");
    }
    if (request->output_file.name)
        sent.limits.file_bytes += request->limits.output_bytes;
    CLEANUP(strings_release) struct strings hidden = {};
    add_all(&hidden, (const char *const *)sandbox->hidden.items);
    add_all(&hidden, request->hidden);
    sent.hidden = (const char *const *)hidden.items;
    return request_send(sandbox->socket, &sent, error);
}

[[nodiscard]] static bool exchange_messages(struct sandbox *sandbox,
                                            const struct sandbox_request *request,
                                            struct sandbox_result *result, struct error *error)
{
    [[gnu::uninitialized]] struct supervisor_reply reply;
    if (!send_request(sandbox, request, error) ||
        !receive_reply(sandbox, &reply, sizeof reply, error))
        return false;
    const struct sandbox_output_file *file = &request->output_file;
    if (!drain_buffer(sandbox->buffers[STDOUT_FILENO], request->output) ||
        !drain_buffer(sandbox->buffers[STDERR_FILENO], request->errors) ||
        (file->name && !drain_buffer(sandbox->buffers[OUTPUT_FILE_INDEX], file->contents)))
        return fail_errno(error, "sandbox.read-output", "cannot read the output back");
    *result = reply.result;
    if (!reply.ok)
        *error = reply.error;
    return reply.ok;
}

bool sandbox_run(struct sandbox *sandbox, const struct sandbox_request *request,
                 struct sandbox_result *result, struct error *error)
{
    if (!check_request(request, error))
        return false;
    if (!exchange_messages(sandbox, request, result, error)) {
        /* The caller chose the file to run, so no failure here is a user's. */
        error->code = error->code == ERROR_RETRY ? ERROR_RETRY : ERROR_INTERNAL;
        error_add_low_ulimits(error);
        return false;
    }
    detect_file_limit(request, result);
    drop_unlikely_refusal(request, result);
    return ulimits_check(request, result, error);
}
