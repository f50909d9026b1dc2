#include "judge/grade/heuristic/estimates.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/units.h"

constexpr int QUOTED_BYTES = 40;

static bool parse_estimate(const char *word, size_t length, double *number)
{
    char *end;
    if (strspn(word, "0123456789+-.eE") != length)
        return false;
    *number = strtod(word, &end);
    return end == word + length && isfinite(*number);
}

struct parsed_numbers read_numbers(const struct text *output, bool truncated, int32_t max,
                                   double numbers[])
{
    const char *cursor = text_get_string(output), *end = cursor + output->length;
    if (string_starts_with(cursor, "\xef\xbb\xbf"))
        cursor += 3;
    for (int32_t count = 0;; count++) {
        while (cursor < end && isspace((unsigned char)*cursor))
            cursor++;
        const char *word = cursor;
        while (cursor < end && !isspace((unsigned char)*cursor))
            cursor++;
        if (word == end || (cursor == end && truncated))
            return (struct parsed_numbers){count, nullptr, 0};
        double number;
        if (count == max || !parse_estimate(word, (size_t)(cursor - word), &number))
            return (struct parsed_numbers){count, word, (size_t)(cursor - word)};
        if (numbers)
            numbers[count] = number;
    }
}

struct message describe_audit_board(struct audit_boards *boards, int32_t index, const char *blank)
{
    CLEANUP(text_release) struct text tiles = {};
    board_add_line(&tiles, audit_get_board(boards, index), blank);
    struct message board = {};
    message_add(&board, "heuristic.board", "%s (line %s of the input)", text_get_string(&tiles),
                format_count(index + 1).text);
    return board;
}

/* Returns the index of the first line that has a second token, or NO_NODE. */
static int32_t find_line_with_two_words(const struct text *output, int32_t lines)
{
    const char *cursor = text_get_string(output);
    for (int32_t line = 0; line < lines && *cursor; line++) {
        cursor += strspn(cursor, " \t\r\n");
        cursor += strcspn(cursor, " \t\r\n");
        cursor += strspn(cursor, " \t\r");
        if (*cursor && *cursor != '\n')
            return line;
    }
    return NO_NODE;
}

int32_t explain_unexpected_token(struct message *message, struct audit_boards *boards,
                                 const char *blank, const struct text *output,
                                 struct parsed_numbers read)
{
    /* After a line with two numbers, `read.count` is no longer the board's index. */
    int32_t two_word_line = find_line_with_two_words(output, read.count);
    bool after_last = read.count == boards->count;
    int32_t index = two_word_line != NO_NODE ? two_word_line
                    : after_last             ? read.count - 1
                                             : read.count;
    CLEANUP(message_release) struct message board = describe_audit_board(boards, index, blank);
    CLEANUP(text_release) struct text word = {};
    text_add_quoted(&word, read.token, read.token_length, QUOTED_BYTES);
    if (two_word_line != NO_NODE)
        message_add(message, "heuristic.two-words",
                    "for the board %p the program printed more than a number", NESTED(&board));
    else if (after_last)
        message_add(message, "heuristic.extra-output",
                    "after a number for each board, the last being %p, the program went on with %s",
                    NESTED(&board), word.data);
    else
        message_add(message, "heuristic.not-a-number",
                    "for the board %p the program printed %s, which is not a number",
                    NESTED(&board), word.data);
    message_add(message, "heuristic.numbers-only",
                "; print a line with one number for each board, and nothing else");
    return index;
}

int32_t explain_missing_numbers(struct message *message, struct audit_boards *boards,
                                const char *blank, int32_t count, int32_t skipped)
{
    int32_t index = skipped == NO_NODE ? count : skipped;
    CLEANUP(message_release) struct message board = describe_audit_board(boards, index, blank);
    message_add(message, "heuristic.too-few",
                "the program printed %s {number|numbers} for %s boards, and none for %p",
                format_count(count).text, format_count(boards->count).text, NESTED(&board));
    if (skipped == NO_NODE)
        message_add(message, "heuristic.read-all",
                    "; it must read until the input ends, and end each number with a line break");
    return index;
}
