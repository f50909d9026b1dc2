/* Grades a student's heuristic against true distances: see docs/reference/commands/lab-audit.md. */
#pragma once

#include "judge/grade/heuristic/properties.h"
#include "lab/heuristic_run.h"
#include "lab/method.h"

/* What A* costs with one heuristic, as a mean over the `trials` of struct audit_boards. */
struct search_cost {
    bool known; /* false if the search needed a board that was not audited */
    double expanded;
    long shortest; /* the boards on which its path is a shortest one */
};

/* A comparison with one of the standard heuristics. */
struct baseline_comparison {
    enum heuristic_kind kind;
    long higher;
    struct violation lower;
    struct search_cost cost; /* of the standard heuristic */
};

constexpr int BASELINE_COUNT = 3;

struct findings {
    bool zero_at_goal;
    struct violation overestimates;
    struct violation inconsistencies; /* counts moves */
    struct search_cost cost;
    struct baseline_comparison baselines[BASELINE_COUNT];
};

struct heuristic_audit {
    const char *source;
    struct audit_boards boards;
    struct heuristic_run run;
    struct findings findings; /* if the run's verdict is AC */
};

/* Fails for bad input or a judge error, not for a bad verdict. Release even after failure. */
[[nodiscard]] bool heuristic_audit_run(struct heuristic_audit *audit, const char *source,
                                       const struct audit_request *request,
                                       const struct grader_options *options, struct error *error);
void heuristic_audit_release(struct heuristic_audit *audit);

/* AC if the heuristic is zero at the goal, admissible and consistent. */
enum verdict heuristic_audit_get_verdict(const struct heuristic_audit *audit);

json_t *heuristic_audit_to_json(struct heuristic_audit *audit);
void heuristic_audit_print(struct heuristic_audit *audit, FILE *stream);
