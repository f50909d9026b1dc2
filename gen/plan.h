/* The test plan: the `generator`, `seed` and `groups` of puzzle.yaml. Loading checks it against the
 * problem's rules, as far as that needs no search. */
#pragma once

#include "common/config.h"
#include "common/hash.h"
#include "gen/heuristic_group.h"
#include "puzzle/cases.h"

constexpr int NEWEST_GENERATOR = 1;
constexpr int MAX_GROUPS = 200;
constexpr int MAX_GROUP_TESTS = 999;
constexpr int MAX_GROUP_BOARDS = 2000000;
constexpr int MAX_GROUP_TILES = 100000000;
constexpr int MAX_HARDEST_BOARDS = 1000;
constexpr int MAX_TRAP_CELLS = 10000;

enum scoring { SCORING_EACH, SCORING_ALL };
enum solvability { SOLVABLE_ONLY, UNSOLVABLE_ONLY, SOLVABLE_MIXED };
enum depth_kind { DEPTH_ANY, DEPTH_RANGE, DEPTH_DEEPEST };
enum origin { ORIGIN_RANDOM, ORIGIN_LISTED, ORIGIN_TRAPS, ORIGIN_HARDEST };
enum plain_search { PLAIN_ASTAR, PLAIN_IDASTAR };
enum trap_set { TRAPS_CLASSIC_1, TRAPS_CLASSIC_2 };
constexpr enum trap_set NEWEST_TRAP_SET = TRAPS_CLASSIC_2;
/* In the order of enum trap_set, then nullptr. */
extern const char *const trap_set_names[];

/* One of a group's `files`. */
struct input_file {
    char *name; /* relative to the problem's directory */
    char *path;
    size_t case_count;
    struct digest digest; /* of its bytes */
};

struct group {
    char *name; /* safe as a directory's name */
    long line;
    long points;
    enum scoring scoring;
    bool hidden;           /* reports show verdicts only, never boards or answers */
    double partial_credit; /* the share of a test's points for a valid path that is too long */
    /* The problem's rules with the group's `accept` and `search`. Judge its tests by these. They
     * borrow from the problem's, and are not released. */
    struct rules rules;

    long tests;
    long cases; /* in each test; the last test of a listed group may have fewer */
    enum origin origin;
    struct range rows; /* `size`, or all that the rules allow */
    struct range columns;
    enum solvability solvable;
    enum depth_kind depth_kind;
    struct range depth;       /* for DEPTH_RANGE */
    bool blank_in_every_cell; /* blank: every-cell */
    struct case_list boards;  /* for ORIGIN_LISTED, each with its line */
    struct input_file *files; /* if `boards` came from `files`: one for each test */
    size_t file_count;
    enum trap_set traps;       /* for ORIGIN_TRAPS */
    enum plain_search hardest; /* for ORIGIN_HARDEST */

    struct heuristic_group heuristic; /* with answer.estimate, which selects no boards */
};

/* All zero is a plan that needs no release. */
struct plan {
    char *file; /* for messages */
    int generator;
    char *seed;
    struct group *groups;
    size_t group_count;
};

/* Reads `generator`, `seed` and `groups` from `root`. Release `plan` even on failure. */
[[nodiscard]] bool plan_configure(struct plan *plan, const struct rules *rules,
                                  struct config_node root, struct error *error);
void plan_release(struct plan *plan);

/* Sets `*group` to the index of the group `name`. The error lists the valid names. */
[[nodiscard]] bool plan_find_group(const struct plan *plan, const char *name, size_t *group,
                                   struct error *error);
/* Whether a group's `accept` or `search` differs from the problem's. */
bool group_changes_rules(const struct group *group, const struct rules *problem_rules);

/* Parses "20", "10-28", "deepest" or "any". The error has no position. */
[[nodiscard]] bool depth_parse(const char *text, enum depth_kind *kind, struct range *depth,
                               struct error *error);

/* One solvable random board, of any size that the rules allow. */
void group_init(struct group *group, const struct rules *rules);
/* Checks that the rules allow the group and the generator can build it. The error has no position;
 * `*key` is set to the YAML key at fault. */
[[nodiscard]] bool group_check(const struct group *group, const struct rules *rules,
                               const char **key, struct error *error);

/* Whether it is the group that statements and exports show. */
static inline bool group_is_sample(const struct group *group)
{
    return string_equals(group->name, "sample");
}
