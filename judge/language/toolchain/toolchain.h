/* The compiler or interpreter of a language on this machine. It is looked for once, on first use,
 * from any thread, and remembered between runs until it or the shim that leads to it changes. */
#pragma once

#include "judge/language/definition/language.h"
#include "judge/language/definition/toolchain_cache.h"

/* The result lives as long as `language`. Returns nullptr only if the toolchain is missing, with a
 * judge error that says how to install it. */
[[nodiscard]] const struct toolchain *toolchain_find(const struct language *language,
                                                     struct error *error);
