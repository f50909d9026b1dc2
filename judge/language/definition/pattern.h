/* The patterns of a language file: POSIX extended regular expressions, with \b, \s and \w. */
#pragma once

#include "common/error.h"
#include "common/text/strings.h"
#include "common/text/text.h"

[[nodiscard]] bool pattern_check(const char *pattern, struct error *error);

/* These match one line at a time, and a long line in chunks, which bounds the matching time. A
 * nullptr pattern matches nothing. */
bool pattern_matches(const char *pattern, const struct text *text);
/* Appends each line that matches. */
void pattern_filter(const char *pattern, const struct text *text, struct text *lines);
bool pattern_has_unmatched_line(const char *pattern, const struct text *text);
/* The offset after the last match, or 0. */
size_t pattern_find_last_end(const char *pattern, const struct text *text);
/* Adds the last group of each match that is one identifier, until there are `max` names. */
void pattern_find_names(const char *pattern, const struct text *text, size_t max,
                        struct strings *names);
/* Adds the nine groups of the first match, if there is one. A group that is not set is empty. */
bool pattern_find_groups(const char *pattern, const struct text *text, struct strings *groups);
