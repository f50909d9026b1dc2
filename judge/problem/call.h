/* How a program is called on a test: `arguments`, `stdin`, `input_file` and `output_file`, from the
 * `program` section of puzzle.yaml or from a group. */
#pragma once

#include "common/config.h"
#include "common/hash.h"
#include "common/text/strings.h"
#include "common/text/text.h"

/* All zero is the plain call: the test on standard input, and the answer on standard output. */
struct call {
    struct strings arguments; /* each may hold {input} */
    char *standard_input;     /* a template around {input}, or nullptr for the test as it is */
    char *input_file;         /* these two are names in the run's directory, or nullptr */
    char *output_file;
};

/* Reads the four keys from `section`. An absent key is copied from `inherited`. */
[[nodiscard]] bool call_init(struct call *call, const struct call *inherited,
                             struct config_node section, struct error *error);
void call_release(struct call *call);

/* Compares `arguments` and `standard_input` only. */
bool call_input_equals(const struct call *a, const struct call *b);
bool call_equals(const struct call *a, const struct call *b);
void call_hash(struct hash *hash, const struct call *call);

/* These expand the templates for `test`. The first fails if the arguments are too long for
 * execve. */
[[nodiscard]] bool call_add_arguments(const struct call *call, const struct text *test,
                                      struct strings *arguments, struct error *error);
void call_add_standard_input(const struct call *call, const struct text *test, struct text *input);
