#include "judge/problem/testset.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/fs/cache_fields.h"
#include "common/memory.h"
#include "common/version.h"
#include "gen/generator.h"
#include "judge/problem/heuristic_tests.h"
#include "judge/problem/jury.h"
#include "puzzle/rules_fields.h"

#define CACHE_KIND "tests"

bool test_read_cases(const struct test *test, const struct rules *rules, struct case_list *cases,
                     struct error *error)
{
    return cases_read(rules, READ_LENIENT, test->name, text_get_string(&test->input),
                      test->input.length, cases, error);
}

static void init_test_names(struct testset *set, const struct plan *plan)
{
    size_t count = 0;
    for (size_t group = 0; group < plan->group_count; group++)
        count += (size_t)plan->groups[group].tests;
    *set = (struct testset){.tests = ALLOCATE(struct test, count)};
    for (size_t group = 0; group < plan->group_count; group++)
        for (long number = 1; number <= plan->groups[group].tests; number++)
            set->tests[set->count++] =
                (struct test){.name = string_printf("%s/%03ld", plan->groups[group].name, number),
                              .group = group};
}

[[nodiscard]] static bool build_group(struct generator *generator, const struct plan *plan,
                                      const struct group *group, struct test *tests,
                                      struct error *error)
{
    struct gen_context *gen = &generator->gen;
    gen->rules = &group->rules;
    CLEANUP(case_list_release) struct case_list all = {};
    if (!generator_make(generator, group, &all, error))
        return fail_within(error, "%s:%ld: group %s", plan->file, group->line, group->name);
    size_t first = 0;
    for (size_t i = 0; i < (size_t)group->tests; i++) {
        size_t count = group->files ? group->files[i].case_count : (size_t)group->cases;
        struct case_list file = {.items = all.items + first,
                                 .count = all.count - first < count ? all.count - first : count};
        first += file.count;
        cases_write(gen->rules, &file, &tests[i].input);
        const char *path = group->files ? group->files[i].path : plan->file;
        if (!jury_write_answer_with(gen->solver, gen->rules, path, &file, gen->jobs,
                                    &tests[i].answer, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool build_all(struct testset *set, const struct problem *problem,
                                    const struct testset_options *options, struct error *error)
{
    if (problem->rules.estimate)
        return heuristic_tests_build(set, problem, options, error);
    const struct plan *plan = &problem->plan;
    CLEANUP(generator_release) struct generator generator = {};
    generator_init(&generator, &problem->rules, plan->seed, options->seed, options->jobs);
    struct test *tests = set->tests;
    for (size_t i = 0; i < plan->group_count; i++) {
        if (!build_group(&generator, plan, &plan->groups[i], tests, error))
            return false;
        tests += plan->groups[i].tests;
    }
    return true;
}

static struct digest compute_cache_key(const struct problem *problem, const char *seed)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "tests, format 1, tilejudge " TILEJUDGE_VERSION);
    hash_add(&hash, problem->source.bytes, DIGEST_BYTES);
    for (size_t i = 0; i < problem->plan.group_count; i++) {
        const struct group *group = &problem->plan.groups[i];
        rules_hash(&hash, &group->rules);
        for (size_t k = 0; k < group->file_count; k++)
            hash_add(&hash, group->files[k].digest.bytes, DIGEST_BYTES);
    }
    hash_add_string(&hash, seed ? seed : "");
    return hash_finish(&hash);
}

[[nodiscard]] static bool load_from_cache(struct testset *set, const struct digest *key)
{
    CLEANUP(text_release) struct text entry = {};
    size_t offset = 0;
    bool complete = cache_load(CACHE_KIND, key, &entry);
    for (size_t i = 0; complete && i < set->count; i++)
        complete = cache_field_take(&entry, &offset, &set->tests[i].input) &&
                   cache_field_take(&entry, &offset, &set->tests[i].answer);
    for (size_t i = 0; !complete && i < set->count; i++) {
        text_release(&set->tests[i].input);
        text_release(&set->tests[i].answer);
    }
    return complete;
}

static void store_in_cache(const struct testset *set, const struct digest *key)
{
    CLEANUP(text_release) struct text entry = {};
    for (const struct test *test = set->tests; test < set->tests + set->count; test++) {
        cache_field_add(&entry, text_get_string(&test->input), test->input.length);
        cache_field_add(&entry, text_get_string(&test->answer), test->answer.length);
    }
    cache_store(CACHE_KIND, key, entry.data, entry.length);
}

struct digest testset_compute_digest(const struct testset *set)
{
    struct hash hash;
    hash_init(&hash);
    for (const struct test *test = set->tests; test < set->tests + set->count; test++) {
        hash_add_string(&hash, test->name);
        hash_add(&hash, text_get_string(&test->input), test->input.length);
        hash_add(&hash, text_get_string(&test->answer), test->answer.length);
    }
    return hash_finish(&hash);
}

bool testset_build(struct testset *set, const struct problem *problem,
                   const struct testset_options *options, struct error *error)
{
    *set = (struct testset){};
    if (problem->plan.group_count == 0)
        return fail_at(error, problem->path, 0, "problem.no-tests",
                       "there are no tests; add some, as in 'groups: [{name: random, tests: 20}]'");
    init_test_names(set, &problem->plan);
    struct digest key = compute_cache_key(problem, options->seed);
    if (options->fresh || !load_from_cache(set, &key)) {
        if (!build_all(set, problem, options, error)) {
            testset_release(set);
            return false;
        }
        if (!options->fresh)
            store_in_cache(set, &key);
    }
    set->digest = testset_compute_digest(set);
    return true;
}

void testset_release(struct testset *set)
{
    for (size_t i = 0; i < set->count; i++) {
        free(set->tests[i].name);
        text_release(&set->tests[i].input);
        text_release(&set->tests[i].answer);
    }
    free(set->tests);
    *set = (struct testset){};
}
