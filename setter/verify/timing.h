/* Whether the time limit separates the sample submissions, by the rule of the ICPC package format:
 * it is at least twice the time of any accepted one, and each one meant to be too slow takes at
 * least one and a half times the limit on some test. This module only calculates. */
#pragma once

#include "setter/verify/verification.h"

/* How long a sample submission must be allowed to run, so that its time shows whether it keeps its
 * margin. For one that should be too slow, time the accepted ones first. */
int64_t timing_get_run_limit(const struct verification *result, const struct sample_result *sample);

/* Warns of each thin margin, and proposes a limit, or else more boards, that would remove them. */
void timing_assess(struct verification *result, const struct rules *rules);
