/* Writes a submission into its program's directory, under names that no compiler misparses. The
 * problem's libraries, prelude and driver go beside the entry file, as on the student's
 * computer. */
#pragma once

#include "judge/language/build/program.h"
#include "judge/language/definition/command_template.h"
#include "judge/language/source/source_roles.h"

/* The compiler arguments for the staged files. */
struct staged_files {
    struct bindings lists; /* {sources}, {units} and {libraries} */
    struct strings include_options;
    bool can_use_precompiled_header;
};

/* The sandbox is for compiling libraries that are not in the cache. */
[[nodiscard]] bool staged_files_init(struct staged_files *staged, struct program *program,
                                     const struct source_roles *roles, size_t entry,
                                     struct sandbox *sandbox, struct error *error);
void staged_files_release(struct staged_files *staged);
