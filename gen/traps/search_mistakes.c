/* Faulty searches. Which boards expose one depends on legitimate choices, such as tie-breaking and
 * move order, so each is modelled in several styles. */
#include <limits.h>

#include "common/memory.h"
#include "gen/depth_limits.h"
#include "gen/traps/mistake.h"

struct style {
    const char *order;
    enum ties ties;
    enum closing closing;
};

/* For a mistake that both A* and IDA* can make, this many of its models are styles of A*, and the
 * others are styles of IDA*. */
constexpr int SHARED_ASTAR_STYLES = 10;

static const struct style astar_styles[MAX_MODELS] = {
    {"udlr", TIES_HEAP, CLOSE_NEVER},
    {"urdl", TIES_ALPHABET_BLANK_LAST, CLOSE_NEVER},
    {"lrud", TIES_OLDEST, CLOSE_ON_EXPANSION},
    {"rdlu", TIES_DEEPEST, CLOSE_NEVER},
    {"dulr", TIES_ALPHABET_BLANK_FIRST, CLOSE_ON_EXPANSION},
    {"udlr", TIES_NEWEST, CLOSE_ON_EXPANSION},
    {"rldu", TIES_HEAP, CLOSE_ON_EXPANSION},
    {"dlru", TIES_SHALLOWEST, CLOSE_NEVER},
    {"rldu", TIES_NEWEST, CLOSE_ON_EXPANSION},
    {"ulrd", TIES_DEEPEST, CLOSE_ON_EXPANSION},
    {"udlr", TIES_OLDEST, CLOSE_NEVER},
    {"drul", TIES_OLDEST, CLOSE_NEVER},
    {"lurd", TIES_NEWEST, CLOSE_NEVER},
    {"drul", TIES_NEWEST, CLOSE_NEVER},
    {"urdl", TIES_HEAP, CLOSE_NEVER},
    {"ldru", TIES_HEAP, CLOSE_NEVER},
};

static const char *const idastar_orders[MAX_MODELS] = {
    "udlr", "dlru", "urdl", "lrud", "rdlu", "rldu", "dulr", "lurd",
    "ulrd", "drul", "ldru", "ruld", "uldr", "durl", "lrdu", "rudl"};

static void apply_style(struct search_model *search_model, enum searches searches, int model)
{
    int first_idastar = searches == BOTH_SEARCHES ? SHARED_ASTAR_STYLES : 0;
    search_model->deepening = searches != ASTAR_ONLY && model >= first_idastar;
    if (search_model->deepening) {
        search_model->order = idastar_orders[model - first_idastar];
        return;
    }
    search_model->order = astar_styles[model].order;
    search_model->ties = astar_styles[model].ties;
    if (search_model->closing == CLOSE_NEVER)
        search_model->closing = astar_styles[model].closing;
}

bool search_mistake_matters(const struct mistake *mistake, const struct rules *rules)
{
    switch (mistake->effect) {
    case EFFECT_LONGER_PATH:
        return answer_needs_depth(rules) || rules->max_moves != NO_LIMIT;
    case EFFECT_OTHER_PATH:
        return rules_require_path(rules) && rules->accept == ACCEPT_FIRST_SHORTEST;
    default:
        return answer_needs_depth(rules) || rules_require_path(rules);
    }
}

static bool is_length_wrong(const struct rules *rules, long length, long depth)
{
    if (rules->unsolvable_above != NO_LIMIT &&
        (length > rules->unsolvable_above || depth > rules->unsolvable_above))
        return (length > rules->unsolvable_above) != (depth > rules->unsolvable_above);
    if (requires_optimal_answer(rules))
        return length != depth;
    return rules->max_moves != NO_LIMIT && length > rules->max_moves;
}

static bool is_result_wrong(const struct model_check *check, const struct model_result *result)
{
    const struct candidate *candidate = check->candidate;
    if (result->outcome == MODEL_UNDECIDED)
        return false;
    long length = result->outcome == MODEL_SOLVED ? result->length : LONG_MAX;
    if (is_length_wrong(check->rules, length, candidate->depth))
        return true;
    long above = check->rules->unsolvable_above;
    if (!candidate->path || (above != NO_LIMIT && candidate->depth > above))
        return false;
    /* Only EFFECT_OTHER_PATH is exposed by a shortest path that is not the first: a program with
     * another mistake may order its moves correctly. */
    if (check->mistake->effect == EFFECT_OTHER_PATH)
        return !string_equals(result->path, candidate->path);
    return !path_solves(&candidate->start, &candidate->goal, result->path, (size_t)result->length);
}

bool search_fails(const struct model_check *check, struct search_model search_model)
{
    const struct candidate *candidate = check->candidate;
    if (candidate->depth <= 0 || board_count_cells(&candidate->start) > BOARD64_MAX_CELLS ||
        board_is_strip(&candidate->start) || !search_mistake_matters(check->mistake, check->rules))
        return false;
    apply_style(&search_model, check->mistake->searches, check->model);
    [[gnu::uninitialized]] struct model_result result;
    run_model(check->scratch, &search_model, &candidate->start, &candidate->goal, check->budget,
              &result);
    return is_result_wrong(check, &result);
}

static bool own_search_fails(const struct model_check *check)
{
    return search_fails(check, check->mistake->search_model);
}

/* A search from the goal finds the path whose reverse comes first. */
static bool backward_search_fails(const struct model_check *check)
{
    const struct candidate *candidate = check->candidate;
    if (!candidate->path || board_count_cells(&candidate->start) > BOARD64_MAX_CELLS ||
        board_is_strip(&candidate->start) || !search_mistake_matters(check->mistake, check->rules))
        return false;
    struct search_model search_model = {.deepening = true, .order = idastar_orders[check->model]};
    [[gnu::uninitialized]] struct model_result backward;
    run_model(check->scratch, &search_model, &candidate->goal, &candidate->start, check->budget,
              &backward);
    struct model_result forward = {.outcome = backward.outcome, .length = backward.length};
    for (long i = 0; i < backward.length; i++) {
        enum move move;
        if (move_from_letter(MOVE_LETTERS, backward.path[backward.length - 1 - i], &move))
            forward.path[i] = MOVE_LETTERS[move_get_opposite(move)];
    }
    return is_result_wrong(check, &forward);
}

#define SEARCH(name, description, ...) \
    {name, description, own_search_fails, FAMILY_SEARCH, __VA_ARGS__}

static const struct mistake mistakes[] = {
    SEARCH("blank-counted", "Manhattan distance counts the blank",
           .search_model = {.counts_blank = true}),
    SEARCH("weighted", "the heuristic is doubled", .search_model = {.extra_weight = 10}),
    SEARCH("slightly-weighted", "the heuristic is multiplied by 1.2",
           .search_model = {.extra_weight = 2}),
    SEARCH("weighted-misplaced", "the count of misplaced tiles is doubled",
           .search_model = {MEASURE_MISPLACED, .extra_weight = 10}),
    SEARCH("greedy", "the moves made so far are left out of the priority", .searches = ASTAR_ONLY,
           .search_model = {.extra_weight = 10000, .closing = CLOSE_ON_GENERATION}),
    SEARCH("squared-distance", "the heuristic sums squared distances",
           .search_model = {MEASURE_SQUARED}),
    SEARCH("conflicts-in-pairs", "linear conflict adds 2 for every reversed pair in a line",
           .search_model = {.pair_penalty = 2}),
    SEARCH("conflicts-twice", "linear conflict counts each pair from both ends",
           .search_model = {.pair_penalty = 4}),
    SEARCH("reversals-twice", "two neighbours in each other's cells are counted from both ends",
           .search_model = {.reversal_penalty = 4}),
    SEARCH("closed-on-generation", "A* ignores a shorter path to a board that is already queued",
           .searches = ASTAR_ONLY, .search_model = {.closing = CLOSE_ON_GENERATION}),
    SEARCH("closed-on-generation-blank",
           "A* on Manhattan distance, with the blank, never requeues a board",
           .searches = ASTAR_ONLY,
           .search_model = {.counts_blank = true, .closing = CLOSE_ON_GENERATION}),
    SEARCH("closed-on-generation-conflicts", "A* on linear conflict never requeues a board",
           .searches = ASTAR_ONLY,
           .search_model = {.pair_penalty = 2, .closing = CLOSE_ON_GENERATION}),
    SEARCH("closed-on-generation-misplaced", "A* on misplaced tiles never requeues a board",
           .searches = ASTAR_ONLY,
           .search_model = {MEASURE_MISPLACED, .closing = CLOSE_ON_GENERATION}),
    SEARCH(
        "closed-on-generation-misplaced-blank",
        "A* on misplaced tiles, the blank among them, never requeues a board",
        .searches = ASTAR_ONLY,
        .search_model = {MEASURE_MISPLACED, .counts_blank = true, .closing = CLOSE_ON_GENERATION}),
    SEARCH("bound-jumps-3", "the bound of IDA* rises by 3", .searches = IDASTAR_ONLY,
           .search_model = {.bound_step = 3}),
    SEARCH("bound-jumps-4", "the bound of IDA* rises by 4", .searches = IDASTAR_ONLY,
           .search_model = {.bound_step = 4}),
    SEARCH("marks-kept", "IDA* does not unmark a board when it backs up", .searches = IDASTAR_ONLY,
           .search_model = {.keeps_visited = true}),
    SEARCH("hash-collisions", "boards with the same hash value count as one",
           .effect = EFFECT_WRONG_ANSWER, .searches = ASTAR_ONLY,
           .search_model = {.closing = CLOSE_ON_EXPANSION, .modulus = 10007}),
    SEARCH("node-limit", "A* gives up after 5,000 boards and reports no solution",
           .effect = EFFECT_WRONG_ANSWER, .searches = ASTAR_ONLY,
           .search_model = {.max_boards = 5000}),
    SEARCH("moves-wrap", "left and right wrap around the end of a row",
           .effect = EFFECT_WRONG_ANSWER, .search_model = {.edges = EDGES_WRAP}),
    SEARCH("first-cell-skipped", "the blank cannot move up into the first cell",
           .search_model = {.edges = EDGES_SKIP_FIRST}),
    SEARCH("last-cell-skipped", "the blank cannot move right into the last cell",
           .search_model = {.edges = EDGES_SKIP_LAST}),
    SEARCH("any-shortest", "it prints a shortest path, but not the first",
           .effect = EFFECT_OTHER_PATH),
    {"searches-backwards", "it searches from the goal, so the path's reverse is what comes first",
     backward_search_fails, FAMILY_SEARCH, .effect = EFFECT_OTHER_PATH, .searches = IDASTAR_ONLY},
};

const struct mistake_list search_mistakes = {mistakes, COUNT_OF(mistakes)};
