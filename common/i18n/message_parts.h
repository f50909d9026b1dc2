/* How a message holds its ids and arguments. Only the message code itself needs this.
 *
 * A part is a letter for its kind, a decimal length, a colon and that many bytes. A node's
 * bytes are parts again: its id, its English text, then each argument. This form has no pointers,
 * so a struct error can carry it to another process.
 * Portable: see docs/internals/architecture.md. */
#ifndef COMMON_I18N_MESSAGE_PARTS_H
#define COMMON_I18N_MESSAGE_PARTS_H

#include "common/text/text.h"

/* The id of a node that only concatenates its arguments. */
#define MESSAGE_SEQUENCE_ID "sequence"

enum part_kind { PART_TEXT = 't', PART_INTEGER = 'i', PART_NODE = 's' };

/* Borrows its bytes, which are not followed by a NUL. */
struct part {
    enum part_kind kind;
    const char *bytes;
    size_t length;
};

struct message_node {
    struct part id;
    struct part english;
    struct part arguments; /* for part_take */
};

void part_add(struct text *parts, enum part_kind kind, const char *bytes, size_t length);
void part_add_node(struct text *parts, const char *id, const struct text *english,
                   const struct text *arguments);
/* Adds a message as one part: a sequence, if it has several. */
void part_add_message(struct text *parts, const struct text *english,
                      const struct text *message_parts);

/* All of `parts`, for part_take. */
struct part part_begin_list(const struct text *parts);
/* Moves the first part of `list` to `part`. False at the end. */
bool part_take(struct part *list, struct part *part);
/* False if `part` is not a PART_NODE. */
bool part_read_node(struct part part, struct message_node *node);

/* Appends `format` with the English of the arguments in place of its conversions, which may name
 * their argument as in "%2$s". False if one is missing. */
bool parts_format(struct text *text, const char *format, struct part arguments);

#endif
