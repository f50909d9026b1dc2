/* A message for a person, kept as data so that it can be shown later in any language.
 *
 * A message is a sequence of nodes. Each has a stable id, arguments, and its English text, which is
 * a printf format at the call site:
 *
 *     message_add(&message, "check.needs-moves", "the board needs %ld {move|moves}", length);
 *     message_add(&outer, "check.in-case", "case %ld: %p", number, NESTED(&message));
 *
 * "{one|many}" agrees with the last number before it, and "%p" nests another message. The id and
 * the format must be string literals, so that `make messages` finds them.
 * Portable: see docs/internals/architecture.md. */
#ifndef COMMON_I18N_MESSAGE_H
#define COMMON_I18N_MESSAGE_H

#include "common/text/text.h"

/* All zero is the empty message. Either text may hold a user's bytes. */
struct message {
    struct text english;
    struct text parts; /* the ids and arguments: see message_parts.h */
};

// clang-format off
#define MESSAGE_EMPTY {TEXT_EMPTY, TEXT_EMPTY}
// clang-format on

/* The argument for "%p". */
#define NESTED(message) message_as_argument(message)

static inline const void *message_as_argument(const struct message *message)
{
    return message;
}

/* A fixed text with its id, for tables of them. */
struct static_message {
    const char *id;
    const char *english;
};

// clang-format off
#define STATIC_MESSAGE(id, english) {id, english}
// clang-format on

void message_release(struct message *message);
/* The English text, never NULL. translate.h gives other languages. */
const char *message_get_text(const struct message *message);
bool message_is_empty(const struct message *message);

/* Appends a node. The conversions are s, c, d, u, f, g and p, with a precision but no width. */
void message_add(struct message *message, const char *id, const char *format, ...)
    PRINTF_LIKE(3, 4);
void message_vadd(struct message *message, const char *id, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
void message_add_static(struct message *message, struct static_message static_message);
/* For texts from a settings file, where $1 to $9 stand for the strings. The id may be NULL. */
void message_add_static_with_arguments(struct message *message,
                                       struct static_message static_message,
                                       const char *const strings[], size_t count);
/* Appends text that is the same in every language, such as a compiler's output. */
void message_add_text(struct message *message, const char *text);
void message_append(struct message *message, const struct message *other);

/* New messages, for the caller to release. */
struct message message_copy(const struct message *message);
struct message message_from_text(const char *text);
/* Moves the contents to the result, and leaves `message` empty. */
struct message message_take(struct message *message);

#endif
