/* What a problem says about building submissions in one language. */
#pragma once

#include "judge/language/source/sources.h"

/* It borrows everything. With only `language` set, a submission is a whole program by itself. */
struct build_spec {
    const struct language *language;
    struct strings files;        /* patterns for the files to use; none means all */
    struct strings main;         /* patterns for the entry file, in order of preference */
    const struct source *driver; /* these two may be nullptr */
    const struct source *prelude;
    const struct source *libraries;
    size_t library_count;
    bool lenient; /* retry a failed compile in the language's other ways */
};

struct build_request {
    const struct build_spec *spec;
    const struct sources *sources;
    size_t entry; /* an index into the sources: see selection.h */
};
