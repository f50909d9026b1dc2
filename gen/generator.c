#include "gen/generator.h"

#include <sys/param.h>

#include "gen/depth_limits.h"
#include "gen/sampler.h"
#include "gen/traps/hardest.h"
#include "gen/traps/traps.h"

void generator_init(struct generator *generator, const struct rules *rules, const char *seed,
                    const char *extra_seed, int jobs)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "tilejudge generator 1");
    hash_add_string(&hash, seed);
    hash_add_string(&hash, extra_seed ? extra_seed : "");
    *generator = (struct generator){.seed = hash_finish(&hash)};
    gen_context_init(&generator->gen, rules, jobs);
}

void generator_release(struct generator *generator)
{
    gen_context_release(&generator->gen);
    case_set_release(&generator->used);
}

static void init_stream(const struct generator *generator, const char *name, struct random *random)
{
    struct hash hash;
    hash_init(&hash);
    hash_add(&hash, generator->seed.bytes, DIGEST_BYTES);
    hash_add_string(&hash, name);
    struct digest digest = hash_finish(&hash);
    random_init(random, &digest);
}

static void add_listed(struct generator *generator, const struct group *group,
                       struct case_list *cases)
{
    for (size_t i = 0; i < group->boards.count; i++) {
        const struct puzzle_case *listed = &group->boards.items[i];
        case_list_add(cases, &listed->start, &listed->goal, listed->line);
        case_set_add(&generator->used, &listed->start, &listed->goal);
    }
}

/* Returns the group whose random boards fill what traps or hardest boards leave. Its depth is
 * limited if uniform boards may be too hard for the jury. */
static struct group make_filler_group(const struct rules *rules, const struct group *group)
{
    struct group filler = *group;
    int rows = (int)group->rows.max, columns = (int)group->columns.max;
    if (group->origin == ORIGIN_TRAPS && rows * columns > SOLVER_EASY_CELLS &&
        !size_is_strip(rows, columns) && answer_needs_depth(rules) &&
        get_depth_limit(rules, rows, columns) == NO_LIMIT) {
        filler.depth_kind = DEPTH_RANGE;
        filler.depth = (struct range){MAX(rules->min_depth, 1), MAX(rules->min_depth, 30)};
    }
    return filler;
}

bool generator_make(struct generator *generator, const struct group *group, struct case_list *cases,
                    struct error *error)
{
    if (group->origin == ORIGIN_LISTED) {
        add_listed(generator, group, cases);
        return true;
    }
    struct random random;
    init_stream(generator, group->name ? group->name : "", &random);
    struct gen_context *gen = &generator->gen;
    struct case_set *used = &generator->used;
    if (group->origin == ORIGIN_HARDEST && !hardest_choose(gen, &random, group, used, cases, error))
        return false;
    if (group->origin == ORIGIN_TRAPS && !traps_choose(gen, &random, group, used, cases, error))
        return false;
    struct group filler = make_filler_group(gen->rules, group);
    return sampler_fill(gen, &random, &filler, used, cases, error);
}
