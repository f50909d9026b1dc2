/* One function for each target. Each target has a file of its own. */
#pragma once

#include "setter/export/export_input.h"
#include "setter/export/package.h"

/* Fills the empty `package`, and warns of what it omits. */
typedef bool package_writer(const struct export_input *input, struct package *package,
                            struct error *error);

package_writer write_icpc, write_icpc_legacy, write_hydro, write_luogu, write_fps, write_autograder,
    write_dmoj, write_plain, write_coderunner;

/* No test can hold a comment, so the checksum of `plain` has a hidden file of its own. */
#define PLAIN_CHECKSUM_FILE ".tilejudge-export"

/* Fails if a test can have more than one correct output. */
[[nodiscard]] bool plain_check_problem(const struct problem *problem, struct error *error);

/* Appends `limits.languages` to Hydro's config.yaml, as factors of the problem's limits. */
void hydro_add_language_limits(const struct export_input *input, struct text *config);

/* Warns of everything in the finished package that Hydro would refuse. */
void hydro_warn_of_limits(const struct export_input *input, const struct package *package);
