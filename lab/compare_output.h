/* A comparison as a table, CSV, JSON and a page: see docs/reference/commands/lab-compare.md. */
#pragma once

#include "lab/compare.h"

void search_comparison_print(const struct search_comparison *comparison, FILE *stream);
void search_comparison_print_csv(const struct search_comparison *comparison, FILE *stream);
json_t *search_comparison_to_json(const struct search_comparison *comparison);
[[nodiscard]] bool search_comparison_write_page(const struct search_comparison *comparison,
                                                const char *path, struct error *error);
