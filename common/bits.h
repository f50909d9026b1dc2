/* Bit operations that GCC and clang, which builds the fuzzers, have no common builtin for. */
#pragma once

#include <stdint.h>

/* `count` is from 1 to 63. */
static inline uint64_t rotate_left(uint64_t word, int count)
{
    return word << count | word >> (64 - count);
}
