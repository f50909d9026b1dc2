/* On x86-64 the inner loops are compiled twice and selected by an ifunc, because the baseline lacks
 * POPCNT. The resolver runs before ThreadSanitizer has started, and would crash under it. */
#pragma once

#include <features.h> /* defines __GLIBC__ */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__)
#define CPU_CLONES [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define CPU_CLONES
#endif

/* For the functions that a CPU_CLONES function calls, so that each clone has its own copy. */
#define INLINE [[gnu::always_inline]] static inline
