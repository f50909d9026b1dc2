#include "setter/stress/save_test.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "puzzle/config/listed_board.h"
#include "setter/config_edit.h"
#include "setter/stress/group_keys.h"

struct new_test {
    const struct stress_run *failure;
    const struct strings *keys; /* from copy_group_keys */
    int jobs;
};

static bool are_keys_equal(const struct strings *a, const struct strings *b)
{
    for (size_t i = 0; i < a->count && i < b->count; i++)
        if (!string_equals(a->items[i], b->items[i]))
            return false;
    return a->count == b->count;
}

/* Sets `saved->test` if `problem`, which was parsed from `contents`, has `new_test`. */
[[nodiscard]] static bool find_test(const struct problem *problem, const struct text *contents,
                                    const struct new_test *new_test, struct saved_test *saved,
                                    struct error *error)
{
    CLEANUP(testset_release) struct testset tests = {};
    if (problem->plan.group_count > 0 &&
        !testset_build(&tests, problem, &(struct testset_options){.jobs = new_test->jobs}, error))
        return false;
    for (size_t i = 0; !saved->name && i < tests.count; i++) {
        const struct test *test = &tests.tests[i];
        if (!text_equals(&test->input, &new_test->failure->input))
            continue;
        CLEANUP(strings_release) struct strings keys = {};
        if (!copy_group_keys(problem->path, contents, test->group, &keys, error))
            return false;
        if (are_keys_equal(&keys, new_test->keys))
            saved->name = string_copy(test->name);
    }
    return true;
}

static char *make_group_name(const struct plan *plan)
{
    for (int number = 1;; number++) {
        char *name = string_printf("stress-%d", number);
        bool taken = false;
        for (size_t i = 0; i < plan->group_count; i++)
            taken |= string_equals(plan->groups[i].name, name);
        if (!taken)
            return name;
        free(name);
    }
}

static void add_listed_board(struct text *text, const struct rules *rules,
                             const struct puzzle_case *item)
{
    bool sized = rules->size != SIZE_LINE_NONE, paired = rules->goal == GOAL_PER_CASE;
    if (sized)
        text_printf(text, "{size: %dx%d, start: ", item->start.rows, item->start.columns);
    else if (paired)
        text_add(text, "{start: ");
    listed_board_add(text, rules, &item->start);
    if (paired) {
        text_add(text, ", goal: ");
        listed_board_add(text, rules, &item->goal);
    }
    if (sized || paired)
        text_add_char(text, '}');
}

static void describe_group(const char *name, const struct rules *rules, const struct new_test *test,
                           struct strings *pairs)
{
    const struct case_list *cases = &test->failure->cases;
    strings_add_owned(pairs, string_printf("name: %s", name));
    for (size_t i = 0; i < test->keys->count; i++)
        strings_add(pairs, test->keys->items[i]);
    if (cases->count > 1)
        strings_add_owned(pairs, string_printf("cases: %zu", cases->count));
    struct text boards = {};
    for (size_t i = 0; i < cases->count; i++) {
        text_add(&boards, i == 0 ? "boards: [" : ", ");
        add_listed_board(&boards, rules, &cases->items[i]);
    }
    text_add_char(&boards, ']');
    strings_add_owned(pairs, text_take(&boards));
}

[[nodiscard]] static bool append_group(const struct problem *problem, const struct text *contents,
                                       const struct new_test *test, struct saved_test *saved,
                                       struct error *error)
{
    CLEANUP(pointer_free) char *name = make_group_name(&problem->plan);
    CLEANUP(strings_release) struct strings pairs = {};
    describe_group(name, &problem->rules, test, &pairs);
    CLEANUP(text_release) struct text edited = {};
    CLEANUP(problem_release) struct problem updated = {};
    /* The edited file is saved only if it builds, and has the failing input among its tests. */
    if (!config_append_item(problem->path, contents, "groups", &pairs, &edited, error) ||
        !problem_parse(&updated, problem->directory, edited.data, edited.length, error) ||
        !find_test(&updated, &edited, test, saved, error))
        return false;
    if (!saved->name)
        return fail(error, ERROR_INPUT, "stress.input-format-changed",
                    "the problem's input format has changed");
    CLEANUP(pointer_free) char *target = realpath(problem->path, nullptr); /* keeps a symlink */
    saved->added = file_write(target ? target : problem->path, edited.data, edited.length, error);
    return saved->added;
}

bool save_failure_as_test(const struct problem *problem, const char *group,
                          const struct stress_run *failure, int jobs, struct saved_test *saved,
                          struct error *error)
{
    *saved = (struct saved_test){};
    /* Read the file again, since the setter may have edited it during the search. */
    CLEANUP(text_release) struct text contents = {};
    CLEANUP(problem_release) struct problem current = {};
    CLEANUP(strings_release) struct strings keys = {};
    const struct new_test test = {failure, &keys, jobs};
    size_t index;
    if (file_read(problem->path, CONFIG_MAX_BYTES, &contents, error) &&
        problem_parse(&current, problem->directory, text_get_string(&contents), contents.length,
                      error) &&
        problem_find_group(&current, group, &index, error) &&
        (index == NO_GROUP || copy_group_keys(current.path, &contents, index, &keys, error)) &&
        find_test(&current, &contents, &test, saved, error) &&
        (saved->name || append_group(&current, &contents, &test, saved, error)))
        return true;
    pointer_free(&saved->name);
    CLEANUP(message_release) struct message reason = error_to_message(error);
    return fail(error, error->code, "stress.not-added", "the test was not added: %p",
                NESTED(&reason));
}
