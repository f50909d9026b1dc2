/* A Gradescope autograder: two scripts, puzzle.yaml, and a self-contained copy of tilejudge. */
#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/i18n/locale.h"
#include "common/listener.h"
#include "common/text/encoding.h"
#include "common/text/units.h"
#include "judge/grade/build_specs.h"
#include "judge/problem/manifest.h"
#include "setter/export/runtime.h"
#include "setter/export/targets.h"

/* The scripts read the options from a file, one per line, so user input is never shell code. */
[[nodiscard]] static bool add_options(const struct export_request *request, struct text *options,
                                      struct error *error)
{
    const char *seed = request->tests.seed;
    if (seed && strchr(seed, '\n'))
        return fail(error, ERROR_INPUT, "export.multiline-seed",
                    "--seed: an autograder's seed must be one line");
    if (seed)
        text_printf(options, "--seed=%s\n", seed);
    if (!string_equals(locale_get_name(), "en"))
        text_printf(options, "--locale=%s\n", locale_get_name());
    if (encoding_get_default())
        text_printf(options, "--encoding=%s\n", encoding_get_default());
    if (request->time_ms)
        text_printf(options, "--time=%ldms\n", (long)request->time_ms);
    if (request->memory_bytes)
        text_printf(options, "--memory=%ldB\n", (long)request->memory_bytes);
    return true;
}

/* Gradescope's default container. It has half a CPU, so a second of CPU time takes two. */
constexpr int CONTAINER_MB = 768;
constexpr int CONTAINER_MINUTES = 10;
constexpr int WALL_PER_CPU = 2;
/* The memory of tilejudge itself, with the tests loaded. */
constexpr int GRADER_MB = 64;

static void warn_of_container(const struct export_input *input)
{
    if (input->memory_bytes > (CONTAINER_MB - GRADER_MB) * INT64_C(1000000))
        report_warning("host-limit", "export.gradescope-memory",
                       "the memory limit is %s, and Gradescope's default container has %d MB in "
                       "all; choose a larger one in the assignment's settings",
                       format_size(input->memory_bytes).text, CONTAINER_MB);
    int64_t worst_ms = WALL_PER_CPU * input->time_ms * (int64_t)input->tests.count;
    if (worst_ms > CONTAINER_MINUTES * INT64_C(60000))
        report_warning("host-limit", "export.gradescope-timeout",
                       "a program that is too slow on every test takes %ld minutes on Gradescope's "
                       "default half CPU, and its autograder is stopped after %d; raise the "
                       "timeout or the CPU in the assignment's settings",
                       (long)((worst_ms + 59999) / 60000), CONTAINER_MINUTES);
}

[[nodiscard]] static bool add_problem_files(const struct problem *problem, struct package *package,
                                            struct error *error)
{
    CLEANUP(strings_release) struct strings names = {};
    if (!manifest_list_for_grading(problem, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        CLEANUP(pointer_free) char *path = path_join(problem->directory, names.items[i]);
        struct package_file *file = package_add(package, "problem/%s", names.items[i]);
        if (!file_read(path, MANIFEST_MAX_BYTES, &file->bytes, error))
            return false;
    }
    return true;
}

/* Appends a line "PACKAGE COMMAND" for each language that the problem names. setup.sh installs the
 * Debian PACKAGE if COMMAND is missing. */
static void add_toolchains(const struct program_section *program, const struct build_specs *specs,
                           struct text *list)
{
    static const char command[] = "apt-get install ";
    for (size_t i = 0; i < specs->count; i++) {
        const struct language *language = specs->items[i].language;
        const char *install = language->search.install;
        bool named = strings_contain(&program->languages, language->name);
        for (size_t k = 0; k < program->drivers.count; k++)
            named = named || string_equals(program->drivers.items[k].language, language->name);
        if (!named || !install || !string_starts_with(install, command))
            continue;
        const char *name = install + strlen(command);
        text_printf(list, "%.*s %s\n", (int)strcspn(name, " "), name,
                    language->search.commands.items[0]);
    }
}

[[nodiscard]] static bool add_package_list(const struct problem *problem, struct package *package,
                                           struct error *error)
{
    CLEANUP(languages_release) struct languages languages = {};
    CLEANUP(build_specs_release) struct build_specs specs = {};
    if (!languages_load(&languages, error) ||
        !build_specs_init(&specs, problem, &languages, nullptr, false, error))
        return false;
    add_toolchains(&problem->program, &specs, &package_add(package, "packages")->bytes);
    return true;
}

bool write_autograder(const struct export_input *input, struct package *package,
                      struct error *error)
{
    const struct problem *problem = input->problem;
    if (!input->request->tests.seed && problem_seed_is_public(problem))
        report_warning("public-seed", "export.public-seed",
                       "the seed is a bundled problem's, so students can build these tests; give "
                       "a secret --seed");
    warn_of_container(input);
    package_add_asset(package, "setup.sh", "setter/export/autograder/setup.sh");
    package_add_asset(package, "run_autograder", "setter/export/autograder/run.sh");
    return add_problem_files(problem, package, error) &&
           add_package_list(problem, package, error) && package_add_runtime(package, error) &&
           add_options(input->request, &package_add(package, "options")->bytes, error);
}
