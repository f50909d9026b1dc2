/* Compares the contestant's answers with the jury's, one case at a time. The verdict takes one
 * pass over the output, and so does each hint that is tried. */
#ifndef CHECKER_COMPARE_H
#define CHECKER_COMPARE_H

#include "checker/reader.h"
#include "checker/request.h"
#include "checker/result.h"

struct comparison {
    const struct rules *rules;
    const struct jury_answer *jury;
    struct answer_reader reader;
    long count_offset; /* for hints: added to each count that is read */

    /* The state of the last case compared. */
    size_t index;
    enum mismatch mismatch;
    bool answered;         /* it matched the solvable template, so `reader` holds any path */
    bool beats_jury;       /* the answer proves the jury's wrong */
    long first_difference; /* the first move that differs from a required path, from 1; or 0 */
};

void comparison_init(struct comparison *comparison, const struct rules *rules,
                     const struct case_list *cases, const struct jury_answer *jury,
                     struct scanner *output);
void comparison_release(struct comparison *comparison);

/* Reads the answer to case `index`. It is correct if this is REASON_NONE and `beats_jury` is
 * false. */
enum reason comparison_check_case(struct comparison *comparison, size_t index);

#endif
