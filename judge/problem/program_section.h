/* The `program` section of puzzle.yaml: how a submission is built and called. The names of
 * languages are checked later, by the grader, which knows this machine's languages. */
#pragma once

#include "judge/problem/call.h"
#include "judge/problem/problem_files.h"

/* All zero is a problem without the section. */
struct program_section {
    struct strings languages;
    long languages_line;
    struct strings files; /* these two are shell patterns */
    struct strings main;
    struct problem_files drivers;
    struct problem_files preludes;
    struct problem_files libraries;
    struct call call;
    struct call *group_calls; /* one for each group */
    size_t group_count;
    struct digest digest; /* of everything above, with the files' contents */
};

/* Reads the section, and the groups' keys that replace parts of it, from the top of the puzzle.yaml
 * in `directory`. */
[[nodiscard]] bool program_section_init(struct program_section *program, const char *directory,
                                        struct config_node root, struct error *error);
void program_section_release(struct program_section *program);

/* Returns the call of `group`, or the problem's own if `group` is out of range. */
const struct call *program_section_get_call(const struct program_section *program, size_t group);

/* Returns a key in use that only tilejudge supports, such as "driver", or nullptr if any judge
 * could run the problem's programs. */
const char *program_section_find_special_key(const struct program_section *program);
