/* The one source of random numbers: xoshiro256**, started from a digest of the seed. Stored
 * problems depend on every value that it gives, so nothing here may change. */
#pragma once

#include <stdint.h>

#include "common/hash.h"

struct random {
    uint64_t state[4];
};

/* The digest's bytes are the four words of the state, least significant byte first. */
void random_init(struct random *random, const struct digest *seed);
/* From the digest of one string. */
void random_init_text(struct random *random, const char *seed);

uint64_t random_draw(struct random *random);
/* Uniform from 0 to `bound` - 1; `bound` is at least 1. */
uint64_t random_draw_below(struct random *random, uint64_t bound);
