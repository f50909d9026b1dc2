#include "class/intake/archive_reader.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "class/intake/archive_child.h"
#include "common/cleanup.h"
#include "common/os/subprocess.h"
#include "common/text/units.h"

constexpr int64_t CHILD_MEMORY_BYTES = GIB;

[[nodiscard]] static bool receive_bytes(int pipe, void *bytes, size_t count)
{
    for (size_t offset = 0; offset < count;) {
        ssize_t read_count = read(pipe, (char *)bytes + offset, count - offset);
        if (read_count == 0 || (read_count < 0 && errno != EINTR))
            return false;
        offset += read_count > 0 ? (size_t)read_count : 0;
    }
    return true;
}

[[nodiscard]] static bool receive_text(int pipe, size_t length, size_t max, struct text *text)
{
    return length == 0 || (length <= max && receive_bytes(pipe, text_extend(text, length), length));
}

struct received_packet {
    struct packet packet;
    struct text name;
    struct text error_text;
    struct text bytes;
};

static void received_packet_release(struct received_packet *received)
{
    text_release(&received->name);
    text_release(&received->error_text);
    text_release(&received->bytes);
}

/* Returns false if the child exited early or violated the protocol. Its data is untrusted. */
[[nodiscard]] static bool receive_packet(int pipe, const struct entry_visitor *visitor,
                                         struct received_packet *received)
{
    const struct packet *packet = &received->packet;
    return receive_bytes(pipe, &received->packet, sizeof *packet) &&
           packet->kind <= PACKET_DAMAGED && packet->type <= ENTRY_SPECIAL &&
           packet->contents <= CONTENTS_UNREADABLE &&
           packet->size >= (int64_t)packet->bytes_length &&
           receive_text(pipe, packet->name_length, MAX_PACKET_TEXT_BYTES, &received->name) &&
           receive_text(pipe, packet->error_length, MAX_PACKET_TEXT_BYTES, &received->error_text) &&
           receive_text(pipe, packet->bytes_length,
                        visitor->get_size_limit(visitor->context, text_get_string(&received->name)),
                        &received->bytes);
}

[[nodiscard]] static bool handle_packet(const struct received_packet *received,
                                        const struct entry_visitor *visitor, struct error *error)
{
    const struct packet *packet = &received->packet;
    const char *error_text = text_get_string(&received->error_text);
    if (packet->kind == PACKET_NO_ARCHIVE)
        return fail(error, ERROR_INPUT, "class.no-archive",
                    "it is not a complete zip, tar, 7z or RAR archive (%.200s)", error_text);
    if (packet->kind == PACKET_DAMAGED)
        return fail(error, ERROR_INPUT, "class.archive-damaged", "the archive is damaged (%.200s)",
                    error_text);
    struct entry entry = {
        .name = text_get_string(&received->name),
        .type = (enum entry_type)packet->type,
        .size = packet->size,
        .contents = (enum entry_contents)packet->contents,
        .bytes = received->bytes,
        .error_text = error_text,
    };
    return visitor->visit(visitor->context, &entry, error);
}

[[nodiscard]] static bool receive_entries(int pipe, int cpu_seconds,
                                          const struct entry_visitor *visitor, struct error *error)
{
    int error_number = EPIPE;
    if (!receive_bytes(pipe, &error_number, sizeof error_number) || error_number)
        return fail(error, ERROR_INTERNAL, "class.cannot-confine",
                    "cannot confine the process that unpacks archives: %s", strerror(error_number));
    while (true) {
        CLEANUP(received_packet_release) struct received_packet received = {};
        if (!receive_packet(pipe, visitor, &received))
            return fail(error, ERROR_INPUT, "class.archive-stopped",
                        "the archive is damaged, or takes more than %d s or %s to unpack",
                        cpu_seconds, format_size(CHILD_MEMORY_BYTES).text);
        if (received.packet.kind == PACKET_END)
            return true;
        if (!handle_packet(&received, visitor, error))
            return false;
    }
}

bool archive_read(int file, int cpu_seconds, const struct entry_visitor *visitor,
                  struct error *error)
{
    int pipe_ends[2] = {-1, -1};
    pid_t child = pipe2(pipe_ends, O_CLOEXEC) == 0 ? fork() : -1;
    CLEANUP(descriptor_close) int reader = pipe_ends[0], writer = pipe_ends[1];
    if (child < 0)
        return fail(error, ERROR_RETRY, "class.cannot-start-unpacking",
                    "cannot start unpacking: %s", strerror(errno));
    if (child == 0) {
        close(reader);
        archive_child_run(&(struct confinement){file, writer, cpu_seconds, CHILD_MEMORY_BYTES},
                          visitor);
    }
    descriptor_close(&writer);
    bool ok = receive_entries(reader, cpu_seconds, visitor, error);
    kill(child, SIGKILL);
    process_reap(child);
    return ok;
}
