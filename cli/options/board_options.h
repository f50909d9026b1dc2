/* --size and --goal, for every command that takes boards without a problem. */
#pragma once

#include <argp.h>

#include "puzzle/freeform/board_text.h"

/* Start from all zero; there is nothing to release. */
struct board_options {
    struct shape size; /* all zero without --size */
    const char *goal;  /* nullptr without --goal */
};

/* An argp child. The parent sets its state->child_inputs[] to a struct board_options. */
extern const struct argp board_options_argp;

bool board_options_are_set(const struct board_options *options);

/* For a command that reads no boards: the goal, of the size that --size or the goal's own tiles
 * give, or else 3x3. */
[[nodiscard]] bool board_options_init_goal(const struct board_options *options, struct board *goal,
                                           struct error *error);
/* For a command that reads boards: the boards of a file (see board_list_load), and then the goal
 * for one of them. */
[[nodiscard]] bool board_options_load(const struct board_options *options, const char *path,
                                      struct board_list *boards, struct error *error);
[[nodiscard]] bool board_options_init_goal_for(const struct board_options *options,
                                               const struct board *board, struct board *goal,
                                               struct error *error);
