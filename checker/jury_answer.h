/* The jury's answer to one input: parsed, replayed, and checked against the rules. */
#ifndef CHECKER_JURY_ANSWER_H
#define CHECKER_JURY_ANSWER_H

#include "checker/byte_source.h"
#include "puzzle/cases.h"

enum { LENGTH_UNKNOWN = -1 };

/* The answer to one case. */
struct jury_entry {
    bool solvable;      /* false where the answer follows the unsolvable template */
    long length;        /* LENGTH_UNKNOWN unless the answer holds a count or a path */
    long expanded;      /* negative unless the answer holds it */
    size_t path_offset; /* in `paths` */
};

/* All zero is the empty answer. */
struct jury_answer {
    struct jury_entry *entries; /* one for each case */
    size_t count;               /* after a failure, the index of the bad case */
    struct text paths;
};

/* Fails with a judge error on any fault that can be found without a search. The caller releases
 * `jury` either way. */
NODISCARD bool jury_answer_read(struct jury_answer *jury, const struct rules *rules,
                                const struct case_list *cases, struct byte_source answer,
                                struct error *error);
void jury_answer_release(struct jury_answer *jury);

/* A string of MOVE_LETTERS; empty where the answer holds no path. */
const char *jury_answer_get_path(const struct jury_answer *jury, size_t index);

#endif
