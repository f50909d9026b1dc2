/* Shared state and helpers of the explain*.c files. Each message is a whole sentence, so that it
 * can be translated. A remark after the main sentence starts with "; ". */
#ifndef CHECKER_EXPLANATION_H
#define CHECKER_EXPLANATION_H

#include "checker/compare.h"

struct explanation {
    const struct check_request *request;
    const struct rules *rules;
    const struct puzzle_case *item;
    const struct jury_entry *jury;
    struct comparison *comparison;
    struct answer_reader *reader;
    struct check_result *result;
    struct message *message;
    struct temporary *temporaries; /* owns the results of the functions below */
};

void explanation_release(struct explanation *context);

/* These return arguments for a message, which live until explanation_release. */

struct message *explanation_create_message(struct explanation *context);

const char *explain_quote(struct explanation *context, const char *text, size_t length);
/* The word at the scanner and the rest of its line, quoted. */
const char *explain_found(struct explanation *context);
/* A template, or with `one_line` its line that starts at `first`, quoted. {case} is filled in, and
 * the other fields are shown as NUMBER and MOVES or BOARDS. */
const char *explain_tokens(struct explanation *context, const struct token *first, bool one_line);
const char *explain_template(struct explanation *context, enum answer_kind kind);
/* A board of the case's size as "1 2 3 / x 4 5 / 6 7 8". NULL if it is too large for a sentence. */
const char *explain_board(struct explanation *context, const int *tiles);
/* The four move words, as in "'Up', 'Down', 'Left', 'Right'". */
const char *explain_word_list(struct explanation *context);
/* "breadth-first search" or "depth-first search". */
struct message *explain_search_name(struct explanation *context);

#endif
