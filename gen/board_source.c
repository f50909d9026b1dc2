#include "gen/board_source.h"

#include "common/cleanup.h"
#include "gen/depth_limits.h"

void board_source_init(struct board_source *source, const struct board *goal, const char *seed,
                       int jobs)
{
    struct rules *rules = &source->rules;
    rules_init(rules);
    rules->rows = (struct range){goal->rows, goal->rows};
    rules->columns = (struct range){goal->columns, goal->columns};
    rules->goal = GOAL_LISTED;
    board_init_copy(&rules->listed_goal, goal);
    rules->accept = ACCEPT_ANY;
    generator_init(&source->generator, rules, "", seed, jobs);
}

void board_source_release(struct board_source *source)
{
    generator_release(&source->generator);
    rules_release(&source->rules);
}

long board_source_get_max_depth(struct board_source *source)
{
    const struct board *goal = &source->rules.listed_goal;
    return get_max_exact_depth(&source->rules, goal->rows, goal->columns);
}

bool board_source_generate(struct board_source *source, struct range depths, long count,
                           struct case_list *cases, struct error *error)
{
    struct group group;
    group_init(&group, &source->rules);
    group.tests = count;
    group.depth_kind = DEPTH_RANGE;
    group.depth = depths;
    const char *key;
    CLEANUP(case_list_release) struct case_list generated = {};
    if (!group_check(&group, &source->rules, &key, error) ||
        !generator_make(&source->generator, &group, &generated, error))
        return false;
    for (size_t i = 0; i < generated.count; i++)
        case_list_add(cases, &generated.items[i].start, &generated.items[i].goal, 0);
    return true;
}
