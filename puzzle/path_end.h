/* Decides where a path in a list format ends. Line breaks may separate its items, so it normally
 * ends at the first text that is not a move. That is ambiguous if the following text could be a
 * move, such as the next case's count after a list of tiles. */
#ifndef PUZZLE_PATH_END_H
#define PUZZLE_PATH_END_H

#include "puzzle/rules.h"

enum path_end {
    PATH_ENDS_AT_OTHER_TEXT,
    PATH_ENDS_AFTER_COUNT, /* after as many moves as the {count} before it says */
    PATH_ENDS_WITH_LINE,
    PATH_END_AMBIGUOUS /* refused at load time, unless the path is written in letters */
};

/* Requires rules with {path} and without `ignore_other_text`. */
enum path_end rules_get_path_end(const struct rules *rules);

/* Whether the start of `text` could be read as part of a path. */
bool text_could_be_move(const struct rules *rules, const char *text);
/* The same for the text that a template generates from `token` on. */
bool token_could_be_move(const struct rules *rules, const struct token *token);

#endif
