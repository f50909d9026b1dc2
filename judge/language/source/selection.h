/* Picks a submission's language and its entry file, without compiling anything. The rules are in
 * docs/reference/programs.md. */
#pragma once

#include "judge/language/source/build_spec.h"

enum selection_outcome { SELECTED_NO_SOURCE, SELECTED_PROGRAM, SELECTED_SEVERAL_PROGRAMS };

struct selection {
    enum selection_outcome outcome;
    const struct language *language; /* these two are set for a program */
    size_t entry;                    /* an index into the sources */
    /* How many other files could be the entry, if `main.*` and the patterns did not decide. */
    size_t competitor_count;
    struct error error; /* if there is no program: the cause, for the student */
};

/* `specs` has one item for each language that is allowed. The extensions choose among them. With
 * `named`, there is one item, and a submission's only file may have any extension. */
struct selection select_entry(const struct languages *languages, const struct build_spec specs[],
                              size_t count, bool named, const struct sources *sources);

/* The same for a problem that declares nothing. `named` may be nullptr. */
struct selection select_program(const struct languages *languages, const struct language *named,
                                const struct sources *sources);
