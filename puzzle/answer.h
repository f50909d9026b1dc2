/* Writes answers by a problem's templates, in every path format. */
#pragma once

#include "puzzle/rules.h"

constexpr int ANSWER_UNSOLVABLE = -1;

struct answer {
    long case_number; /* from 1 */
    const struct board *start;
    const struct board *goal;
    long length;      /* ANSWER_UNSOLVABLE only if the rules have a template for that */
    const char *path; /* `length` of MOVE_LETTERS; may be nullptr if the rules ask for no path */
    long expanded;    /* used only if the rules require a search */
};

/* Appends the answer, its line break and any blank line before it. A length above
 * rules->unsolvable_above is written as unsolvable. Without a required search, {expanded} is the
 * length, which is what a perfect heuristic would expand. */
void answer_write(const struct rules *rules, const struct answer *answer, struct text *output);
