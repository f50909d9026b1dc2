#include "common/os/terminal.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"

bool terminal_is_live(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && string_equals(kind, "dumb"));
}

static bool has_colour(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR");
    return !(no_color && *no_color) && terminal_is_live(stream);
}

void terminal_printf(FILE *stream, enum style style, const char *format, ...)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "1", [STYLE_DIM] = "2",      [STYLE_GOOD] = "32",
        [STYLE_BAD] = "31", [STYLE_WARNING] = "33",
    };
    CLEANUP(text_release) struct text raw = {}, safe = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_add_printable(&safe, raw.data, raw.length, true);
    if (style != STYLE_PLAIN && has_colour(stream))
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], text_get_string(&safe));
    else
        fputs(text_get_string(&safe), stream);
}

void terminal_print(FILE *stream, enum style style, const char *id, const char *format, ...)
{
    CLEANUP(text_release) struct text text = {};
    va_list arguments;
    va_start(arguments, format);
    text_vprint(&text, id, format, arguments);
    va_end(arguments);
    terminal_printf(stream, style, "%s", text_get_string(&text));
}

void terminal_print_message(FILE *stream, enum style style, const struct message *message)
{
    CLEANUP(pointer_free) char *text = message_translate(message);
    terminal_printf(stream, style, "%s", text);
}

static void print_notice(const char *kind, enum style style, const struct message *message,
                         bool keep_lines)
{
    CLEANUP(pointer_free) char *text = message_translate_printable(message, keep_lines);
    flockfile(stderr);
    if (terminal_is_live(stderr))
        fputs("\r\033[K", stderr); /* a progress bar may be on this line */
    terminal_printf(stderr, style, "tilejudge: %s", kind);
    fprintf(stderr, "%s\n", text);
    funlockfile(stderr);
}

void terminal_warn(const struct message *message)
{
    /* A line break in the name of a student's file must not look like the next warning. */
    print_notice(translate("terminal.warning", "warning: "), STYLE_WARNING, message, false);
}

enum status report_error(const struct error *error)
{
    CLEANUP(message_release) struct message message = error_to_message(error);
    print_notice("", STYLE_BAD, &message, true);
    return error_get_exit_status(error);
}
