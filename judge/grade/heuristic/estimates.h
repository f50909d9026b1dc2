/* Reading a heuristic's output, which is one number for each board. */
#pragma once

#include "common/i18n/message.h"
#include "judge/problem/audit_boards.h"

/* The result of parsing an output. */
struct parsed_numbers {
    int32_t count;
    const char *token; /* the token after the numbers, or nullptr at the end */
    size_t token_length;
};

/* Parses up to `max` numbers, into `numbers` unless it is nullptr. If `truncated`, a final token
 * without trailing white space may be incomplete, and is ignored. */
struct parsed_numbers read_numbers(const struct text *output, bool truncated, int32_t max,
                                   double numbers[]);

/* Returns a new message with the board and its input line, for use with "%p". */
struct message describe_audit_board(struct audit_boards *boards, int32_t index, const char *blank);

/* Explains the token `read.rest`. Returns the index of the board that the message names. */
int32_t explain_unexpected_token(struct message *message, struct audit_boards *boards,
                                 const char *blank, const struct text *output,
                                 struct parsed_numbers read);
/* Explains an output with too few numbers. `skipped` is the index of a board that is known to lack
 * one, or NO_NODE. Returns the index of the board that the message names. */
int32_t explain_missing_numbers(struct message *message, struct audit_boards *boards,
                                const char *blank, int32_t count, int32_t skipped);
