/* The files that grading reads from a problem, as one byte string, which a worker fetches. */
#pragma once

#include "common/error.h"
#include "common/hash.h"
#include "common/text/strings.h"

struct snapshot {
    struct text bytes;      /* fields (see cache_fields.h): each file's name, then its contents */
    struct digest checksum; /* of `bytes` */
    /* Of the problem's files except statements and sample submissions. Each result is stored with
     * it, so a change to its definition would mark every stored result as outdated. */
    struct digest digest;
};

/* `names` is from manifest_list_for_grading. */
[[nodiscard]] bool snapshot_init(struct snapshot *snapshot, const char *directory,
                                 const struct strings *names, struct error *error);
void snapshot_release(struct snapshot *snapshot);

/* Writes the files of a snapshot's `bytes` beneath `directory`. */
[[nodiscard]] bool snapshot_unpack(const struct text *bytes, const char *directory,
                                   struct error *error);
/* Whether `directory` holds exactly the files of the snapshot with that hex `checksum`. */
bool snapshot_is_unpacked(const char *directory, const char *checksum);
