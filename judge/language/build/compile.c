#include "judge/language/build/compile.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "judge/language/build/compile_message.h"
#include "judge/language/build/invoke.h"
#include "judge/language/build/precompiled.h"
#include "judge/language/build/stage.h"

struct build {
    struct program *program;
    struct sandbox *sandbox;
    struct staged_files staged;
    struct program_run last_run; /* the latest compile */
    struct error *error;
};

/* Appends `extra_options` to the language's options, compiles, and sets `program->built`. */
[[nodiscard]] static bool run_compiler(struct build *build, const struct strings *extra_options,
                                       const char *readable_path)
{
    struct program *program = build->program;
    struct bindings *lists = &build->staged.lists;
    strings_release(&lists->values[PLACEHOLDER_OPTIONS]);
    bindings_add_all(lists, PLACEHOLDER_OPTIONS, &program->language->options);
    bindings_add_all(lists, PLACEHOLDER_OPTIONS, &build->staged.include_options);
    bindings_add_all(lists, PLACEHOLDER_OPTIONS, extra_options);
    struct tool_command command = {&program->language->compile, lists, readable_path};
    bool ok = invoke_compiler(program, build->sandbox, command, &build->last_run, build->error);
    program->built = ok && build->last_run.result.verdict == SANDBOX_OK;
    program->met_wall_limit = build->last_run.result.limit == LIMIT_WALL;
    return ok;
}

static bool add_faster_linker(const struct program *program, struct strings *options)
{
    const char *linker = program->language->linker;
    CLEANUP(pointer_free)
    char *path = linker ? string_printf("%s/bin/ld.%s", program->toolchain->home, linker) : nullptr;
    bool installed = path && path_is_file(path);
    if (installed)
        strings_add_owned(options, string_printf("-fuse-ld=%s", linker));
    return installed;
}

/* gcc starts the linker through collect2, which reports its failure. */
static bool linker_may_have_failed(const struct program_run *compile)
{
    enum sandbox_verdict verdict = compile->result.verdict;
    return verdict == SANDBOX_RE ? strstr(text_get_string(&compile->errors), "collect2") != nullptr
                                 : verdict != SANDBOX_TLE;
}

/* javac's class archive cannot change its diagnostics for a source. */
static bool precompiled_may_have_failed(const struct language *language,
                                        const struct program_run *compile)
{
    return !language->archive_source || compile->result.verdict != SANDBOX_RE ||
           !strstr(text_get_string(&compile->errors), ": error: ");
}

/* The precompiled file and the faster linker only save time. A failure that either could have
 * caused is judged by a compile without them. */
[[nodiscard]] static bool compile_with_shortcuts(struct build *build)
{
    struct program *program = build->program;
    const struct language *language = program->language;
    bool can_precompile = build->staged.can_use_precompiled_header ||
                          (language->archive_source && language->precompile.count);
    CLEANUP(strings_release) struct strings options = {};
    CLEANUP(pointer_free)
    char *precompiled =
        can_precompile ? precompiled_get(program, build->sandbox, &options) : nullptr;
    bool other_linker = add_faster_linker(program, &options);
    bool ok = run_compiler(build, &options, precompiled);
    bool is_linker_suspect = other_linker && linker_may_have_failed(&build->last_run);
    bool is_precompiled_suspect =
        precompiled && precompiled_may_have_failed(language, &build->last_run);
    if (!program->built && (is_linker_suspect || is_precompiled_suspect)) {
        ok = run_compiler(build, &(struct strings){}, nullptr);
        if (!is_linker_suspect && program->built)
            precompiled_discard(precompiled);
    }
    return ok;
}

/* A compile that exceeded its time or memory limit would exceed it again. */
static bool is_worth_retrying(const struct sandbox_result *result)
{
    return result->verdict == SANDBOX_RE || result->limit == LIMIT_MESSAGES;
}

[[nodiscard]] static bool compile_leniently(struct build *build)
{
    struct program *program = build->program;
    const struct language *language = program->language;
    for (size_t i = 0; i < language->retry_count && is_worth_retrying(&build->last_run.result);
         i++) {
        if (!run_compiler(build, &language->retries[i].options, nullptr))
            return false;
        if (program->built) {
            struct static_message note = {language->retries[i].id, language->retries[i].note};
            message_add_static_with_arguments(&program->lenient, note, nullptr, 0);
            message_release(&program->message);
        }
    }
    return true;
}

[[nodiscard]] static bool compile_staged(struct build *build, const struct build_request *request)
{
    struct program *program = build->program;
    if (program->language->compile.count == 0) {
        program->built = true;
        return true;
    }
    if (!compile_with_shortcuts(build))
        return false;
    if (program->built)
        return true;
    compile_message_set(program, request, &build->last_run);
    return !request->spec->lenient || compile_leniently(build);
}

bool program_compile(struct program *program, struct sandbox *sandbox,
                     const struct build_request *request, struct error *error)
{
    const struct build_spec *spec = request->spec;
    if (!program_init(program, spec->language, error))
        return false;
    CLEANUP(source_roles_release) struct source_roles roles = {};
    source_roles_init(&roles, spec, request->sources);
    struct build build = {.program = program, .sandbox = sandbox, .error = error};
    bool ok = staged_files_init(&build.staged, program, &roles, request->entry, sandbox, error) &&
              compile_staged(&build, request);
    if (program->built && spec->language->named_by_class && !program->main_class) {
        program->built = false;
        message_add(&program->message, "compile.no-main-class",
                    "No class has a method public static void main(String[]).");
    }
    program_run_release(&build.last_run);
    staged_files_release(&build.staged);
    return ok;
}
