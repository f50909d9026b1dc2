/* The data/ and submissions/ directories, which both ICPC formats share, and the extra files of
 * DOMjudge. */
#pragma once

#include "setter/export/targets.h"

/* "data/sample" or "data/secret/NN-NAME", for the caller to free. Hosts run groups by name. */
char *icpc_get_group_directory(const struct plan *plan, size_t group);
/* The points of all groups but the samples, which cannot have any. */
long icpc_sum_points(const struct plan *plan);

void icpc_add_tests(const struct export_input *input, struct package *package);
void icpc_add_submissions(const struct export_input *input, struct package *package);

/* Adds the time limit and the statement as DOMjudge reads them, and warns of its limits. */
void domjudge_add_files(const struct export_input *input, struct package *package);
