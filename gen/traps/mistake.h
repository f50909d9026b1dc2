/* The known mistakes. Trap boards follow from them, so they are frozen: a new mistake needs a new
 * set of traps. */
#pragma once

#include "gen/traps/candidate.h"
#include "gen/traps/run_model.h"

/* One model of a mistake, applied to one case. */
struct model_check {
    const struct rules *rules;
    const struct mistake *mistake;
    int model;
    const struct candidate *candidate;
    const struct candidate *previous; /* the case before it in its file, or nullptr */
    long deepest;                     /* of the boards that the problem can have */
    struct search_scratch *scratch;
    long budget; /* expansions, after which a search counts as not exposed */
};

typedef bool exposure_test(const struct model_check *check);

enum mistake_family {
    FAMILY_SEARCH,   /* exposed by few boards, which must be searched for */
    FAMILY_CASE,     /* exposed by an edge case */
    FAMILY_SEQUENCE, /* exposed by two consecutive cases */
};

/* What a faulty search can do to the answer. */
enum mistake_effect { EFFECT_LONGER_PATH, EFFECT_OTHER_PATH, EFFECT_WRONG_ANSWER };
enum searches { BOTH_SEARCHES, ASTAR_ONLY, IDASTAR_ONLY };

struct mistake {
    const char *name;
    const char *description;
    exposure_test *exposed;
    enum mistake_family family;
    int models; /* 0 for a search, which has MAX_MODELS ways to break ties and order moves */

    enum mistake_effect effect;
    enum searches searches;
    struct search_model search_model;
    int (*invariant)(const struct board *board); /* the faulty one, for a parity mistake */
};

/* Each list is in its own file. Mistakes are indexed across the lists, in this order. */
struct mistake_list {
    const struct mistake *items;
    size_t count;
};

extern const struct mistake_list search_mistakes, case_mistakes, parity_mistakes, sequence_mistakes,
    classic_2_mistakes;

size_t mistake_count(void);
/* The mistakes of classic-1 come first. */
size_t mistake_count_classic_1(void);
const struct mistake *mistake_get(size_t index);
int mistake_count_models(const struct mistake *mistake);
/* Returns the subset of `models` that fail; check.model is ignored. */
model_set mistake_find_exposed(struct model_check check, model_set models);
/* Returns all models that fail, trying `first_model` first. On most boards none fails, so it
 * returns 0 if none has failed within `probe_budget` expansions. */
model_set mistake_probe(struct model_check check, size_t first_model, long probe_budget);

static inline model_set mistake_get_all_models(const struct mistake *mistake)
{
    return (model_set)((1U << mistake_count_models(mistake)) - 1);
}

/* Returns false if the rules accept every answer that this FAMILY_SEARCH mistake can give. */
bool search_mistake_matters(const struct mistake *mistake, const struct rules *rules);

/* Whether `search_model`, in the style that check->model selects, gives a wrong answer. */
bool search_fails(const struct model_check *check, struct search_model search_model);
