/* Messages and colour for a terminal. Control characters in the text are escaped. */
#pragma once

#include <stdio.h>

#include "common/error.h"
#include "common/i18n/translate.h"

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD, STYLE_WARNING };

/* True on a terminal that can move its cursor. */
bool terminal_is_live(FILE *stream);
/* The style is used only on a terminal, and not with NO_COLOR. Line breaks and tabs are kept. */
void terminal_printf(FILE *stream, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same in the reader's language. The id and the format are as for message_add. */
void terminal_print(FILE *stream, enum style style, const char *id, const char *format, ...)
    PRINTF_LIKE(4, 5);
void terminal_print_message(FILE *stream, enum style style, const struct message *message);
/* One line on standard error: "tilejudge: warning: ...". */
void terminal_warn(const struct message *message);
/* Prints "tilejudge: message" on standard error and returns the error's exit status. */
enum status report_error(const struct error *error);
