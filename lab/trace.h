/* Records every step of one search, for the page that replays it: see
 * docs/reference/commands/lab-trace.md. */
#pragma once

#include "lab/boards.h"
#include "lab/method.h"

/* A browser draws a tree of this many expansions without a long wait. */
constexpr int TRACE_MAX_NODES = 10000;

/* Returns the trace as JSON, or nullptr on failure. Exceeding `limits` is not a failure. */
[[nodiscard]] json_t *trace_search(struct method method, struct search_limits limits,
                                   const struct puzzle_case *puzzle, struct error *error);
[[nodiscard]] bool trace_write_page(json_t *trace, const char *path, struct error *error);
/* One line on how the search ended. */
void trace_print_summary(const json_t *trace, FILE *stream);
