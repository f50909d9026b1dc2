/* The input of check_output. */
#ifndef CHECKER_REQUEST_H
#define CHECKER_REQUEST_H

#include "checker/jury_answer.h"

/* The fewest moves from a solvable board to its goal, or LENGTH_UNKNOWN when that is not cheap. */
typedef long distance_function(void *context, const struct board *board, const struct board *goal);

struct check_request {
    const struct rules *rules;
    const struct case_list *cases;
    struct byte_source answer; /* the jury's */
    struct byte_source output;
    distance_function *distance; /* may be NULL */
    void *distance_context;
    bool audit_jury; /* check every jury answer against `distance`, not only disputed ones */
    bool defer_hint; /* give no hint, but find every mistake that fits: see hints.h */
};

#endif
