/* Shrinks an input on which a program fails: fewer cases, then smaller boards, then fewer moves. */
#pragma once

#include "setter/stress/harness.h"

struct shrink_result {
    long depth;      /* LENGTH_UNKNOWN if it is unknown, or if the input has several cases */
    bool is_minimal; /* every shallower board of that size and goal has passed */
};

/* Replaces `failure` by smaller failures, of any verdict, until none is found or `deadline`. */
[[nodiscard]] bool shrink_failure(struct harness *harness, struct stress_run *failure,
                                  double deadline, struct shrink_result *result,
                                  struct error *error);
