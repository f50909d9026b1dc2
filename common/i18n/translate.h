/* Shows messages in the reader's language. A text that has no translation stays in English. */
#pragma once

#include "common/i18n/catalogue.h"
#include "common/i18n/message.h"

/* Sets the process's language. Call it before starting threads; until then it is English. */
void translate_set_default(const struct catalogue *catalogue);
/* Overrides the process's language for this thread, or stops doing so with nullptr. Returns the
 * previous override, for the caller to restore. */
const struct catalogue *translate_set_override(const struct catalogue *catalogue);
const struct catalogue *translate_get_catalogue(void);

/* A fixed text, such as a heading. Both arguments must be string literals. */
const char *translate(const char *id, const char *english);
const char *translate_static(struct static_message static_message);

void text_add_message(struct text *text, const struct message *message);
/* The same as a new string, for the caller to free. */
char *message_translate(const struct message *message);
/* As message_translate, escaped by text_add_printable. */
char *message_translate_printable(const struct message *message, bool keep_lines);

/* Appends a translated message. The id and the format are as for message_add. */
void text_print(struct text *text, const char *id, const char *format, ...) PRINTF_LIKE(3, 4);
void text_vprint(struct text *text, const char *id, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);
