/* Random cases of all kinds that a problem allows: shallow and deep, unsolvable, and more small
 * boards than large. Each depends on the seed and its number alone. */
#pragma once

#include "setter/stress/batch_runner.h"

struct random_cases {
    const struct rules *rules;
    const char *seed;
    struct range rows; /* the caller may narrow both ranges, if an allowed size remains */
    struct range columns;
    struct gen_context *contexts; /* one for each thread; they share the harness's solver */
    int thread_count;
};

void random_cases_init(struct random_cases *random_cases, const struct harness *harness,
                       const char *seed);
void random_cases_release(struct random_cases *random_cases);

struct case_source random_cases_to_source(struct random_cases *random_cases, uint64_t count);
