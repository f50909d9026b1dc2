/* A function that can fail takes a `struct error *` last, fills it and returns false. It never
 * prints the error. Portable: see docs/internals/architecture.md. */
#ifndef COMMON_ERROR_H
#define COMMON_ERROR_H

#include "common/exit_status.h"
#include "common/i18n/message.h"

/* Who can fix an error. Zero is an internal error, so an unset code blames no user. */
enum error_code {
    ERROR_INTERNAL, /* a fault of tilejudge or of this machine: JE */
    ERROR_RETRY,    /* a transient state of the machine, such as overload or a full disk: JE */
    ERROR_INPUT,    /* the setter's or teacher's input: a bad option, problem or roster */
    ERROR_STUDENT   /* a student's files; grading turns it into that student's CE */
};

/* It has no pointers, so it can be copied and sent to another process. */
struct error {
    enum error_code code;
    char message[1024]; /* in English; it may hold a user's bytes, so escape it when showing it */
    char parts[2048];   /* the ids and arguments (see message_parts.h); empty if they did not fit */
};

/* Each macro fills `error` and evaluates to false, so that a failure is one statement:
 * `return fail(error, ERROR_INPUT, id, format, ...)`. `id` and `format` are as for message_add. */
#define fail(error, code, ...) error_to_false(error_set(error, code, __VA_ARGS__))
/* ERROR_INPUT, as "FILE:LINE: cause". A `line` of 0 is omitted. */
#define fail_at(error, file, line, ...) \
    error_to_false(error_add_position(error_set(error, ERROR_INPUT, __VA_ARGS__), file, line))
/* Appends errno's text and derives the code from errno: see error_classify_errno. */
#define fail_errno(error, ...) error_to_false(error_set_errno(error, __VA_ARGS__))
/* For a struct message that is already built. */
#define fail_with(error, code, message) error_to_false(error_set_message(error, code, message))
/* Puts "CONTEXT: " before an error that is already set. The context is not translated. */
#define fail_within(error, ...) error_to_false(error_add_context(error, __VA_ARGS__))

/* These return `error` and preserve errno. */
struct error *error_set(struct error *error, enum error_code code, const char *id,
                        const char *format, ...) PRINTF_LIKE(4, 5);
struct error *error_set_errno(struct error *error, const char *id, const char *format, ...)
    PRINTF_LIKE(3, 4);
struct error *error_set_message(struct error *error, enum error_code code,
                                const struct message *message);
struct error *error_add_context(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
struct error *error_add_position(struct error *error, const char *file, long line);

/* ERROR_INPUT for a bad path, ERROR_RETRY for an exhausted resource, else ERROR_INTERNAL. */
enum error_code error_classify_errno(int error_number);
/* STATUS_BAD_INPUT or STATUS_JUDGE_ERROR. */
enum status error_get_exit_status(const struct error *error);

/* Appends strerror's text, in a translatable form for the common values. */
void message_add_errno(struct message *message, int error_number);
void message_add_error(struct message *message, const struct error *error);
/* Returns a new message, for the caller to release. */
struct message error_to_message(const struct error *error);

/* Inline, so that compilers and analysers see that a failure is false. */
static inline bool error_to_false(const struct error *error)
{
    (void)error;
    return false;
}

#endif
