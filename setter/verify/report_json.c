#include "setter/verify/report.h"

static json_t *findings_to_json(const struct verification *result, enum severity severity)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->finding_count; i++) {
        const struct finding *finding = &result->findings[i];
        if (finding->severity == severity)
            json_array_append_new(list,
                                  json_pack("{ss so}", "code", finding->code, "message",
                                            json_from_string(message_get_text(&finding->message))));
    }
    return list;
}

static json_t *range_to_json(struct range range)
{
    return json_pack("{sI sI}", "min", (json_int_t)range.min, "max", (json_int_t)range.max);
}

static json_t *coverage_to_json(const struct verification *result)
{
    const struct coverage *coverage = &result->coverage;
    json_t *depths = json_array();
    for (long depth = 0; depth <= coverage->max_depth; depth++)
        json_array_append_new(depths, json_integer(coverage->depth_histogram[depth]));
    // clang-format off
    return json_pack("{sI sI sI sI so sI so so so so so s{si si} so sI sI}",
        "boards", (json_int_t)coverage->boards,
        "distinct", (json_int_t)coverage->distinct,
        "solved", (json_int_t)coverage->solved,
        "unsolvable", (json_int_t)coverage->unsolvable,
        "depths", depths,
        "unmeasured", (json_int_t)coverage->unmeasured,
        "deepest_allowed", json_from_optional_integer(coverage->required_depth >= 0, coverage->required_depth),
        "cells", json_from_optional_integer(coverage->cells, coverage->cells),
        "blank_cells", json_from_optional_integer(coverage->cells, coverage->blank_cells),
        "rows", range_to_json(coverage->rows),
        "columns", range_to_json(coverage->columns),
        "largest", "rows", coverage->largest.rows, "columns", coverage->largest.columns,
        "cases", range_to_json(coverage->cases),
        "solved_twice", (json_int_t)result->cross_checked,
        "damaged_answers", (json_int_t)result->mutated_answers);
    // clang-format on
}

static json_t *mistakes_to_json(const struct verification *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->mistake_count; i++) {
        const struct mistake_report *mistake = &result->mistakes[i];
        json_array_append_new(list, json_pack("{ss ss si si}", "name", mistake->name, "description",
                                              mistake->description, "variants", mistake->models,
                                              "missed", mistake->missed));
    }
    return list;
}

static json_t *sample_to_json(const struct sample_result *sample)
{
    bool timed = sample->slowest_test != nullptr;
    // clang-format off
    return json_pack("{so ss ss? so so sb so}",
        "name", json_from_string(sample->name),
        "expected", expectation_directories[sample->expected],
        "verdict", sample->skipped ? nullptr : verdict_get_name(sample->verdict),
        "limit_ms", json_from_optional_integer(timed, sample->limit_ms),
        "cpu_ms", json_from_optional_integer(timed, sample->cpu_ms),
        "stopped", sample->stopped,
        "slowest_test", json_from_string(sample->slowest_test));
    // clang-format on
}

static json_t *timing_to_json(const struct timing *timing)
{
    return json_pack(
        "{so so so}", "limit_ms", json_integer(timing->limit_ms), "proposed_limit_ms",
        json_from_optional_integer(timing->proposed_limit_ms, timing->proposed_limit_ms),
        "proposed_cases",
        json_from_optional_integer(timing->proposed_cases, timing->proposed_cases));
}

static json_t *existing_to_json(const struct verification *result)
{
    if (result->existing_inputs == 0)
        return json_null();
    return json_pack("{sI sI sI}", "inputs", (json_int_t)result->existing_inputs, "respaced",
                     (json_int_t)result->respaced_inputs, "answers",
                     (json_int_t)result->answers_checked);
}

static json_t *written_to_json(const struct written_tests *written)
{
    if (!written->directory)
        return json_null();
    return json_pack("{so sI sI}", "folder", json_from_string(written->directory), "tests",
                     (json_int_t)written->tests, "boards", (json_int_t)written->boards);
}

json_t *verification_to_json(const char *problem, const struct verification *result, bool strict)
{
    json_t *samples = json_array();
    for (size_t i = 0; i < result->sample_count; i++)
        json_array_append_new(samples, sample_to_json(&result->samples[i]));
    // clang-format off
    return json_pack("{si so sb so so sI ss so so so so so so}",
        "format", VERIFY_FORMAT,
        "problem", json_from_string(problem),
        "passed", verification_passed(result, strict),
        "faults", findings_to_json(result, SEVERITY_FAULT),
        "warnings", findings_to_json(result, SEVERITY_WARNING),
        "tests", (json_int_t)result->test_count,
        "tests_hash", result->tests_hash.hex,
        "existing", existing_to_json(result),
        "written", written_to_json(&result->written),
        "coverage", result->coverage.boards > 0 ? coverage_to_json(result) : json_null(),
        "mistakes", mistakes_to_json(result),
        "submissions", samples,
        "timing", result->readable ? timing_to_json(&result->timing) : json_null());
    // clang-format on
}
