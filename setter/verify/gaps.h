/* A gap is a kind of test that the rules allow and the test set lacks. Each comes with a group that
 * would close it, from which both the advice and the tests of --write-missing are made. */
#pragma once

#include "gen/plan.h"
#include "setter/verify/verification.h"

enum gap_kind { GAP_UNSOLVABLE, GAP_DEPTH, GAP_BLANK_CELLS, GAP_SIZE, GAP_CASES };

/* Depth has three gaps (the least, the greatest, and the solved board), and size has five. */
constexpr int MAX_GAPS = 12;

struct gap {
    enum gap_kind kind;
    struct group group; /* it has one size, and owns no memory */
};

/* Only the gaps that the generator can close. */
struct gaps {
    struct gap items[MAX_GAPS];
    size_t count;
};

bool has_one_size(const struct rules *rules);
/* Widens `range` to include `value`. */
void extend_range(struct range *range, long value);

/* The depth that some test should reach: the greatest that the rules allow. It is -1 if that is
 * not known, or if depth makes no difference to a program. */
long get_required_depth(const struct rules *rules);

/* Adds a warning for each gap in `result->coverage`. */
void gaps_find(struct gaps *gaps, struct verification *result, const struct rules *rules);
