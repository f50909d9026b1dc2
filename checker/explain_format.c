#include "checker/explain_format.h"

static void explain_bare_path(struct explanation *context, struct message *expected)
{
    const struct rules *rules = context->rules;
    if (rules->path == PATH_LETTERS)
        message_add(expected, "check.expected-letters", "a path of the letters %s",
                    explain_quote(context, rules->letters, MOVE_COUNT));
    else if (rules->path == PATH_WORDS)
        message_add(expected, "check.expected-words", "a path of the words %s",
                    explain_word_list(context));
    else if (rules->path == PATH_TILES)
        message_add(expected, "check.expected-tiles", "the numbers of the tiles that move");
    else
        message_add(expected, "check.expected-boards", "every board from the start to the goal");
}

/* Returns a noun phrase that describes the expected answer. */
static struct message *explain_expected(struct explanation *context)
{
    struct message *solvable = explanation_create_message(context);
    const struct token *token = context->rules->solvable->tokens;
    bool is_bare = token[1].kind == TOKEN_END;
    if (reader_get_expected_kind(context->reader, context->comparison->index, true) == KIND_SOLVED)
        message_add_text(solvable, explain_template(context, KIND_SOLVED));
    else if (is_bare && token->kind == TOKEN_PATH)
        explain_bare_path(context, solvable);
    else if (is_bare && token->kind == TOKEN_COUNT)
        message_add(solvable, "check.expected-count", "the number of moves");
    else
        message_add_text(solvable, explain_template(context, KIND_SOLVABLE));
    if (!context->rules->unsolvable)
        return solvable;
    struct message *either = explanation_create_message(context);
    message_add(either, "check.expected-either", "%p or %s", NESTED(solvable),
                explain_template(context, KIND_UNSOLVABLE));
    return either;
}

/* Appends a remark on the text at which the path stopped. */
static void explain_unexpected_move(struct explanation *context)
{
    struct scanner *scanner = context->reader->scanner;
    if (context->rules->path == PATH_LETTERS) {
        const char *text = scanner_peek_text(scanner, 0);
        uint32_t character;
        size_t length = utf8_decode(text, scanner->window.length - scanner->cursor, &character);
        if (context->reader->replay.length > 0)
            message_add(context->message, "check.not-a-move", ", where %s is not a move",
                        explain_quote(context, text, length));
    } else if (context->rules->path == PATH_WORDS &&
               context->rules->solvable->tokens[1].kind != TOKEN_END) {
        message_add(context->message, "check.words-are", "; a move is one of the words %s",
                    explain_word_list(context));
    } else if (context->rules->path == PATH_TILES) {
        message_add(context->message, "check.tiles-are",
                    "; a move is a tile's number, from 1 to %d",
                    board_count_cells(&context->item->start) - 1);
    }
}

static void explain_unexpected_text(struct explanation *context)
{
    struct scanner *scanner = context->reader->scanner;
    enum mismatch mismatch = context->comparison->mismatch;
    struct message *expected = explain_expected(context);
    message_add(context->message, "check.bad-format", "expected %p, but found %s", NESTED(expected),
                explain_found(context));

    int byte = scanner_peek(scanner, 0);
    bool path_is_empty = context->reader->has_path && context->rules->path != PATH_BOARDS &&
                         !context->rules->solved &&
                         board_equals(&context->item->start, &context->item->goal);
    if (byte == 0xff && scanner_peek(scanner, 1) == 0xfe)
        message_add(context->message, "check.utf-16",
                    "; this looks like UTF-16, so save the output as UTF-8");
    else if (path_is_empty)
        message_add(context->message, "check.empty-path",
                    "; the board is already solved, so its path is empty");
    else if (mismatch == MISMATCH_PATH && context->jury->solvable && byte != EOF)
        explain_unexpected_move(context);
    else if (mismatch == MISMATCH_NUMBER && (byte == '+' || byte == '0' || byte == '.'))
        message_add(context->message, "check.whole-number",
                    "; write a whole number, with no sign and no leading zero");
}

static void explain_missing_line(struct explanation *context)
{
    const struct answer_reader *reader = context->reader;
    if (!reader->missing_line)
        message_add(context->message, "check.no-answer", "the output holds no answer; expected %p",
                    NESTED(explain_expected(context)));
    else if (reader->malformed_line.length > 0)
        message_add(
            context->message, "check.bad-line", "expected %s with a whole number, but found %s",
            explain_tokens(context, reader->missing_line, true), reader->malformed_line.data);
    else
        message_add(context->message, "check.no-line", "the output has no line %s",
                    explain_tokens(context, reader->missing_line, true));
}

static void explain_incomplete_board(struct explanation *context)
{
    const struct board *start = &context->item->start;
    long number = context->reader->decoder.boards_read + 1;
    if (scanner_peek(context->reader->scanner, 0) == EOF)
        message_add(context->message, "check.board-cut-short",
                    "the output ends within board %ld of the path", number);
    else
        message_add(context->message, "check.bad-board",
                    "board %ld of the path is not a whole %dx%d board: it breaks off at %s", number,
                    start->rows, start->columns, explain_found(context));
    if (context->rules->size != SIZE_LINE_NONE)
        message_add(context->message, "check.board-size-line",
                    "; print each board as in the input, with its size first");
}

static void explain_first_board(struct explanation *context)
{
    const char *first = explain_board(context, context->reader->decoder.tiles);
    if (first)
        message_add(context->message, "check.first-board-shown",
                    "the path must start with the given board, %s, but its first board is %s",
                    explain_board(context, context->item->start.tiles), first);
    else
        message_add(context->message, "check.first-board",
                    "the path must start with the given board, but its first board is another");
}

void explain_bad_format(struct explanation *context)
{
    switch (context->comparison->mismatch) {
    case MISMATCH_NONE: /* a readable answer, by the wrong template */
        message_add(context->message, "check.is-solved",
                    "the board is already solved, so the answer is %s",
                    explain_template(context, KIND_SOLVED));
        break;
    case MISMATCH_NO_LINE:
        explain_missing_line(context);
        break;
    case MISMATCH_BOARD:
        explain_incomplete_board(context);
        break;
    case MISMATCH_FIRST_BOARD:
        explain_first_board(context);
        break;
    default:
        explain_unexpected_text(context);
    }
}

void explain_no_output(struct explanation *context)
{
    struct message *expected = explain_expected(context);
    if (context->reader->scanner->window.length == 0)
        message_add(context->message, "check.empty-output", "the output is empty; expected %p",
                    NESTED(expected));
    else if (context->comparison->index == 1)
        message_add(context->message, "check.one-answer-only",
                    "the output ends too early; expected %p for each of the %ld cases",
                    NESTED(expected), (long)context->request->cases->count);
    else
        message_add(context->message, "check.short-output",
                    "the output ends too early; expected %p", NESTED(expected));
}

void explain_conflicting_answers(struct explanation *context)
{
    const struct answer_reader *reader = context->reader;
    switch (context->comparison->mismatch) {
    case MISMATCH_TWO_KINDS:
        message_add(context->message, "check.two-answers",
                    "the output gives two answers, both %s and %s; print only one",
                    explain_template(context, reader->kind),
                    explain_template(context, reader->other_kind));
        break;
    case MISMATCH_TWO_COUNTS:
        message_add(context->message, "check.two-counts",
                    "the output gives the number of moves both as %ld and as %ld", reader->count,
                    reader->other_number);
        break;
    case MISMATCH_TWO_EXPANDED:
        message_add(context->message, "check.two-expanded",
                    "the output gives the number of boards expanded both as %ld and as %ld",
                    reader->expanded, reader->other_number);
        break;
    case MISMATCH_TWO_PATHS:
        message_add(context->message, "check.two-paths",
                    "the output gives two different paths; print only one");
        break;
    default:
        message_add(context->message, "check.case-order",
                    "the output has an answer to case %ld here; answer each case once, in order",
                    reader->other_number);
    }
}
