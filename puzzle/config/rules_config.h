/* The `board`, `input` and `answer` sections of puzzle.yaml: see docs/reference/puzzle-yaml.md. */
#pragma once

#include "common/config.h"
#include "puzzle/rules.h"

/* Reads the three sections of `root` into `rules`, which rules_init has set and the caller always
 * releases. Rejects contradictory rules and ambiguous answers. Ignores the other keys of `root`. */
[[nodiscard]] bool rules_configure(struct rules *rules, struct config_node root,
                                   struct error *error);
