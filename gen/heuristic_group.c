#include "gen/heuristic_group.h"

#include "common/text/choice.h"

const char *const baseline_names[] = {"zero", "misplaced", "manhattan", "conflicts", nullptr};

static const char *const property_names[] = {"zero-at-goal", "admissible", "consistent",
                                             "dominates", nullptr};

[[nodiscard]] static bool check_no_other_keys(struct config_node item, struct error *error)
{
    static const char *const keys[] = {"name", "points", "hidden", "property", "baseline", nullptr};
    for (size_t i = 0; i < config_count_items(item); i++)
        if (choice_find(keys, config_get_item(item, i).key) < 0)
            return fail_config(error, config_get_item(item, i), "group.key-with-estimate",
                               "with answer.estimate a group is one test of all the audited "
                               "boards; remove this key");
    return true;
}

bool heuristic_group_configure(struct heuristic_group *group, bool estimate,
                               struct config_node item, struct error *error)
{
    struct config_node property = config_get_member(item, "property");
    struct config_node baseline = config_get_member(item, "baseline");
    if (!estimate) {
        struct config_node unexpected = config_is_present(property) ? property : baseline;
        return !config_is_present(unexpected) ||
               fail_config(error, unexpected, "group.needs-estimate",
                           "this grades a heuristic; set answer.estimate to true");
    }
    int property_index = 0, baseline_index = 0;
    if (!config_is_present(property))
        return fail_config(error, property, "group.missing-property",
                           "missing; choose zero-at-goal, admissible, consistent or dominates");
    if (!config_read_choice(property, property_names, &property_index, error) ||
        !config_read_choice(baseline, baseline_names, &baseline_index, error))
        return false;
    *group = (struct heuristic_group){(enum property)property_index,
                                      (enum heuristic_kind)baseline_index};
    bool dominates = group->property == PROPERTY_DOMINATES;
    if (dominates && !config_is_present(baseline))
        return fail_config(error, baseline, "group.missing-baseline",
                           "missing; choose misplaced, manhattan or conflicts");
    if (!dominates && config_is_present(baseline))
        return fail_config(error, baseline, "group.baseline-needs-dominates",
                           "goes only with 'property: dominates'");
    return check_no_other_keys(item, error);
}
