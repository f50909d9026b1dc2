#include "checker/result.h"

#include <stdlib.h>
#include <string.h>

#include "checker/jury_answer.h"

const char *check_verdict_to_string(enum check_verdict verdict)
{
    static const char *const names[] = {"JE", "AC", "WA"};
    return names[verdict];
}

const char *reason_to_string(enum reason reason)
{
    static const char *const names[] = {
        NULL,        "illegal-move", "not-at-goal",         "not-shortest",    "not-first-shortest",
        "too-long",  "is-solvable",  "is-unsolvable",       "wrong-count",     "bad-format",
        "no-output", "extra-output", "conflicting-answers", "not-search-path", "wrong-expanded"};
    return names[reason];
}

const char *hint_to_string(enum hint hint)
{
    static const char *const names[] = {
        NULL,          "tile-moves", "reversed",   "goal-to-start",  "axes-swapped",
        "letter-case", "other-goal", "off-by-one", "count-for-path", "extra-text"};
    return names[hint];
}

bool reason_is_near_miss(enum reason reason)
{
    return reason == REASON_NOT_SHORTEST || reason == REASON_NOT_FIRST_SHORTEST ||
           reason == REASON_NOT_SEARCH_PATH || reason == REASON_WRONG_EXPANDED;
}

void check_result_init(struct check_result *result)
{
    memset(result, 0, sizeof *result);
    result->length = result->jury_length = LENGTH_UNKNOWN;
}

void check_result_init_failed(struct check_result *result, const struct error *error)
{
    check_result_init(result);
    result->verdict = CHECK_JE;
    struct text message = TEXT_EMPTY;
    text_add_ascii(&message, error->message, strlen(error->message));
    result->message = message_from_text(text_get_string(&message));
    text_release(&message);
}

void check_result_release(struct check_result *result)
{
    message_release(&result->message);
    free(result->path);
    free(result->jury_path);
    board_release(&result->board);
    check_result_init(result);
}
