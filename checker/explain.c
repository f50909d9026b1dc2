#include "checker/explain.h"

#include <string.h>

#include "checker/explain_format.h"
#include "checker/explain_moves.h"

static void explain_wrong_count(struct explanation *context)
{
    const struct answer_reader *reader = context->reader;
    struct message *reported = explanation_create_message(context);
    if (reader->count == HUGE_NUMBER)
        message_add(reported, "check.huge-count", "a billion moves or more");
    else
        message_add(reported, "check.moves", "%ld {move|moves}", reader->count);
    if (reader->has_path && context->comparison->answered)
        message_add(context->message, "check.count-not-length",
                    "the output says %p, but its path has %ld", NESTED(reported),
                    reader->replay.length);
    else if (context->jury->length == 0)
        message_add(context->message, "check.count-not-zero",
                    "the output says %p, but the board is already solved and needs 0",
                    NESTED(reported));
    else
        message_add(context->message, "check.wrong-count",
                    "the output says %p, but the fewest that solve the board is %ld",
                    NESTED(reported), context->jury->length);
}

static void explain_wrong_expanded(struct explanation *context)
{
    long reported = context->reader->expanded;
    struct message *search = explain_search_name(context);
    message_add(context->message, "check.wrong-expanded",
                "the output says that %ld {board was|boards were} expanded, but %p expands %ld",
                reported, NESTED(search), context->jury->expanded);
    if (reported == context->jury->expanded + 1)
        message_add(context->message, "check.goal-not-expanded",
                    "; the goal does not count as expanded");
    else
        message_add(context->message, "check.expanded-means",
                    "; count a board when its children are made, and test for the goal when a "
                    "board leaves the frontier");
}

static void explain_is_solvable(struct explanation *context)
{
    const char *answer = explain_template(context, KIND_UNSOLVABLE);
    if (board_equals(&context->item->start, &context->item->goal))
        message_add(context->message, "check.is-solvable-solved",
                    "the output says %s, but the board is already solved", answer);
    else if (context->jury->length == LENGTH_UNKNOWN)
        message_add(context->message, "check.is-solvable",
                    "the output says %s, but the board can be solved", answer);
    else
        message_add(context->message, "check.is-solvable-in",
                    "the output says %s, but the board can be solved in %ld {move|moves}", answer,
                    context->jury->length);
}

static void explain_is_unsolvable(struct explanation *context)
{
    const char *answer = explain_template(context, KIND_UNSOLVABLE);
    if (board_is_solvable(&context->item->start, &context->item->goal))
        message_add(context->message, "check.is-too-deep",
                    "the board needs more than %ld moves, so the answer is %s",
                    context->rules->unsolvable_above, answer);
    else
        message_add(context->message, "check.is-unsolvable",
                    "no moves lead from this board to the goal, so the answer is %s", answer);
}

/* Copies both paths into the result, for replays. */
static void explain_keep_paths(struct explanation *context)
{
    const struct answer_reader *reader = context->reader;
    struct check_result *result = context->result;
    result->jury_length = context->jury->length;
    if (reader->has_path && context->jury->solvable)
        result->jury_path = string_printf(
            "%.*s", (int)MAX_KEPT_MOVES,
            jury_answer_get_path(context->comparison->jury, context->comparison->index));
    if (!context->comparison->answered)
        return;
    result->length = reader->has_path ? reader->replay.length : reader->count;
    if (reader->has_path) {
        result->path =
            string_printf("%.*s", (int)MAX_KEPT_MOVES, text_get_string(&reader->replay.kept));
        board_init_copy(&result->board, &reader->replay.board);
    }
}

/* If an answer is a bare path, a wrong path for a solved board is read as the next case's answer.
 * The mistake may therefore be in the previous case. */
static void explain_previous_solved_case(struct explanation *context)
{
    size_t index = context->comparison->index;
    if (index > 0 && rules_answer_is_bare_path(context->rules) && !context->rules->solved &&
        context->rules->path != PATH_BOARDS &&
        board_equals(&context->item[-1].start, &context->item[-1].goal))
        message_add(context->message, "check.previous-case-solved",
                    " (case %ld is already solved, so its answer is an empty line)", (long)index);
}

static void explain_reason(struct explanation *context)
{
    switch (context->result->reason) {
    case REASON_NOT_SHORTEST:
    case REASON_TOO_LONG:
        explain_long_path(context);
        return;
    case REASON_NOT_FIRST_SHORTEST:
        explain_not_first(context);
        return;
    case REASON_NOT_SEARCH_PATH:
        explain_not_search_path(context);
        return;
    case REASON_WRONG_EXPANDED:
        explain_wrong_expanded(context);
        return;
    case REASON_CONFLICTING_ANSWERS:
        explain_conflicting_answers(context);
        return;
    case REASON_NO_OUTPUT:
        explain_no_output(context);
        return;
    case REASON_ILLEGAL_MOVE:
        explain_illegal_move(context);
        break;
    case REASON_NOT_AT_GOAL:
        explain_not_at_goal(context);
        break;
    case REASON_IS_SOLVABLE:
        explain_is_solvable(context);
        break;
    case REASON_IS_UNSOLVABLE:
        explain_is_unsolvable(context);
        break;
    case REASON_WRONG_COUNT:
        explain_wrong_count(context);
        break;
    default:
        explain_bad_format(context);
    }
    explain_previous_solved_case(context);
}

void explain_case(const struct check_request *request, struct comparison *comparison,
                  struct check_result *result)
{
    size_t index = comparison->index;
    struct explanation context;
    memset(&context, 0, sizeof context);
    context.request = request;
    context.rules = request->rules;
    context.item = &request->cases->items[index];
    context.jury = &comparison->jury->entries[index];
    context.comparison = comparison;
    context.reader = &comparison->reader;
    context.result = result;
    context.message = explanation_create_message(&context);
    explain_keep_paths(&context);
    explain_reason(&context);
    if (request->rules->cases == CASES_ONE)
        message_append(&result->message, context.message);
    else
        message_add(&result->message, "check.in-case", "case %ld: %p", (long)index + 1,
                    NESTED(context.message));
    explanation_release(&context);
}

void explain_extra_output(struct scanner *output, struct message *message)
{
    struct text quoted = TEXT_EMPTY;
    scanner_quote(output, &quoted);
    message_add(message, "check.extra-output", "the output goes on after the last answer, with %s",
                quoted.data);
    text_release(&quoted);
}
