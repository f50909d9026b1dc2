/* A cached file that saves the compiler work: a precompiled header for <bits/stdc++.h>, which takes
 * longer to compile than most programs that include it, or an archive of javac's own classes. */
#pragma once

#include "judge/language/build/program.h"

/* Whether a unit starts by including the header, so that -include changes nothing. */
bool precompiled_header_applies(const struct language *language, const struct text *source);

/* Adds the options that use the file, and returns the directory that the compiler must then see,
 * for the caller to free. Building costs more than one compile gains, so it waits for the second
 * call with this cache. nullptr if there is no file, or another process is building it. */
char *precompiled_get(const struct program *program, struct sandbox *sandbox,
                      struct strings *options);
/* Makes the next precompiled_get build it again. */
void precompiled_discard(const char *directory);
