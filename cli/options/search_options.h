/* What `lab compare` and `lab trace` share: which searches to run, and on which boards. */
#pragma once

#include "cli/options/board_options.h"
#include "lab/boards.h"
#include "lab/method.h"

/* Indexes into a list of names, in the order given and without repeats. */
struct selection {
    int items[SEARCH_KINDS];
    size_t count;
};

/* Start from all zero; there is nothing to release. */
struct search_options {
    struct selection searches;
    struct selection heuristics;
    double weight;

    const char *file;
    bool generates; /* an option asks for generated boards */
    const char *seed;
    enum depth_kind depth_kind;
    struct range depth;
    struct board_options board;
};

/* An argp child, whose input is a struct search_options. It takes the FILE argument too. */
extern const struct argp search_options_argp;

constexpr int MAX_METHODS = SEARCH_KINDS * LAB_HEURISTICS;

/* Lists each search, an informed one once for each heuristic. Returns the method count. */
size_t search_options_get_methods(const struct search_options *options,
                                  struct method methods[MAX_METHODS]);

/* True if there is a FILE, or input on a non-terminal stdin. Warns if the wait for it times out. */
bool search_options_have_boards(const struct search_options *options);
/* Appends the given boards, which must be solvable. */
[[nodiscard]] bool search_options_load(const struct search_options *options,
                                       struct case_list *cases, struct error *error);
/* Initialises `source`. Sets `depths` from --depth, or else clamps it to the maximum depth. */
[[nodiscard]] bool search_options_init_source(const struct search_options *options, int jobs,
                                              struct board_source *source, struct range *depths,
                                              struct error *error);
