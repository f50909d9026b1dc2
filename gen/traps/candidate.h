/* Cases with their correct answers, and the mistakes that they are known to expose. */
#pragma once

#include "gen/gen_context.h"
#include "puzzle/cases.h"

constexpr int MAX_MISTAKES = 64;
constexpr int MAX_MODELS = 16;
constexpr int DEPTH_UNSOLVABLE = -1;
constexpr int DEPTH_UNKNOWN = -2;

/* One bit for each model of a mistake. */
typedef uint16_t model_set;

struct candidate {
    struct board start;
    struct board goal;
    long depth; /* unknown where the answer does not need it, or the board is too large */
    char *path; /* the first shortest, if the rules ask for a path and the depth is known */
    model_set exposes[MAX_MISTAKES];
};

/* All zero is the empty list. */
struct candidate_list {
    struct candidate *items;
    size_t count;
    size_t capacity;
};

static inline bool candidate_needs_moves(const struct candidate *candidate)
{
    return candidate->depth > 0 || candidate->depth == DEPTH_UNKNOWN;
}

/* Copies the boards, and leaves the depth unknown. */
struct candidate *candidate_list_add(struct candidate_list *list, const struct board *start,
                                     const struct board *goal);
void candidate_list_add_copy(struct candidate_list *list, const struct candidate *candidate);
/* nullptr if the list lacks this case. */
struct candidate *candidate_list_find(const struct candidate_list *list, const struct board *start,
                                      const struct board *goal);
/* Sets depths and paths, and drops the boards that are deeper or shallower than the rules allow. */
[[nodiscard]] bool candidate_list_solve(struct candidate_list *list, const struct gen_context *gen,
                                        int jobs, struct error *error);
/* Sets depths and paths of boards that the rules are known to allow. It searches only to
 * answer.unsolvable_above + 1, and gives every deeper board the depth answer.unsolvable_above +
 * 2. */
[[nodiscard]] bool candidate_list_solve_to_bound(struct candidate_list *list,
                                                 const struct gen_context *gen,
                                                 struct error *error);
void candidate_list_release(struct candidate_list *list);

/* The cache key of a list that depends on `purpose`, the rules and the sizes alone. */
struct digest candidate_list_make_key(const char *purpose, const struct rules *rules,
                                      struct range rows, struct range columns);
/* Returns false on a cache miss. Paths are not cached. */
[[nodiscard]] bool candidate_list_load(struct candidate_list *list, const struct digest *key);
void candidate_list_store(const struct candidate_list *list, const struct digest *key);
