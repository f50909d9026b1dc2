#include "setter/export/export.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/listener.h"
#include "judge/problem/heuristic_tests.h"
#include "setter/export/destination.h"
#include "setter/export/standalone.h"
#include "setter/export/targets.h"

[[nodiscard]] static bool write_checker(const struct export_input *input, struct package *package,
                                        struct error *error)
{
    const struct rules *rules =
        problem_find_group_rules(input->problem, input->request->group, error);
    return rules && generate_checker_source(rules, input->request->convention,
                                            &package_add(package, "checker.c")->bytes, error);
}

[[nodiscard]] static bool write_validator(const struct export_input *input, struct package *package,
                                          struct error *error)
{
    return generate_validator_source(&input->problem->rules, input->request->convention,
                                     &package_add(package, "validator.c")->bytes, error);
}

constexpr int NEEDS_ALL = NEEDS_TESTS | NEEDS_STATEMENTS | NEEDS_PROGRAMS;

static const struct format {
    package_writer *write;
    unsigned needs;
    struct checksum_location checksum;
} formats[] = {
    [TARGET_CHECKER] = {write_checker, 0, {"checker.c", "/* ", " */"}},
    [TARGET_VALIDATOR] = {write_validator, 0, {"validator.c", "/* ", " */"}},
    [TARGET_ICPC] = {write_icpc, NEEDS_ALL, {"problem.yaml", "# ", ""}},
    [TARGET_ICPC_LEGACY] = {write_icpc_legacy, NEEDS_ALL, {"problem.yaml", "# ", ""}},
    [TARGET_HYDRO] = {write_hydro, NEEDS_ALL, {"problem.yaml", "# ", ""}},
    [TARGET_LUOGU] = {write_luogu, NEEDS_TESTS, {"config.yml", "# ", ""}},
    [TARGET_FPS] = {write_fps, NEEDS_ALL, {"problem.xml", "<!-- ", " -->"}},
    /* It builds its tests on the host, but a problem that has none should fail here. */
    [TARGET_GRADESCOPE] = {write_autograder, NEEDS_TESTS, {"setup.sh", "# ", ""}},
    [TARGET_DMOJ] = {write_dmoj, NEEDS_TESTS, {"init.yml", "# ", ""}},
    [TARGET_PLAIN] = {write_plain, NEEDS_TESTS, {PLAIN_CHECKSUM_FILE, "", ""}},
    [TARGET_CODERUNNER] = {write_coderunner, NEEDS_ALL, {"questions.xml", "<!-- ", " -->"}},
};

/* Whether tilejudge itself grades on `target`, so that every key of puzzle.yaml applies. */
static bool runs_tilejudge(enum target target)
{
    return target == TARGET_GRADESCOPE || target == TARGET_CODERUNNER;
}

static enum destination_kind get_destination_kind(const struct export_request *request)
{
    if (!request->output_path)
        return DESTINATION_STDOUT;
    if (string_ends_with(request->output_path, ".zip"))
        return DESTINATION_ZIP;
    return target_is_one_file(request->target) ? DESTINATION_FILE : DESTINATION_DIRECTORY;
}

/* Most judges run one checker on all tests, so they cannot follow a group's own rules. */
[[nodiscard]] static bool check_group_rules(const struct problem *problem,
                                            const struct export_request *request,
                                            struct error *error)
{
    if (request->group || request->target == TARGET_VALIDATOR || runs_tilejudge(request->target) ||
        request->target == TARGET_DMOJ || request->target == TARGET_PLAIN)
        return true;
    for (size_t i = 0; i < problem->plan.group_count; i++) {
        const struct group *group = &problem->plan.groups[i];
        if (!group_changes_rules(group, &problem->rules))
            continue;
        if (request->target != TARGET_CHECKER)
            return fail_at(error, problem->path, group->line, "export.group-rules-unsupported",
                           "group %s has its own `accept` or `search`, but %s judges every test "
                           "alike; export to gradescope or dmoj, or remove that key",
                           group->name, target_names[request->target]);
        report_warning("group-rules", "export.group-needs-checker",
                       "group %s has its own `accept` or `search`; for its tests, export another "
                       "checker with --group %s",
                       group->name, group->name);
    }
    return true;
}

/* Another judge would ignore the `program` section, and so reject correct submissions. */
[[nodiscard]] static bool check_program_section(const struct problem *problem, enum target target,
                                                struct error *error)
{
    const struct program_section *program = &problem->program;
    if (runs_tilejudge(target) || target == TARGET_CHECKER || target == TARGET_VALIDATOR)
        return true;
    const char *key = program_section_find_special_key(program);
    if (key)
        return fail_at(error, problem->path, 0, "export.program-unsupported",
                       "this problem has `%s`, which needs tilejudge to run the programs; export "
                       "it to gradescope or coderunner, not to %s",
                       key, target_names[target]);
    if (program->languages.count || program->files.count || program->main.count)
        report_warning("program-not-exported", "export.program-ignored",
                       "%s does not apply program.languages, files or main", target_names[target]);
    return true;
}

bool export_problem(const struct problem *problem, const struct export_request *request,
                    struct error *error)
{
    if (!runs_tilejudge(request->target) &&
        !problem_reject_heuristic(problem, "this target", error))
        return false;
    if (!check_program_section(problem, request->target, error))
        return false;
    const struct format *format = &formats[request->target];
    struct destination destination = {request->output_path, get_destination_kind(request),
                                      &format->checksum};
    if (request->target == TARGET_PLAIN && !plain_check_problem(problem, error))
        return false;
    if (!check_group_rules(problem, request, error) || !destination_check(&destination, error))
        return false;
    CLEANUP(export_input_release) struct export_input input = {};
    CLEANUP(package_release) struct package package = {};
    if (!export_input_init(&input, problem, request, format->needs, error) ||
        !format->write(&input, &package, error))
        return false;
    export_input_release(&input); /* the package has its own copy of the tests */
    /* Hydro imports each directory of an archive as a problem, and ignores files at the top. */
    bool is_nested = request->target == TARGET_HYDRO && destination.kind == DESTINATION_ZIP;
    for (size_t i = 0; is_nested && i < package.count; i++) {
        CLEANUP(pointer_free) char *name = package.files[i]->name;
        package.files[i]->name = path_join("problem", name);
    }
    package_add_checksum(&package, &format->checksum);
    return destination_write(&destination, &package, error);
}
