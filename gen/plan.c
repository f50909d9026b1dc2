#include "gen/plan.h"

#include <string.h>
#include <strings.h>

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/choice.h"
#include "common/text/units.h"
#include "gen/input_files.h"
#include "gen/listed_boards.h"
#include "puzzle/config/answer_config.h"

constexpr int MAX_NAME_LENGTH = 40;
constexpr int MAX_POINTS = 1000000;
constexpr int MAX_DEPTH = 1000000;
static constexpr char DEFAULT_SEED[] = "179";

static const char *const group_keys[] = {
    "name",     "points",    "scoring",  "partial_credit", "hidden",      "tests",
    "cases",    "size",      "solvable", "depth",          "blank",       "boards",
    "traps",    "hardest",   "files",    "accept",         "search",      "property",
    "baseline", "arguments", "stdin",    "input_file",     "output_file", nullptr};
/* Each in the order of its enum. */
static const char *const scoring_names[] = {"each", "all", nullptr};
static const char *const hardest_names[] = {"astar", "idastar", nullptr};
const char *const trap_set_names[] = {"classic-1", "classic-2", nullptr};
static const char *const origin_keys[] = {nullptr, "boards", "traps", "hardest"};

[[nodiscard]] static bool read_name(struct plan *plan, struct group *group, struct config_node node,
                                    struct error *error)
{
    const char *name = nullptr;
    if (!config_read_text(node, &name, error))
        return false;
    if (!name)
        return fail_config(error, node, "group.missing-name",
                           "every group needs one, such as 'name: random'");
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-_");
    if (length == 0 || length > MAX_NAME_LENGTH || name[length] || name[0] == '-')
        return fail_config(error, node, "group.invalid-name",
                           "'%.60s' will name a directory: use up to %d of a-z, 0-9, '_' and, "
                           "after the first, '-'",
                           name, MAX_NAME_LENGTH);
    for (const struct group *other = plan->groups; other < group; other++)
        if (string_equals(other->name, name))
            return fail_config(error, node, "group.duplicate-name",
                               "the group on line %ld is also called '%s'", other->line, name);
    group->name = string_copy(name);
    return true;
}

[[nodiscard]] static bool read_partial_credit(struct group *group, const struct rules *rules,
                                              struct config_node node, struct error *error)
{
    const char *text = "0";
    if (!config_read_text(node, &text, error))
        return false;
    char *end;
    group->partial_credit = strtod(text, &end);
    if (end == text || *end || text[strspn(text, "0123456789.")] || group->partial_credit > 1)
        return fail_config(error, node, "group.invalid-partial-credit",
                           "'%.60s' is not a share from 0 to 1, such as 0.5", text);
    return group->partial_credit == 0 ||
           (rules_require_path(rules) && rules->accept != ACCEPT_ANY) ||
           rules->search != REQUIRE_NO_SEARCH ||
           fail_config(error, node, "group.partial-credit-needs-shortest",
                       "this needs a problem that asks for a shortest {path}");
}

[[nodiscard]] static bool read_scoring(struct group *group, const struct rules *rules,
                                       struct config_node item, struct error *error)
{
    int scoring = SCORING_EACH;
    struct config_node hidden = config_get_member(item, "hidden");
    if (!config_read_number(config_get_member(item, "points"), 0, MAX_POINTS, &group->points,
                            error) ||
        !config_read_choice(config_get_member(item, "scoring"), scoring_names, &scoring, error) ||
        !config_read_flag(hidden, &group->hidden, error) ||
        !read_partial_credit(group, rules, config_get_member(item, "partial_credit"), error))
        return false;
    group->scoring = (enum scoring)scoring;
    return !group->hidden || !group_is_sample(group) ||
           fail_config(error, hidden, "group.hidden-sample",
                       "the samples are printed in the statement; rename the group");
}

[[nodiscard]] static bool read_size(struct group *group, const struct rules *rules,
                                    struct config_node node, struct error *error)
{
    const char *text = nullptr;
    if (!config_read_text(node, &text, error))
        return false;
    if (!text)
        return true;
    CLEANUP(pointer_free) char *rows = string_copy(text);
    char *separator = strchr(rows, 'x');
    if (separator)
        *separator = '\0';
    if (parse_range(rows, rules->rows.min, rules->rows.max, &group->rows, error) &&
        parse_range(separator ? separator + 1 : rows, rules->columns.min, rules->columns.max,
                    &group->columns, error))
        return true;
    CLEANUP(message_release) struct message cause = error_to_message(error);
    return fail_config(error, node, "group.invalid-size",
                       "expected ROWSxCOLUMNS within what `board` allows: %p", NESTED(&cause));
}

[[nodiscard]] static bool read_solvable(struct group *group, struct config_node node,
                                        struct error *error)
{
    const char *text = "true";
    bool solvable = true;
    if (!config_read_text(node, &text, error))
        return false;
    if (strcasecmp(text, "mixed") == 0)
        group->solvable = SOLVABLE_MIXED;
    else if (config_read_flag(node, &solvable, error))
        group->solvable = solvable ? SOLVABLE_ONLY : UNSOLVABLE_ONLY;
    else
        return fail_config(error, node, "group.invalid-solvable",
                           "'%.60s' is not true, false or mixed", text);
    return true;
}

bool depth_parse(const char *text, enum depth_kind *kind, struct range *depth, struct error *error)
{
    *kind = string_equals(text, "any")       ? DEPTH_ANY
            : string_equals(text, "deepest") ? DEPTH_DEEPEST
                                             : DEPTH_RANGE;
    if (*kind != DEPTH_RANGE || parse_range(text, 0, MAX_DEPTH, depth, error))
        return true;
    CLEANUP(message_release) struct message cause = error_to_message(error);
    return fail(error, ERROR_INPUT, "group.invalid-depth", "expected 20, 10-28, deepest or any: %p",
                NESTED(&cause));
}

[[nodiscard]] static bool read_random(struct group *group, struct config_node item,
                                      struct error *error)
{
    static const char *const blank_names[] = {"any", "every-cell", nullptr};
    struct config_node depth = config_get_member(item, "depth");
    const char *text = "any";
    int blank = 0;
    if (!read_solvable(group, config_get_member(item, "solvable"), error) ||
        !config_read_text(depth, &text, error))
        return false;
    if (!depth_parse(text, &group->depth_kind, &group->depth, error))
        return fail_within_config(error, depth);
    if (!config_read_choice(config_get_member(item, "blank"), blank_names, &blank, error))
        return false;
    group->blank_in_every_cell = blank == 1;
    return true;
}

[[nodiscard]] static bool read_listed(struct group *group, const struct rules *rules,
                                      struct config_node item, struct error *error)
{
    struct config_node boards = config_get_member(item, "boards"),
                       tests = config_get_member(item, "tests");
    if (!listed_boards_read(group, rules, boards, error))
        return false;
    long files = ((long)group->boards.count + group->cases - 1) / group->cases;
    if (files > MAX_GROUP_TESTS)
        return fail_config(error, boards, "group.listed-too-many-files",
                           "these make %ld files; a group has at most %d", files, MAX_GROUP_TESTS);
    if (config_is_present(tests) && group->tests != files)
        return fail_config(error, tests, "group.tests-mismatch",
                           "the listed boards make %ld {file|files}; leave this out", files);
    group->tests = files;
    return true;
}

/* Sets group->origin from `boards`, `traps` or `hardest`, and rejects keys that conflict with
 * it. */
[[nodiscard]] static bool find_origin(struct group *group, struct config_node item,
                                      struct error *error)
{
    static const char *const exclusive_keys[] = {"boards",   "traps", "hardest",
                                                 "solvable", "depth", "blank"};
    for (enum origin origin = ORIGIN_HARDEST; origin > ORIGIN_RANDOM; origin--)
        if (config_is_present(config_get_member(item, origin_keys[origin])))
            group->origin = origin;
    const char *key = origin_keys[group->origin];
    for (size_t i = 0; key && i < COUNT_OF(exclusive_keys); i++) {
        struct config_node other = config_get_member(item, exclusive_keys[i]);
        if (config_is_present(other) && !string_equals(exclusive_keys[i], key))
            return fail_config(error, other, "group.conflicting-key",
                               "does not go with `%s`; make it a group of its own", key);
    }
    return true;
}

/* The files determine the boards, so every other key that selects boards is rejected. */
[[nodiscard]] static bool read_files(struct group *group, const struct rules *rules,
                                     struct config_node item, struct error *error)
{
    static const char *const conflicting_keys[] = {
        "boards", "traps", "hardest", "solvable", "depth", "blank", "tests", "cases", "size"};
    for (size_t i = 0; i < COUNT_OF(conflicting_keys); i++)
        if (config_is_present(config_get_member(item, conflicting_keys[i])))
            return fail_config(error, config_get_member(item, conflicting_keys[i]),
                               "group.key-with-files",
                               "does not go with `files`, each of which is one test");
    group->origin = ORIGIN_LISTED;
    return input_files_read(group, rules, config_get_member(item, "files"), error);
}

[[nodiscard]] static bool read_boards(struct group *group, const struct rules *rules,
                                      struct config_node item, struct error *error)
{
    if (config_is_present(config_get_member(item, "files")))
        return read_files(group, rules, item, error);
    int traps = 0, hardest = 0;
    if (!find_origin(group, item, error) ||
        !config_read_choice(config_get_member(item, "traps"), trap_set_names, &traps, error) ||
        !config_read_choice(config_get_member(item, "hardest"), hardest_names, &hardest, error))
        return false;
    group->traps = (enum trap_set)traps;
    group->hardest = (enum plain_search)hardest;
    return group->origin == ORIGIN_LISTED ? read_listed(group, rules, item, error)
                                          : read_random(group, item, error);
}

[[nodiscard]] static bool read_group(struct plan *plan, const struct rules *rules,
                                     struct config_node item, struct error *error)
{
    struct group *group = &plan->groups[plan->group_count++];
    group_init(group, rules);
    group->rules = *rules;
    group->line = item.line;
    if (!config_expect_keys(item, group_keys, error) ||
        !read_name(plan, group, config_get_member(item, "name"), error) ||
        !heuristic_group_configure(&group->heuristic, rules->estimate, item, error))
        return false;
    if (rules->estimate)
        return read_scoring(group, rules, item, error);
    if (!config_read_number(config_get_member(item, "tests"), 1, MAX_GROUP_TESTS, &group->tests,
                            error) ||
        !config_read_number(config_get_member(item, "cases"), 1, MAX_GROUP_BOARDS, &group->cases,
                            error) ||
        !read_size(group, rules, config_get_member(item, "size"), error) ||
        !answer_configure_group(&group->rules, item, group->rows.max * group->columns.max, error) ||
        !read_scoring(group, &group->rules, item, error) ||
        !read_boards(group, &group->rules, item, error))
        return false;
    const char *key;
    return group_check(group, &group->rules, &key, error) ||
           fail_within_config(error, config_get_member(item, key));
}

bool plan_configure(struct plan *plan, const struct rules *rules, struct config_node root,
                    struct error *error)
{
    *plan = (struct plan){.file = string_copy(root.config->name)};
    struct config_node version = config_get_member(root, "generator"),
                       groups = config_get_member(root, "groups");
    long generator = 1;
    const char *seed = DEFAULT_SEED;
    if (!config_read_number(version, 1, INT32_MAX, &generator, error) ||
        !config_read_text(config_get_member(root, "seed"), &seed, error) ||
        !config_expect_list(groups, error))
        return false;
    if (generator > NEWEST_GENERATOR)
        return fail_config(error, version, "plan.newer-generator",
                           "version %ld needs a newer tilejudge; this one has %d", generator,
                           NEWEST_GENERATOR);
    if (config_count_items(groups) > MAX_GROUPS)
        return fail_config(error, groups, "plan.too-many-groups", "a problem has at most %d",
                           MAX_GROUPS);
    plan->generator = (int)generator;
    plan->seed = string_copy(seed);
    plan->groups = ALLOCATE(struct group, config_count_items(groups));
    for (size_t i = 0; i < config_count_items(groups); i++)
        if (!read_group(plan, rules, config_get_item(groups, i), error))
            return false;
    for (size_t i = 0; i < config_count_items(groups); i++)
        if (!input_files_check_patterns(
                plan, config_get_member(config_get_item(groups, i), "files"), error))
            return false;
    return true;
}

bool plan_find_group(const struct plan *plan, const char *name, size_t *group, struct error *error)
{
    if (plan->group_count == 0)
        return fail(error, ERROR_INPUT, "plan.no-groups", "unknown group '%.60s'; %s has no groups",
                    name, plan->file);
    CLEANUP(pointer_free) const char **names = ALLOCATE(const char *, plan->group_count + 1);
    for (size_t i = 0; i < plan->group_count; i++)
        names[i] = plan->groups[i].name;
    int index = 0;
    if (!choice_parse(names, name, "group", &index, error))
        return false;
    *group = (size_t)index;
    return true;
}

bool group_changes_rules(const struct group *group, const struct rules *problem_rules)
{
    return group->rules.accept != problem_rules->accept ||
           group->rules.search != problem_rules->search;
}

void plan_release(struct plan *plan)
{
    for (size_t i = 0; i < plan->group_count; i++) {
        struct group *group = &plan->groups[i];
        for (size_t k = 0; k < group->file_count; k++) {
            free(group->files[k].name);
            free(group->files[k].path);
        }
        free(group->files);
        free(group->name);
        case_list_release(&group->boards);
    }
    free(plan->groups);
    free(plan->seed);
    free(plan->file);
    *plan = (struct plan){};
}
