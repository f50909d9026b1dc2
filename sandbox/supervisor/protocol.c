#include "sandbox/supervisor/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/memory.h"

constexpr int MAX_REQUEST_BYTES = 192 << 10; /* within a socket's default buffer */

/* For the supervisor and the launcher, which have one thread each. On the stack,
 * -fstack-clash-protection would fault in every page of it. */
static char receive_buffer[MAX_REQUEST_BYTES];

struct control {
    alignas(struct cmsghdr) char bytes[CMSG_SPACE(MAX_REQUEST_DESCRIPTORS * sizeof(int))];
};

bool packet_send(int socket, const void *bytes, size_t size, const int *descriptors, size_t count)
{
    struct control control = {};
    struct iovec vector = {(void *)bytes, size};
    struct msghdr message = {.msg_iov = &vector, .msg_iovlen = 1};
    if (count > 0) {
        message.msg_control = control.bytes;
        message.msg_controllen = CMSG_SPACE(count * sizeof(int));
        struct cmsghdr header = {CMSG_LEN(count * sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
        memcpy(control.bytes, &header, sizeof header);
        memcpy(control.bytes + CMSG_LEN(0), descriptors, count * sizeof(int));
    }
    return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) >= 0;
}

ssize_t packet_receive(int socket, void *bytes, size_t size, int *descriptors, size_t count)
{
    struct control control;
    struct iovec vector = {bytes, size};
    struct msghdr message = {
        .msg_iov = &vector,
        .msg_iovlen = 1,
        .msg_control = control.bytes,
        .msg_controllen = CMSG_LEN(count * sizeof(int)),
    };
    ssize_t received = TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC));
    for (size_t i = 0; i < count; i++)
        descriptors[i] = -1;
    const struct cmsghdr *header = received > 0 && count > 0 ? CMSG_FIRSTHDR(&message) : nullptr;
    if (header)
        memcpy(descriptors, CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
    return received;
}

enum { ARGV, ENVIRONMENT, READABLE, HIDDEN, DIRECTORY, INPUT_FILE, OUTPUT_FILE, LIST_COUNT };

/* The strings of each list follow it, each with its NUL. */
struct request_header {
    int32_t profile;
    int32_t without_tmpdir;
    struct sandbox_limits limits;
    size_t counts[LIST_COUNT];
};

bool request_send(int socket, const struct sandbox_request *request, struct error *error)
{
    const char *const *lists[LIST_COUNT] = {
        [ARGV] = request->argv,
        [ENVIRONMENT] = request->environment,
        [READABLE] = request->readable,
        [HIDDEN] = request->hidden,
        [DIRECTORY] = (const char *[]){request->directory, nullptr},
        [INPUT_FILE] = (const char *[]){request->input_file.name, nullptr},
        [OUTPUT_FILE] = (const char *[]){request->output_file.name, nullptr},
    };
    struct request_header header = {.profile = request->profile,
                                    .without_tmpdir = request->without_tmpdir,
                                    .limits = request->limits};
    CLEANUP(text_release) struct text bytes = {};
    text_extend(&bytes, sizeof header);
    for (size_t i = 0; i < LIST_COUNT; i++)
        for (const char *const *item = lists[i]; item && *item; item++, header.counts[i]++)
            text_add_bytes(&bytes, *item, strlen(*item) + 1);
    memcpy(bytes.data, &header, sizeof header);

    bool has_files = request->input_file.name || request->output_file.name;
    size_t descriptors = has_files ? MAX_REQUEST_DESCRIPTORS : STREAM_COUNT;
    errno = E2BIG;
    return (bytes.length <= MAX_REQUEST_BYTES &&
            packet_send(socket, bytes.data, bytes.length, request->streams, descriptors)) ||
           fail(error, ERROR_INTERNAL, "sandbox.send-request", "cannot send a request: %s",
                strerror(errno));
}

static void unpack_request(struct received_request *received)
{
    struct request_header header;
    memcpy(&header, received->bytes, sizeof header);
    size_t slots = LIST_COUNT;
    for (size_t i = 0; i < LIST_COUNT; i++)
        slots += header.counts[i];
    received->strings = ALLOCATE(const char *, slots);

    const char **lists[LIST_COUNT];
    const char **slot = received->strings;
    const char *string = received->bytes + sizeof header;
    for (size_t i = 0; i < LIST_COUNT; i++, slot++) {
        lists[i] = slot;
        for (size_t j = 0; j < header.counts[i]; j++, string += strlen(string) + 1)
            *slot++ = string;
    }
    received->request = (struct sandbox_request){
        .profile = (enum sandbox_profile)header.profile,
        .argv = lists[ARGV],
        .environment = lists[ENVIRONMENT],
        .readable = lists[READABLE],
        .hidden = lists[HIDDEN],
        .directory = lists[DIRECTORY][0],
        .limits = header.limits,
        .without_tmpdir = header.without_tmpdir,
        .input_file.name = lists[INPUT_FILE][0],
        .output_file.name = lists[OUTPUT_FILE][0],
        .streams = received->streams,
    };
}

bool request_receive(int socket, struct received_request *received)
{
    char *bytes = receive_buffer;
    ssize_t size = packet_receive(socket, bytes, sizeof receive_buffer, received->streams,
                                  MAX_REQUEST_DESCRIPTORS);
    if (size < (ssize_t)sizeof(struct request_header)) {
        descriptors_close(received->streams, MAX_REQUEST_DESCRIPTORS);
        return false;
    }
    received->bytes = memcpy(ALLOCATE(char, size), bytes, (size_t)size);
    unpack_request(received);
    return true;
}

void received_request_release(struct received_request *received)
{
    descriptors_close(received->streams, MAX_REQUEST_DESCRIPTORS);
    free((void *)received->strings);
    free(received->bytes);
}

/* An empty string ends each list, since no path is empty. */
static void pack_paths(struct text *bytes, const struct strings *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        text_add_bytes(bytes, paths->items[i], strlen(paths->items[i]) + 1);
    text_add_char(bytes, '\0');
}

static const char *unpack_paths(const char *cursor, struct strings *paths)
{
    for (; *cursor; cursor += strlen(cursor) + 1)
        strings_add(paths, cursor);
    return cursor + 1;
}

bool visible_paths_send(int socket, const struct visible_paths *visible)
{
    CLEANUP(text_release) struct text bytes = {};
    pack_paths(&bytes, &visible->readable);
    pack_paths(&bytes, &visible->links);
    text_add_bytes(&bytes, visible->writable, strlen(visible->writable) + 1);
    errno = E2BIG;
    return bytes.length <= MAX_REQUEST_BYTES &&
           packet_send(socket, bytes.data, bytes.length, nullptr, 0);
}

bool visible_paths_receive(int socket, struct visible_paths *visible)
{
    char *bytes = receive_buffer;
    *visible = (struct visible_paths){};
    if (packet_receive(socket, bytes, sizeof receive_buffer, nullptr, 0) <= 0)
        return false;
    visible->writable =
        string_copy(unpack_paths(unpack_paths(bytes, &visible->readable), &visible->links));
    return true;
}
