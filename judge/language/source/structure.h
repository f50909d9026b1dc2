/* Recognising a program whose names, comments or spacing were changed. */
#pragma once

#include "judge/language/source/sources.h"

constexpr int STRUCTURE_MAX_BYTES = 1 << 20;

/* A digest of the program's tokens, in which each of its own names is replaced by a number. For
 * sources of more than STRUCTURE_MAX_BYTES it is sources_compute_digest. */
struct digest structure_compute_digest(const struct language *language,
                                       const struct sources *sources);
