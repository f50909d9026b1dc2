/* Finds the known mistakes that explain a wrong output, by checking it again under rules that make
 * each mistake correct. */
#ifndef CHECKER_HINTS_H
#define CHECKER_HINTS_H

#include "checker/request.h"
#include "checker/result.h"
#include "checker/scanner.h"

/* Each is a bit of a set, as in struct mistakes. Where several fit, the first gives the hint. */
enum mistake {
    MISTAKE_LETTER_CASE,
    MISTAKE_TILE_MOVES,
    MISTAKE_REVERSED,
    MISTAKE_GOAL_TO_START,
    MISTAKE_AXES_SWAPPED,
    MISTAKE_COUNT_FOR_PATH,
    MISTAKE_COUNT_TOO_HIGH,
    MISTAKE_COUNT_TOO_LOW,
    MISTAKE_GOAL_ORDERED,
    MISTAKE_GOAL_BLANK_FIRST,
    MISTAKE_GOAL_SNAIL,
    MISTAKE_EXTRA_TEXT
};

/* Stops at the first likely mistake unless request->defer_hint is set. */
struct mistakes mistakes_find(const struct check_request *request, const struct jury_answer *jury,
                              struct scanner *output, enum reason reason);

/* Appends the advice for the first mistake in a set to the checker's message, and returns its hint.
 * The empty set gives HINT_NONE. */
enum hint hint_add(struct message *message, const struct rules *rules, unsigned mistakes);

#endif
