/* A problem directory, loaded: everything that its puzzle.yaml says. */
#pragma once

#include <stdint.h>

#include "common/hash.h"
#include "common/text/strings.h"
#include "gen/plan.h"
#include "judge/problem/program_section.h"
#include "puzzle/rules.h"

constexpr int PROBLEM_FORMAT = 1;

/* The group index of a test that uses the problem's own rules. */
constexpr size_t NO_GROUP = SIZE_MAX;

/* Limits that replace a language's scaled ones. A limit of 0 is not overridden. */
struct language_override {
    char *language;
    long line;
    int64_t time_ms;
    int64_t memory_bytes;
};

struct problem_limits {
    int64_t time_ms;
    int64_t memory_bytes;
    int64_t output_bytes;
    struct language_override *overrides;
    size_t override_count;
};

struct problem {
    char *name; /* the directory's base name */
    char *title;
    char *directory;
    char *path;           /* of puzzle.yaml */
    struct digest source; /* of puzzle.yaml, decoded */
    struct rules rules;
    struct problem_limits limits;
    bool lenient;
    struct program_section program;
    struct plan plan;
};

/* `name` is a directory, its puzzle.yaml, or a bundled problem. */
[[nodiscard]] bool problem_init(struct problem *problem, const char *name, struct error *error);
/* The same from the bytes of the puzzle.yaml in `directory`. */
[[nodiscard]] bool problem_parse(struct problem *problem, const char *directory, const char *bytes,
                                 size_t count, struct error *error);
void problem_release(struct problem *problem);

static inline const struct rules *problem_get_group_rules(const struct problem *problem,
                                                          size_t group)
{
    return group == NO_GROUP ? &problem->rules : &problem->plan.groups[group].rules;
}

/* Sets `*group` to the index of the group `name`, or to NO_GROUP if `name` is nullptr. */
[[nodiscard]] bool problem_find_group(const struct problem *problem, const char *name,
                                      size_t *group, struct error *error);
/* Returns the rules of `group_name`, or the problem's own if it is nullptr. Returns nullptr and
 * sets `error` if there is no such group. */
[[nodiscard]] const struct rules *problem_find_group_rules(const struct problem *problem,
                                                           const char *group_name,
                                                           struct error *error);

/* Adds the names of the bundled problems, sorted. */
[[nodiscard]] bool problem_list_bundled(struct strings *names, struct error *error);
/* The directory of a bundled problem, for the caller to free, or nullptr. */
[[nodiscard]] char *problem_find_bundled_directory(const char *name);
/* Whether a bundled problem has this seed, so that anyone can build the tests. */
bool problem_seed_is_public(const struct problem *problem);
