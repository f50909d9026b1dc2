#include "common/listener.h"

#include "common/cleanup.h"

static thread_local const struct listener *current;

const struct listener *listener_set(const struct listener *listener)
{
    const struct listener *previous = current;
    current = listener;
    return previous;
}

const struct listener *listener_get(void)
{
    return current;
}

void report_warning_message(const char *code, const struct message *message)
{
    if (current && current->warning)
        current->warning(current->context, code, message);
}

void report_warning(const char *code, const char *id, const char *format, ...)
{
    CLEANUP(message_release) struct message message = {};
    va_list arguments;
    va_start(arguments, format);
    message_vadd(&message, id, format, arguments);
    va_end(arguments);
    report_warning_message(code, &message);
}
