/* Random boards of given depths, for callers that have a goal and a seed but no problem. */
#pragma once

#include "gen/generator.h"

/* A source of the same boards that `gen` prints for a goal and a seed. It must not be moved. */
struct board_source {
    struct rules rules;
    struct generator generator;
};

/* `seed` may be nullptr. */
void board_source_init(struct board_source *source, const struct board *goal, const char *seed,
                       int jobs);
void board_source_release(struct board_source *source);
long board_source_get_max_depth(struct board_source *source);
/* Appends `count` boards, spread over the depths. */
[[nodiscard]] bool board_source_generate(struct board_source *source, struct range depths,
                                         long count, struct case_list *cases, struct error *error);
