/* The confined process that parses one archive, and the packets that it writes to its parent. */
#pragma once

#include "class/intake/entry.h"
#include "sandbox/confine.h"

enum packet_kind {
    PACKET_ENTRY,
    /* Each of these is the last packet. */
    PACKET_END,
    PACKET_NO_ARCHIVE,
    PACKET_DAMAGED,
};

/* A header, followed by the name, the error text and the contents. */
struct packet {
    uint32_t kind;     /* enum packet_kind */
    uint32_t type;     /* enum entry_type */
    uint32_t contents; /* enum entry_contents */
    uint32_t name_length;
    uint32_t error_length;
    uint32_t bytes_length;
    int64_t size;
};

constexpr int MAX_PACKET_TEXT_BYTES = 65536; /* for the name, and for the error text */

/* Writes confine_self's result as an int. If that is 0, parses the archive from `input` and writes
 * packets to `output`. It calls only `visitor->get_size_limit`. */
[[noreturn]] void archive_child_run(const struct confinement *confinement,
                                    const struct entry_visitor *visitor);
