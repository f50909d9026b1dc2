#include "gen/sampler.h"

#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/memory.h"
#include "common/progress.h"
#include "gen/depth_limits.h"

/* A kind of board is exhausted after MAX_FAILED_DRAWS consecutive draws without a new board, plus
 * EXTRA_DRAWS_PER_REPEAT for each distinct used board among them. The probability of missing an
 * unused board is then about e^-24. */
constexpr int MAX_FAILED_DRAWS = 200;
constexpr int EXTRA_DRAWS_PER_REPEAT = 24;

enum supply { SUPPLY_HAS_NEW, SUPPLY_REPEATS_ONLY, SUPPLY_NONE };

struct sampler {
    struct gen_context *gen;
    struct random *random;
    const struct group *group;
    struct case_set *used;
    struct case_list *cases;
    struct range depths; /* both ANY_DEPTH if the group names none */
    long cells;          /* that the blank cycles through; 1 if it is unconstrained */
    enum supply *supply; /* for each cell: the unsolvable boards, then each depth */
};

static long draw_in_range(struct random *random, struct range range)
{
    if (range.min == range.max)
        return range.min;
    return range.min + (long)random_draw_below(random, (uint64_t)(range.max - range.min + 1));
}

/* Release `start` and `goal` even on failure. `start` stays zeroed if no board was found. */
[[nodiscard]] static bool draw_case(struct sampler *sampler, struct board_spec spec,
                                    struct board *start, struct board *goal, struct error *error)
{
    long rows, columns;
    do {
        rows = draw_in_range(sampler->random, sampler->group->rows);
        columns = draw_in_range(sampler->random, sampler->group->columns);
    } while (!is_size_allowed(sampler->gen->rules, rows, columns));
    gen_context_init_goal(sampler->gen, sampler->random, (int)rows, (int)columns, goal);
    return gen_context_draw(sampler->gen, sampler->random, goal, spec, start, error);
}

static enum supply *get_supply(const struct sampler *sampler, struct board_spec spec)
{
    long kind = spec.solvable ? 1 + spec.depth - sampler->depths.min : 0;
    return &sampler->supply[kind * sampler->cells + (spec.cell == ANY_CELL ? 0 : spec.cell)];
}

/* Adds one board, which must be new while the supply is SUPPLY_HAS_NEW. If it finds none, it moves
 * the supply on to its next state. */
[[nodiscard]] static bool try_add_board(struct sampler *sampler, struct board_spec spec,
                                        struct error *error)
{
    enum supply *supply = get_supply(sampler, spec);
    sampler->used->round++;
    long repeats = 0;
    for (long attempt = 0; attempt < MAX_FAILED_DRAWS + EXTRA_DRAWS_PER_REPEAT * repeats;
         attempt++) {
        CLEANUP(board_release) struct board start = {}, goal = {};
        if (!draw_case(sampler, spec, &start, &goal, error))
            return false;
        if (!start.tiles)
            continue;
        enum novelty novelty = case_set_add(sampler->used, &start, &goal);
        if (novelty == NOVELTY_NEW || *supply == SUPPLY_REPEATS_ONLY) {
            case_list_add(sampler->cases, &start, &goal, sampler->group->line);
            return true;
        }
        repeats += novelty != NOVELTY_NONE;
    }
    *supply = repeats > 0 ? SUPPLY_REPEATS_ONLY : SUPPLY_NONE;
    return true;
}

/* Adds a new board of spec.depth, or else of the nearest depth in the range, or else a repeat. */
[[nodiscard]] static bool add_board(struct sampler *sampler, struct board_spec spec,
                                    struct error *error)
{
    size_t previous_count = sampler->cases->count;
    long span = spec.solvable ? sampler->depths.max - sampler->depths.min : 0;
    for (enum supply required = SUPPLY_HAS_NEW; required <= SUPPLY_REPEATS_ONLY; required++) {
        for (long step = 0; step <= 2 * span; step++) {
            struct board_spec nearby = spec;
            nearby.depth += step % 2 ? (step + 1) / 2 : -step / 2;
            if ((spec.solvable && !range_contains(sampler->depths, nearby.depth)) ||
                *get_supply(sampler, nearby) != required)
                continue;
            if (!try_add_board(sampler, nearby, error))
                return false;
            if (sampler->cases->count > previous_count)
                return true;
        }
    }
    if (spec.cell == ANY_CELL)
        return fail(error, ERROR_INPUT, "gen.no-board-of-depth",
                    "found no board of that depth; ask for a smaller one");
    return fail(error, ERROR_INPUT, "gen.no-board-with-blank",
                "no board of that depth has the blank in cell %d; widen the range", spec.cell + 1);
}

/* Returns the depth of solvable board `index` of `count`, spaced evenly over the whole range. */
static long spread_depth(const struct sampler *sampler, long index, long count)
{
    struct range depths = sampler->depths;
    long span = depths.max - depths.min;
    if (sampler->group->depth_kind != DEPTH_RANGE)
        return depths.max;
    if (count == 1)
        return draw_in_range(sampler->random, depths);
    return depths.min + (count > span ? index * (span + 1) / count : index * span / (count - 1));
}

static struct board_spec *make_specs(const struct sampler *sampler, long count)
{
    const struct group *group = sampler->group;
    long solvable = group->solvable == SOLVABLE_ONLY ? count : 0;
    if (group->solvable == SOLVABLE_MIXED)
        solvable = (count + (long)random_draw_below(sampler->random, 2)) / 2;

    struct board_spec *specs = ALLOCATE(struct board_spec, count);
    for (long i = 0; i < count; i++)
        specs[i] = i < solvable
                       ? (struct board_spec){true, spread_depth(sampler, i, solvable), ANY_CELL}
                       : (struct board_spec){false, ANY_DEPTH, ANY_CELL};
    bool shuffled = group->solvable == SOLVABLE_MIXED || group->cases > 1;
    for (long i = count - 1; shuffled && i > 0; i--) {
        uint64_t other = random_draw_below(sampler->random, (uint64_t)i + 1);
        struct board_spec spec = specs[i];
        specs[i] = specs[other];
        specs[other] = spec;
    }
    for (long i = 0; group->blank_in_every_cell && i < count; i++)
        specs[i].cell = (int)(i % sampler->cells);
    return specs;
}

bool sampler_fill(struct gen_context *gen, struct random *random, const struct group *group,
                  struct case_set *used, struct case_list *cases, struct error *error)
{
    int rows = (int)group->rows.min, columns = (int)group->columns.min;
    struct sampler sampler = {.gen = gen,
                              .random = random,
                              .group = group,
                              .used = used,
                              .cases = cases,
                              .depths = {ANY_DEPTH, ANY_DEPTH},
                              .cells = group->blank_in_every_cell ? rows * columns : 1};
    if (group->depth_kind == DEPTH_RANGE)
        sampler.depths = group->depth;
    if (group->depth_kind == DEPTH_DEEPEST)
        sampler.depths =
            (struct range){gen->rules->min_depth, get_max_allowed_depth(gen->rules, rows, columns)};
    if (sampler.depths.min > sampler.depths.max)
        return fail(error, ERROR_INPUT, "gen.no-board-of-min-depth",
                    "found no board as deep as input.min_depth");
    long kinds = sampler.depths.max - sampler.depths.min + 2;
    CLEANUP(pointer_free) enum supply *supply = ALLOCATE(enum supply, kinds * sampler.cells);
    sampler.supply = supply;

    long count = group->tests * group->cases - (long)cases->count;
    CLEANUP(pointer_free) struct board_spec *specs = make_specs(&sampler, count);
    CLEANUP(progress_finish) struct progress progress = {};
    progress_start(&progress, translate("progress.making-boards", "making boards"),
                   (uint64_t)count);
    for (long i = 0; i < count; i++) {
        if (!add_board(&sampler, specs[i], error))
            return false;
        progress_advance(&progress, 1);
    }
    return true;
}
