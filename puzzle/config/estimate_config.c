#include "puzzle/config/estimate_config.h"

/* The audit needs the true distance of each board that it samples. */
constexpr int MAX_ESTIMATE_CELLS = 25;

[[nodiscard]] static bool check_no_other_keys(struct config_node root, struct error *error)
{
    struct config_node input = config_get_member(root, "input"),
                       answer = config_get_member(root, "answer");
    if (config_count_items(input) > 0)
        return fail_config(error, config_get_item(input, 0), "estimate.input-key",
                           "with answer.estimate the input is one board per line; remove this key");
    for (size_t i = 0; i < config_count_items(answer); i++)
        if (!string_equals(config_get_item(answer, i).key, "estimate"))
            return fail_config(error, config_get_item(answer, i), "estimate.answer-key",
                               "with answer.estimate the answer is one number; remove this key");
    return true;
}

bool estimate_configure(struct rules *rules, struct config_node root, struct error *error)
{
    struct config_node estimate = config_get_member(config_get_member(root, "answer"), "estimate");
    if (!config_read_flag(estimate, &rules->estimate, error))
        return false;
    if (!rules->estimate)
        return true;
    if (rules->rows.min != rules->rows.max || rules->columns.min != rules->columns.max ||
        rules->goal == GOAL_PER_CASE)
        return fail_config(error, estimate, "estimate.one-size",
                           "a heuristic is tested on one size and one goal");
    if (rules->rows.min < 2 || rules->columns.min < 2 ||
        rules->rows.max * rules->columns.max > MAX_ESTIMATE_CELLS)
        return fail_config(error, estimate, "estimate.size-range",
                           "a heuristic is tested on boards from 2x2 up to %d cells",
                           MAX_ESTIMATE_CELLS);
    rules->cases = CASES_UNTIL_EOF;
    rules_set_template(&rules->solvable, "{count}");
    rules_set_template(&rules->unsolvable, nullptr);
    return check_no_other_keys(root, error);
}
