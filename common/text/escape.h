/* Escapes users' text for the formats of reports and exports. */
#pragma once

#include "common/text/json.h"
#include "common/text/text.h"

/* For HTML and XML, in an element or a quoted attribute. False if a parser would not get the same
 * bytes back, because they are not UTF-8 or have a character that XML cannot hold. */
bool text_add_xml(struct text *xml, const char *bytes, size_t count);
/* The same for people to read: control characters are escaped, as in \x1b. */
void text_add_markup(struct text *text, const char *string, bool keep_lines);
/* A line of YAML: the key as it is, and the value in double quotes. */
void text_add_yaml_line(struct text *yaml, const char *key, const char *value);
/* A fenced block of Markdown, whose lines cannot close it. */
void text_add_fenced(struct text *markdown, const char *label, const struct text *lines);
/* A quoted CSV cell on one line, in which a spreadsheet finds no formula. */
void text_add_cell(struct text *text, const char *string);

/* On one line and with no '<', so that it is safe in a script element too. Releases the value. */
void text_add_json(struct text *text, json_t *value);
/* The same for the members of an object, without its braces. */
void text_add_json_members(struct text *text, json_t *object);
