#include "checker/checker.h"

#include <string.h>

#include "checker/explain.h"
#include "checker/hints.h"

struct check_context {
    const struct check_request *request;
    struct jury_answer jury;
    struct scanner output;
    struct comparison comparison;
    struct check_result *result;
};

/* Whether a shortest path exists that comes before `path` in alphabetical order. */
static bool audit_finds_smaller_path(const struct check_request *request,
                                     const struct puzzle_case *item, const char *path, long length)
{
    enum move order[MOVE_COUNT], taken;
    rules_get_move_order(request->rules, order);
    struct board board;
    board_init_copy(&board, &item->start);
    bool found = false;
    for (long step = 0; !found && move_from_letter(MOVE_LETTERS, path[step], &taken); step++) {
        for (int i = 0; !found && order[i] != taken; i++) {
            if (!board_move(&board, order[i]))
                continue;
            found = request->distance(request->distance_context, &board, &item->goal) ==
                    length - step - 1;
            board_move(&board, move_get_opposite(order[i]));
        }
        board_move(&board, taken);
    }
    board_release(&board);
    return found;
}

/* Checks the jury's length for case `index` against request->distance, if that is known. */
NODISCARD static bool audit_entry(const struct check_context *context, size_t index,
                                  struct error *error)
{
    const struct check_request *request = context->request;
    const struct rules *rules = request->rules;
    const struct puzzle_case *item = &request->cases->items[index];
    const struct jury_entry *entry = &context->jury.entries[index];
    bool has_path = context->comparison.reader.has_path;
    bool is_shortest =
        entry->length != LENGTH_UNKNOWN && (!has_path || rules->accept != ACCEPT_ANY);
    bool is_bounded = rules->unsolvable_above != NO_LIMIT;
    if (!request->distance || (!is_shortest && !is_bounded && rules->max_depth == NO_LIMIT) ||
        !board_is_solvable(&item->start, &item->goal))
        return true;
    long distance = request->distance(request->distance_context, &item->start, &item->goal);
    if (distance == LENGTH_UNKNOWN)
        return true;

    if (rules->max_depth != NO_LIMIT && distance > rules->max_depth)
        return fail(error, ERROR_INTERNAL, "jury.too-deep",
                    "the test's board needs %ld moves, but at most %ld are promised", distance,
                    rules->max_depth);
    if ((is_shortest && entry->length != distance) ||
        (is_bounded && entry->solvable != (distance <= rules->unsolvable_above)))
        return fail(error, ERROR_INTERNAL, "jury.wrong-length",
                    "the jury's answer is wrong: the board needs %ld {move|moves}", distance);
    if (rules->accept == ACCEPT_FIRST_SHORTEST &&
        audit_finds_smaller_path(request, item, jury_answer_get_path(&context->jury, index),
                                 distance))
        return fail(error, ERROR_INTERNAL, "jury.not-first-shortest",
                    "the jury's path is not the first shortest one");
    return true;
}

NODISCARD static bool check_fail_jury_beaten(const struct comparison *comparison,
                                             struct error *error)
{
    long length = comparison->reader.replay.length;
    if (comparison->first_difference)
        return fail(error, ERROR_INTERNAL, "jury.smaller-path",
                    "the jury's answer is wrong: the output has a path of the same length that "
                    "comes before it in alphabetical order");
    return fail(error, ERROR_INTERNAL, "jury.shorter-path",
                "the jury's answer is wrong: the output solves the board in %ld {move|moves}",
                length);
}

NODISCARD static bool check_case(struct check_context *context, size_t index, enum reason *reason,
                                 struct error *error)
{
    const struct check_request *request = context->request;
    struct comparison *comparison = &context->comparison;
    struct check_result *result = context->result;
    *reason = comparison_check_case(comparison, index);
    if (comparison->beats_jury)
        return check_fail_jury_beaten(comparison, error);
    if (*reason != REASON_NONE && !request->audit_jury && !audit_entry(context, index, error))
        return false;

    if (*reason != REASON_NONE && result->reason == REASON_NONE) {
        result->reason = *reason;
        result->case_number = (long)index + 1;
        explain_case(request, comparison, result);
    }
    return true;
}

NODISCARD static bool check_fail_in_case(struct check_context *context, size_t index,
                                         struct error *error)
{
    context->result->case_number = (long)index + 1;
    if (context->request->rules->cases == CASES_ONE)
        return false;
    return fail_within(error, "case %lu", (unsigned long)index + 1);
}

/* Continues after a near miss, since partial credit requires every other answer to be valid. */
NODISCARD static bool check_all_cases(struct check_context *context, struct error *error)
{
    struct check_result *result = context->result;
    size_t count = context->jury.count;
    for (size_t i = 0; context->request->audit_jury && i < count; i++)
        if (!audit_entry(context, i, error))
            return check_fail_in_case(context, i, error);

    bool reaches_goals = true;
    for (size_t i = 0; reaches_goals && i < count; i++) {
        enum reason reason;
        if (!check_case(context, i, &reason, error))
            return check_fail_in_case(context, i, error);
        reaches_goals = reason == REASON_NONE || reason_is_near_miss(reason);
    }
    bool is_complete = reaches_goals && scanner_peek(&context->output, 0) == EOF;
    if (!is_complete && result->reason == REASON_NONE) {
        result->reason = REASON_EXTRA_OUTPUT;
        explain_extra_output(&context->output, &result->message);
    }
    result->near_miss = is_complete && result->reason != REASON_NONE;
    return true;
}

static void check_set_verdict(struct check_context *context)
{
    struct check_result *result = context->result;
    struct message *message = &result->message;
    result->verdict = result->reason == REASON_NONE ? CHECK_AC : CHECK_WA;
    if (result->reason == REASON_NONE && context->jury.count == 1) {
        message_add(message, "check.right", "the answer is right");
    } else if (result->reason == REASON_NONE) {
        message_add(message, "check.all-right", "all %ld answers are right",
                    (long)context->jury.count);
    } else {
        const struct check_request *request = context->request;
        result->mistakes = mistakes_find(request, &context->jury, &context->output, result->reason);
        if (!request->defer_hint)
            result->hint = hint_add(message, request->rules, result->mistakes.likely);
    }
}

void check_output(const struct check_request *request, struct check_result *result)
{
    struct check_context context;
    memset(&context, 0, sizeof context);
    context.request = request;
    context.result = result;
    check_result_init(result);
    scanner_init(&context.output, request->output);

    struct error error;
    bool ok =
        jury_answer_read(&context.jury, request->rules, request->cases, request->answer, &error);
    if (ok) {
        comparison_init(&context.comparison, request->rules, request->cases, &context.jury,
                        &context.output);
        ok = check_all_cases(&context, &error);
        comparison_release(&context.comparison);
    } else if (context.jury.count < request->cases->count) {
        result->case_number = (long)context.jury.count + 1;
    }
    if (context.output.failed)
        ok = fail(&error, ERROR_INTERNAL, "check.unreadable-output", "cannot read the output");

    if (ok) {
        check_set_verdict(&context);
    } else {
        long case_number = result->case_number;
        check_result_release(result);
        check_result_init_failed(result, &error);
        result->case_number = case_number;
    }
    scanner_release(&context.output);
    jury_answer_release(&context.jury);
}
