/* The ICPC problem package format: version 2025-09, and the legacy one that Kattis installs. */
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "common/text/escape.h"
#include "setter/export/icpc_data.h"
#include "setter/export/latex.h"
#include "setter/export/standalone.h"

/* The UUID comes from the name and the seed, so it survives edits and differs for a new problem. */
static void add_uuid(struct text *yaml, const struct problem *problem)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "package uuid");
    hash_add_string(&hash, problem->name);
    hash_add_string(&hash, problem->plan.seed);
    struct digest digest = hash_finish(&hash);
    const char *hex = digest.hex;
    /* The two 8s are the version (8, custom) and the variant of the UUID. */
    text_printf(yaml, "uuid: %.8s-%.4s-8%.3s-8%.3s-%.12s\n", hex, hex + 8, hex + 12, hex + 15,
                hex + 18);
}

/* The default grants nothing: each use needs the owner's permission. */
static void add_rights(struct text *yaml, const struct export_request *request)
{
    const char *license = request->license ? request->license : license_names[0];
    text_printf(yaml, "license: %s\n", license);
    if (!string_equals(license, "public domain"))
        text_add_yaml_line(yaml, "rights_owner",
                           request->owner ? request->owner : "The authors of this problem");
}

static void add_size_limits(struct text *yaml, const struct export_input *input)
{
    text_printf(yaml, "  memory: %ld\n", round_up_to_mib(input->memory_bytes, "memory"));
    text_printf(yaml, "  output: %ld\n",
                round_up_to_mib(input->problem->limits.output_bytes, "output"));
}

static void warn_of_package_name(const char *output_path)
{
    CLEANUP(pointer_free) char *name = path_copy_basename(output_path);
    const char *suffix = name + strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789");
    if (*suffix && !string_equals(suffix, ".zip"))
        report_warning("bad-problem-id", "export.bad-problem-id",
                       "hosts take the problem's id from the name '%s', and allow only a-z and 0-9",
                       name);
}

[[nodiscard]] static bool check_points(const struct export_input *input, struct error *error)
{
    const struct plan *plan = &input->problem->plan;
    struct test_range samples = get_sample_tests(input);
    if (!input->request->scoring) {
        if (icpc_sum_points(plan) > 0)
            report_warning("points-changed", "export.pass-fail",
                           "the problem is exported as pass-fail; --scoring keeps the points");
        return true;
    }
    if (samples.count > 0 && plan->groups[samples.first->group].points > 0)
        report_warning("points-changed", "export.sample-points",
                       "group sample: the format gives samples no points");
    return icpc_sum_points(plan) > 0 ||
           fail(error, ERROR_INPUT, "export.scoring-needs-points",
                "--scoring needs a group with points, other than the samples");
}

[[nodiscard]] static bool add_shared_parts(const struct export_input *input,
                                           const char *checker_directory, struct package *package,
                                           struct error *error)
{
    const struct rules *rules = &input->problem->rules;
    if (!check_points(input, error))
        return false;
    warn_of_package_name(input->request->output_path);
    warn_of_lost_settings(input);
    icpc_add_tests(input, package);
    icpc_add_submissions(input, package);
    struct package_file *checker = package_add(package, "%s/checker.c", checker_directory);
    struct package_file *validator = package_add(package, "input_validators/validator/validator.c");
    return generate_checker_source(rules, CONVENTION_ICPC, &checker->bytes, error) &&
           generate_validator_source(rules, CONVENTION_ICPC, &validator->bytes, error);
}

static struct text *add_test_group(struct package *package, const char *directory)
{
    struct text *yaml = &package_add(package, "%s/test_group.yaml", directory)->bytes;
    text_add(yaml, "output_validator_args: [case_sensitive]\n");
    return yaml;
}

static void add_scoring(struct text *yaml, long points, bool is_all_or_nothing)
{
    text_printf(yaml, "max_score: %ld\nscore_aggregation: %s\n", points,
                is_all_or_nothing ? "pass-fail" : "sum");
}

static void add_test_groups(const struct export_input *input, struct package *package)
{
    const struct plan *plan = &input->problem->plan;
    if (get_sample_tests(input).count > 0)
        add_test_group(package, "data/sample");
    /* BAPCtools tests the checker on outputs that it takes to be valid, under this directory's
     * settings. Without `case_sensitive`, it would expect the checker to ignore letter case. */
    add_test_group(package, "data/valid_output");
    struct text *secret = add_test_group(package, "data/secret");
    if (!input->request->scoring)
        return;
    add_scoring(secret, icpc_sum_points(plan), false);
    for (size_t i = 0; i < plan->group_count; i++) {
        const struct group *group = &plan->groups[i];
        CLEANUP(pointer_free) char *directory = icpc_get_group_directory(plan, i);
        if (!group_is_sample(group))
            add_scoring(add_test_group(package, directory), group->points,
                        group->scoring == SCORING_ALL);
    }
}

bool write_icpc(const struct export_input *input, struct package *package, struct error *error)
{
    struct text *yaml = &package_add(package, "problem.yaml")->bytes;
    text_printf(yaml, "problem_format_version: 2025-09\ntype: %s\nname:\n",
                input->request->scoring ? "scoring" : "pass-fail");
    for (size_t i = 0; i < input->statements.count; i++) {
        const struct statement *statement = &input->statements.items[i];
        /* Quoted, since YAML reads Norwegian, "no", as false. */
        CLEANUP(pointer_free) char *key = string_printf("  \"%s\"", statement->language);
        text_add_yaml_line(yaml, key, statement->title);
        /* The format also allows Markdown, but BAPCtools does not. */
        struct package_file *latex =
            package_add(package, "statement/problem.%s.tex", statement->language);
        text_add(&latex->bytes, "\\problemname{}\n\n");
        text_add_markdown_as_latex(&latex->bytes, statement->body, &input->statements);
    }
    add_images(input, "statement", package);
    add_uuid(yaml, input->problem);
    add_rights(yaml, input->request);
    text_printf(yaml, "limits:\n  time_limit: %.10g\n", (double)input->time_ms / 1000);
    if (input->time_ms % 1000)
        text_add(yaml, "  time_resolution: 0.001\n");
    add_size_limits(yaml, input);
    add_test_groups(input, package);
    report_warning("host-format", "export.domjudge-needs-legacy",
                   "DOMjudge up to 9.0 ignores this format's time limit, and 8.3 "
                   "its checker too; for DOMjudge, use --to icpc-legacy");
    return add_shared_parts(input, "output_validator", package, error);
}

/* A directory inherits the keys that it does not set, so every key is written. */
static void add_legacy_scoring(struct package *package, const char *directory, const char *flags,
                               long points, double test_points)
{
    text_printf(&package_add(package, "%s/testdata.yaml", directory)->bytes,
                "on_reject: continue\ngrader_flags: %s\nrange: 0 %ld\naccept_score: %.9f\n", flags,
                points, test_points);
}

static void add_legacy_points(const struct export_input *input, struct package *package)
{
    static const char sum_flags[] = "sum first_error accept_if_any_accepted";
    const struct plan *plan = &input->problem->plan;
    add_legacy_scoring(package, "data", "ignore_sample", icpc_sum_points(plan), 0);
    add_legacy_scoring(package, "data/secret", sum_flags, icpc_sum_points(plan), 0);
    for (size_t i = 0; i < plan->group_count; i++) {
        const struct group *group = &plan->groups[i];
        long points = group_is_sample(group) ? 0 : group->points;
        bool is_all_or_nothing = group->scoring == SCORING_ALL || points == 0;
        size_t share_count = is_all_or_nothing ? 1 : get_group_tests(input, i).count;
        CLEANUP(pointer_free) char *directory = icpc_get_group_directory(plan, i);
        add_legacy_scoring(package, directory, is_all_or_nothing ? "min first_error" : sum_flags,
                           points, (double)points / (double)share_count);
    }
}

bool write_icpc_legacy(const struct export_input *input, struct package *package,
                       struct error *error)
{
    struct text *yaml = &package_add(package, "problem.yaml")->bytes;
    text_add_yaml_line(yaml, "name", input->statements.items[0].title);
    add_uuid(yaml, input->problem);
    add_rights(yaml, input->request);
    text_add(yaml, "validation: custom\nlimits:\n");
    add_size_limits(yaml, input);
    if (input->request->scoring) {
        text_add(yaml, "type: scoring\ngrading:\n  show_test_data_groups: true\n");
        add_legacy_points(input, package);
    }
    domjudge_add_files(input, package);
    report_warning("time-limit-derived", "export.time-limit-derived",
                   "DOMjudge reads the time limit from .timelimit, but Kattis derives its own from "
                   "the accepted submissions");
    for (size_t i = 0; i < input->statements.count; i++) {
        const struct statement *statement = &input->statements.items[i];
        struct package_file *latex =
            package_add(package, "problem_statement/problem.%s.tex", statement->language);
        text_add_latex_title(&latex->bytes, statement->title);
        text_add_markdown_as_latex(&latex->bytes, statement->body, &input->statements);
    }
    add_images(input, "problem_statement", package);
    return add_shared_parts(input, "output_validators/checker", package, error);
}
