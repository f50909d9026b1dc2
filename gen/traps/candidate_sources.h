/* Boards that are likely to expose a faulty search. Running a model on every board would take
 * minutes, so a few passes over a depth index select them.
 *
 * On more than nine cells, only a window around the goal's blank is permuted. */
#pragma once

#include "gen/traps/candidate.h"
#include "gen/traps/search_model.h"

struct candidate_sources {
    struct gen_context *gen;
    struct board goal; /* ordered, if each case has its own */
    int top;           /* of the window */
    int left;
    struct board window_goal;
    const struct depth_index *depth_index;
    struct neighbours *neighbours; /* for each board of the index */
    int deepest;                   /* that a candidate from the index may be */
};

/* For a size of up to BOARD64_MAX_CELLS cells. */
void candidate_sources_init(struct candidate_sources *sources, struct gen_context *gen, int rows,
                            int columns);
void candidate_sources_release(struct candidate_sources *sources);

/* Each adds up to `count` boards, the most promising first, and leaves their depths unknown. */

/* Boards where the model's estimate ranks a longer path no worse than every shortest one.
 * Thread-safe. */
void candidate_sources_add_misleading(const struct candidate_sources *sources,
                                      struct random *random,
                                      const struct search_model *search_model, size_t count,
                                      struct candidate_list *list);
/* Boards with few shortest paths and many that are two moves longer, shallow ones first. If the
 * board is larger than the window, every eighth is a random deep board. */
[[nodiscard]] bool candidate_sources_add_fragile(const struct candidate_sources *sources,
                                                 struct random *random, size_t count,
                                                 struct candidate_list *list, struct error *error);
