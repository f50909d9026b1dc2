/* `answer.estimate`, which makes the program a heuristic and fixes its input and output. */
#pragma once

#include "common/config.h"
#include "puzzle/rules.h"

/* Call it after reading `board`. If the key is set, this completes `rules`: the input is one board
 * per line until the end of the file, and the jury's answers are the true distances. */
[[nodiscard]] bool estimate_configure(struct rules *rules, struct config_node root,
                                      struct error *error);
