#include "tests/support/gen_support.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "gen/generator.h"
#include "tests/support/solving.h"
#include "tests/support/unit.h"

bool try_parse_problem(struct problem *problem, const char *yaml, struct error *error)
{
    char *file = string_printf("format: 1\n%s\n", yaml);
    bool ok = problem_parse(problem, "made-up", file, strlen(file), error);
    free(file);
    return ok;
}

void open_problem(struct problem *problem, const char *yaml)
{
    setenv("XDG_CACHE_HOME", "/dev/null", 1); /* so that trap boards are searched for each time */
    struct error error;
    assert_ok(try_parse_problem(problem, yaml, &error), &error);
}

struct case_list generate_problem_boards(const char *yaml)
{
    struct problem problem;
    open_problem(&problem, yaml);
    struct generator generator;
    generator_init(&generator, &problem.rules, problem.plan.seed, nullptr, 2);
    struct case_list all = {};
    for (size_t i = 0; i < problem.plan.group_count; i++) {
        struct case_list cases = {};
        struct error error;
        assert_ok(generator_make(&generator, &problem.plan.groups[i], &cases, &error), &error);
        for (size_t k = 0; k < cases.count; k++)
            case_list_add(&all, &cases.items[k].start, &cases.items[k].goal, 0);
        case_list_release(&cases);
    }
    generator_release(&generator);
    problem_release(&problem);
    return all;
}

int oracle_get_depth(const struct puzzle_case *item)
{
    const enum move order[] = {MOVE_UP, MOVE_DOWN, MOVE_LEFT, MOVE_RIGHT};
    CLEANUP(pointer_free) char *path = oracle_find_path(&item->start, &item->goal, order);
    return (int)strlen(path);
}

static int compare_pairs(const void *a, const void *b)
{
    return memcmp(a, b, 2 * sizeof(uint64_t));
}

size_t count_distinct(const struct case_list *cases)
{
    uint64_t *pairs = ALLOCATE(uint64_t, 2 * cases->count);
    for (size_t i = 0; i < cases->count; i++) {
        pairs[2 * i] = board64_from_board(&cases->items[i].start);
        pairs[2 * i + 1] = board64_from_board(&cases->items[i].goal);
    }
    qsort(pairs, cases->count, 2 * sizeof *pairs, compare_pairs);
    size_t distinct = 0;
    for (size_t i = 0; i < cases->count; i++)
        distinct += i == 0 || compare_pairs(&pairs[2 * i], &pairs[2 * i - 2]) != 0;
    free(pairs);
    return distinct;
}
