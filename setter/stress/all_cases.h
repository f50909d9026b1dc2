/* Enumerates every case that a problem allows, if there are few enough to run them all. */
#pragma once

#include "setter/stress/batch_runner.h"

/* All zero is the empty set. */
struct all_cases {
    struct goal_cases *goals; /* one for each goal */
    size_t goal_count;
    size_t goal_capacity;
    uint64_t count;
    uint64_t stride; /* coprime to `count` */
};

/* Returns false and leaves the set empty if the problem has too many cases. Consecutive numbers
 * give very different boards, so a search that times out has still sampled every kind. `gen` must
 * outlive the set. */
bool all_cases_init(struct all_cases *all, struct gen_context *gen);
void all_cases_release(struct all_cases *all);

struct case_source all_cases_to_source(struct all_cases *all);
