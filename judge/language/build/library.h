/* A problem's libraries in the form that a compiler links. Their sources are compiled once, and the
 * result is kept in the cache. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/definition/command_template.h"
#include "judge/language/source/build_spec.h"

/* Writes the binaries, given and compiled, into the program's directory, binds {libraries} and sets
 * the class path. `compiled` is false if the language cannot compile library sources by themselves,
 * or if these need the student's code. They must then be compiled with the submission. */
[[nodiscard]] bool library_add_binaries(struct program *program, const struct build_spec *spec,
                                        struct sandbox *sandbox, struct bindings *bindings,
                                        bool *compiled, struct error *error);

/* Writes the other libraries into `directory`, which is empty or ends in a slash. With `as_units`,
 * the sources among them are added to {sources} and {units}. */
[[nodiscard]] bool library_add_sources(struct program *program, const struct build_spec *spec,
                                       const char *directory, bool as_units,
                                       struct bindings *bindings, struct error *error);
