/* Resolves a problem's `program` section against this machine's languages. */
#pragma once

#include "judge/language/source/selection.h"
#include "judge/problem/problem.h"

/* Borrows from the problem and from `languages`. */
struct build_specs {
    const struct languages *languages;
    struct build_spec *items; /* one for each language that the problem allows */
    size_t count;
    struct source *files; /* storage for the sources that `items` point to */
    struct strings main;  /* the pattern of --main, if it was given */
};

/* `main` replaces program.main unless it is nullptr. An unknown language, or a driver or prelude
 * for a language that is not allowed, is an error at its line of puzzle.yaml. */
[[nodiscard]] bool build_specs_init(struct build_specs *specs, const struct problem *problem,
                                    const struct languages *languages, const char *main,
                                    bool lenient, struct error *error);
void build_specs_release(struct build_specs *specs);

/* Returns nullptr if the problem does not allow `language`. */
const struct build_spec *build_specs_find(const struct build_specs *specs,
                                          const struct language *language);
/* As select_entry. `requested` is an allowed language, or nullptr to infer one. */
struct selection build_specs_select(const struct build_specs *specs,
                                    const struct language *requested,
                                    const struct sources *sources);
