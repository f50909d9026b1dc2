#include <math.h>

#include "common/i18n/message_json.h"
#include "lab/audit.h"

static json_t *example_to_json(struct heuristic_audit *audit, int32_t number)
{
    return json_pack("{so si so}", "board", board_to_json(audit_get_board(&audit->boards, number)),
                     "distance", audit_get_distance(&audit->boards, number), "estimate",
                     json_from_number(audit->run.estimates[number]));
}

static json_t *violation_to_json(struct heuristic_audit *audit, struct violation violation)
{
    if (violation.count == 0)
        return json_null();
    json_t *example = example_to_json(audit, violation.board);
    if (violation.neighbour != NO_NODE) {
        json_object_set_new(example, "move", json_stringn(&MOVE_LETTERS[violation.move], 1));
        json_object_set_new(example, "neighbour", example_to_json(audit, violation.neighbour));
    }
    return example;
}

static json_t *expanded_to_json(struct search_cost cost)
{
    return cost.known ? json_from_number(round(cost.expanded * 100) / 100) : json_null();
}

static json_t *standards_to_json(struct heuristic_audit *audit)
{
    json_t *standards = json_object();
    for (int i = 0; i < BASELINE_COUNT; i++) {
        const struct baseline_comparison *baseline = &audit->findings.baselines[i];
        // clang-format off
        json_t *fields = json_pack("{sb sI sI so so}",
            "dominated", baseline->lower.count == 0,
            "higher", (json_int_t)baseline->higher,
            "lower", (json_int_t)baseline->lower.count,
            "counterexample", violation_to_json(audit, baseline->lower),
            "expanded", expanded_to_json(baseline->cost));
        // clang-format on
        json_object_set_new(standards, lab_heuristic_names[baseline->kind], fields);
    }
    return standards;
}

static json_t *findings_to_json(struct heuristic_audit *audit)
{
    const struct findings *findings = &audit->findings;
    struct search_cost cost = findings->cost;
    json_t *counterexamples =
        json_pack("{so so so}", "zero_at_goal",
                  findings->zero_at_goal ? json_null() : example_to_json(audit, 0), "admissible",
                  violation_to_json(audit, findings->overestimates), "consistent",
                  violation_to_json(audit, findings->inconsistencies));
    json_t *astar =
        json_pack("{sI sI so so}", "boards", (json_int_t)audit->boards.probes.count, "depth",
                  (json_int_t)audit->boards.probe_depth, "expanded", expanded_to_json(cost),
                  "shortest", json_from_optional_integer(cost.known, cost.shortest));
    // clang-format off
    return json_pack("{sb sb sb sI sI so so so}",
        "zero_at_goal", findings->zero_at_goal,
        "admissible", findings->overestimates.count == 0,
        "consistent", findings->inconsistencies.count == 0,
        "overestimates", (json_int_t)findings->overestimates.count,
        "inconsistent_moves", (json_int_t)findings->inconsistencies.count,
        "counterexamples", counterexamples,
        "astar", astar,
        "standards", standards_to_json(audit));
    // clang-format on
}

static json_t *failure_to_json(struct heuristic_audit *audit)
{
    const struct heuristic_run *run = &audit->run;
    bool has_board = run->board != NO_NODE;
    return json_pack("{so so}", "board",
                     has_board ? board_to_json(audit_get_board(&audit->boards, run->board))
                               : json_null(),
                     "errors", json_from_string(text_get_string(&run->errors)));
}

json_t *heuristic_audit_to_json(struct heuristic_audit *audit)
{
    const struct heuristic_run *run = &audit->run;
    // clang-format off
    json_t *object = json_pack("{si so so ss so so si sb}",
        "format", LAB_FORMAT,
        "name", json_from_string(audit->source),
        "language", json_from_string(run->language),
        "verdict", verdict_get_name(heuristic_audit_get_verdict(audit)),
        "size", size_to_json(audit->boards.goal),
        "goal", board_to_json(audit->boards.goal),
        "boards", audit->boards.count,
        "exhaustive", audit->boards.complete);
    // clang-format on
    message_to_json(object, "message", &run->message);
    json_object_update_new(object, run->verdict == VERDICT_AC ? findings_to_json(audit)
                                                              : failure_to_json(audit));
    return object;
}
