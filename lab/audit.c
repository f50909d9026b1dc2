#include "lab/audit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/text/units.h"

constexpr struct search_limits SEARCH_LIMITS = {2000000, 512 * MIB};

struct lookup {
    struct audit_boards *boards;
    const double *estimates;
    bool has_unaudited_board;
};

static double look_up_estimate(void *context, const struct board *board)
{
    struct lookup *lookup = context;
    int32_t number = audit_find_board(lookup->boards, board);
    lookup->has_unaudited_board |= number == NO_NODE;
    return number == NO_NODE ? INFINITY : lookup->estimates[number];
}

static void add_search_cost(const struct audit_boards *boards, struct search_cost *cost,
                            struct astar_result result)
{
    cost->known &= result.status == ASTAR_SOLVED;
    cost->expanded += (double)result.expanded / (double)boards->probes.count;
    cost->shortest += result.path && (long)strlen(result.path) == boards->probe_depth;
    free(result.path);
}

static struct search_cost measure_search_cost(struct audit_boards *boards, const double *estimates)
{
    struct search_cost cost = {.known = true};
    struct lookup lookup = {boards, estimates, false};
    for (size_t i = 0; cost.known && i < boards->probes.count; i++) {
        struct search_request request = {
            .kind = SEARCH_ASTAR,
            .start = &boards->probes.items[i].start,
            .goal = boards->goal,
            .estimate = look_up_estimate,
            .estimate_context = &lookup,
            .max_expanded = SEARCH_LIMITS.nodes,
            .max_bytes = SEARCH_LIMITS.bytes,
        };
        add_search_cost(boards, &cost, textbook_search(&request));
        cost.known &= !lookup.has_unaudited_board;
    }
    return cost;
}

static struct baseline_comparison compare_with_baseline(struct audit_boards *boards,
                                                        const double *estimates,
                                                        enum heuristic_kind kind)
{
    struct baseline_comparison comparison = {.kind = kind, .cost.known = true};
    comparison.lower = find_lower_estimates(boards, estimates, kind, &comparison.higher);

    struct method method = {.search = SEARCH_ASTAR, .heuristic = (int)kind};
    for (size_t i = 0; i < boards->probes.count; i++) {
        struct search_request request = {.start = &boards->probes.items[i].start,
                                         .goal = boards->goal};
        add_search_cost(boards, &comparison.cost,
                        method_run(method, SEARCH_LIMITS, nullptr, request));
    }
    return comparison;
}

static struct findings audit_estimates(struct audit_boards *boards, const double *estimates)
{
    static const enum heuristic_kind baselines[BASELINE_COUNT] = {
        HEURISTIC_MISPLACED, HEURISTIC_MANHATTAN, HEURISTIC_CONFLICTS};
    struct findings findings = {
        .zero_at_goal = is_zero_at_goal(estimates),
        .overestimates = find_overestimates(boards, estimates),
        .inconsistencies = find_inconsistencies(boards, estimates),
        .cost = measure_search_cost(boards, estimates),
    };
    for (int i = 0; i < BASELINE_COUNT; i++)
        findings.baselines[i] = compare_with_baseline(boards, estimates, baselines[i]);
    return findings;
}

bool heuristic_audit_run(struct heuristic_audit *audit, const char *source,
                         const struct audit_request *request, const struct grader_options *options,
                         struct error *error)
{
    *audit = (struct heuristic_audit){.source = source};
    if (!lab_check_size(request->goal, error) ||
        !audit_boards_init(&audit->boards, request, error) ||
        !heuristic_run_init(&audit->run, source, &audit->boards, options, error))
        return false;
    if (audit->run.verdict == VERDICT_AC)
        audit->findings = audit_estimates(&audit->boards, audit->run.estimates);
    return true;
}

void heuristic_audit_release(struct heuristic_audit *audit)
{
    heuristic_run_release(&audit->run);
    audit_boards_release(&audit->boards);
}

enum verdict heuristic_audit_get_verdict(const struct heuristic_audit *audit)
{
    if (audit->run.verdict != VERDICT_AC)
        return audit->run.verdict;
    const struct findings *findings = &audit->findings;
    bool has_violation = findings->overestimates.count || findings->inconsistencies.count;
    return findings->zero_at_goal && !has_violation ? VERDICT_AC : VERDICT_WA;
}
