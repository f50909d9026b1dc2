#include "common/error.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

#include "common/memory.h"

/* A message that does not fit, or that holds a NUL, keeps only the start of its English text. */
struct error *error_set_message(struct error *error, enum error_code code,
                                const struct message *message)
{
    const char *english = message_get_text(message), *parts = text_get_string(&message->parts);
    size_t length = strlen(english);
    bool fits = length < sizeof error->message && message->parts.length < sizeof error->parts &&
                strlen(parts) == message->parts.length;
    if (length >= sizeof error->message)
        length = utf8_trim_partial(english, sizeof error->message - 1);
    memcpy(error->message, english, length);
    error->message[length] = '\0';
    memcpy(error->parts, fits ? parts : "", fits ? message->parts.length + 1 : 1);
    error->code = code;
    return error;
}

/* Sets `error` from `message`, releases `message`, and sets errno to `error_number`. */
static struct error *error_take_message(struct error *error, enum error_code code,
                                        struct message *message, int error_number)
{
    error_set_message(error, code, message);
    message_release(message);
    errno = error_number;
    return error;
}

struct error *error_set(struct error *error, enum error_code code, const char *id,
                        const char *format, ...)
{
    int error_number = errno;
    struct message message = MESSAGE_EMPTY;
    va_list arguments;
    va_start(arguments, format);
    message_vadd(&message, id, format, arguments);
    va_end(arguments);
    return error_take_message(error, code, &message, error_number);
}

struct error *error_set_errno(struct error *error, const char *id, const char *format, ...)
{
    int error_number = errno;
    struct message message = MESSAGE_EMPTY;
    va_list arguments;
    va_start(arguments, format);
    message_vadd(&message, id, format, arguments);
    va_end(arguments);
    message_add_text(&message, ": ");
    message_add_errno(&message, error_number);
    return error_take_message(error, error_classify_errno(error_number), &message, error_number);
}

struct error *error_add_context(struct error *error, const char *format, ...)
{
    int error_number = errno;
    struct text context = TEXT_EMPTY;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&context, format, arguments);
    va_end(arguments);
    text_add(&context, ": ");
    struct message message = message_from_text(context.data);
    text_release(&context);
    message_add_error(&message, error);
    return error_take_message(error, error->code, &message, error_number);
}

struct error *error_add_position(struct error *error, const char *file, long line)
{
    if (line > 0)
        return error_add_context(error, "%s:%ld", file, line);
    return error_add_context(error, "%s", file);
}

enum error_code error_classify_errno(int error_number)
{
    static const int bad_path[] = {ENOENT, EACCES,       EPERM, EISDIR, ENOTDIR,
                                   EEXIST, ENAMETOOLONG, ELOOP, EROFS,  ENOTEMPTY};
    static const int exhausted[] = {EAGAIN, ENOMEM, ENOSPC, EMFILE, ENFILE};
    for (size_t i = 0; i < COUNT_OF(bad_path); i++)
        if (bad_path[i] == error_number)
            return ERROR_INPUT;
    for (size_t i = 0; i < COUNT_OF(exhausted); i++)
        if (exhausted[i] == error_number)
            return ERROR_RETRY;
    return ERROR_INTERNAL;
}

enum status error_get_exit_status(const struct error *error)
{
    bool bad_input = error->code == ERROR_INPUT || error->code == ERROR_STUDENT;
    return bad_input ? STATUS_BAD_INPUT : STATUS_JUDGE_ERROR;
}

/* The C library translates these only where a system locale is installed. */
void message_add_errno(struct message *message, int error_number)
{
    static const struct {
        int error_number;
        struct static_message text;
    } known[] = {
        {ENOENT, STATIC_MESSAGE("file.absent", "No such file or directory")},
        {EACCES, STATIC_MESSAGE("file.denied", "Permission denied")},
        {EISDIR, STATIC_MESSAGE("file.is-folder", "Is a directory")},
        {ENOTDIR, STATIC_MESSAGE("file.is-no-folder", "Not a directory")},
        {ENOSPC, STATIC_MESSAGE("file.disk-full", "No space left on device")},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].error_number == error_number) {
            message_add_static(message, known[i].text);
            return;
        }
    }
    message_add_text(message, strerror(error_number));
}

void message_add_error(struct message *message, const struct error *error)
{
    if (!error->parts[0]) {
        message_add_text(message, error->message);
        return;
    }
    text_add(&message->english, error->message);
    text_add(&message->parts, error->parts);
}

struct message error_to_message(const struct error *error)
{
    struct message message = MESSAGE_EMPTY;
    message_add_error(&message, error);
    return message;
}
