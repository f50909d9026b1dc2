#include "judge/language/build/invoke.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/text/unicode.h"
#include "common/text/units.h"
#include "judge/language/build/driver_advice.h"
#include "judge/language/definition/pattern.h"

constexpr int MAX_MODULE_NAME_BYTES = 100;
constexpr int WALL_GRACE_MS = 20 * 1000;
constexpr int64_t MAX_MESSAGE_BYTES = MIB;
constexpr int64_t MAX_STACK_BYTES = GIB; /* the most that Java accepts */

/* The heap is the limit minus the runtime's allowance, so that garbage collection starts before
 * the process reaches the limit. */
static void bind_memory(struct bindings *bindings, const struct language *language, int64_t limit)
{
    int64_t heap = MAX(limit - language->allowance.extra_memory_bytes, MAX(limit / 3, 8 * MIB));
    int64_t stack = MIN(heap, MAX_STACK_BYTES);
    strings_add_owned(&bindings->values[PLACEHOLDER_HEAP_MIB],
                      string_printf("%ld", (long)(heap / MIB)));
    strings_add_owned(&bindings->values[PLACEHOLDER_STACK_KIB],
                      string_printf("%ld", (long)(stack / KIB)));
}

static void bind_program(struct bindings *bindings, const struct program *program, bool compiling)
{
    bindings_add(bindings, PLACEHOLDER_TOOL, program->toolchain->tool);
    bindings_add(bindings, PLACEHOLDER_HOME, program->toolchain->home);
    bindings_add(bindings, PLACEHOLDER_PACKAGES, program->toolchain->packages);
    bindings_add(bindings, PLACEHOLDER_DIRECTORY, program->directory.path);
    strings_add_owned(&bindings->values[PLACEHOLDER_PROGRAM],
                      path_join(program->directory.path, PROGRAM_PRODUCT));
    bindings_add(bindings, PLACEHOLDER_MAIN,
                 compiling ? program->compiled_main : program->run_main);
    bindings_add(bindings, PLACEHOLDER_CLASS_PATH, program->class_path);
    bindings_add(bindings, PLACEHOLDER_CLASS, program->main_class);
}

/* Adds NAME=VALUE unless the language has already set NAME. Frees `assignment`. */
static void set_default(struct strings *environment, char *assignment)
{
    CLEANUP(pointer_free) char *variable = assignment;
    size_t length = strcspn(variable, "=") + 1;
    for (size_t i = 0; i < environment->count; i++)
        if (strncmp(environment->items[i], variable, length) == 0)
            return;
    strings_add(environment, variable);
}

static void add_compiler_environment(const struct program *program, struct strings *environment)
{
    CLEANUP(pointer_free) char *tools = path_copy_dirname(program->toolchain->tool);
    set_default(environment, string_printf("PATH=%s:/usr/bin:/bin", tools));
    set_default(environment,
                string_printf("TMPDIR=%s/" PROGRAM_TEMPORARY, program->directory.path));
    set_default(environment, string_printf("HOME=%s/" PROGRAM_TEMPORARY, program->directory.path));
}

/* Completes a request that has its profile, limits, input and files. Its `argv`, if any, holds the
 * arguments that follow the command. */
[[nodiscard]] static bool invoke_command(const struct program *program, struct sandbox *sandbox,
                                         struct tool_command command,
                                         struct sandbox_request request, struct program_run *run,
                                         struct error *error)
{
    CLEANUP(bindings_release) struct bindings bindings = {};
    bind_program(&bindings, program, request.profile == SANDBOX_COMPILER);
    bind_memory(&bindings, program->language, request.limits.memory_bytes);
    for (enum placeholder i = PLACEHOLDER_OPTIONS; command.lists && i < PLACEHOLDER_COUNT; i++)
        bindings_add_all(&bindings, i, &command.lists->values[i]);
    CLEANUP(strings_release) struct strings argv = {}, environment = {}, readable = {};
    template_expand(command.arguments, &bindings, &argv);
    for (const char *const *argument = request.argv; argument && *argument; argument++)
        strings_add(&argv, *argument);
    template_expand(&program->language->environment, &bindings, &environment);
    if (program->entry)
        strings_add_owned(&environment, string_printf("TILEJUDGE_ENTRY=%s", program->entry));
    if (request.profile == SANDBOX_COMPILER)
        add_compiler_environment(program, &environment);
    for (size_t i = 0; i < program->toolchain->readable.count; i++)
        strings_add(&readable, program->toolchain->readable.items[i]);
    if (command.readable_path)
        strings_add(&readable, command.readable_path);

    text_truncate(&run->output, 0);
    text_truncate(&run->errors, 0);
    text_truncate(&run->output_file, 0);
    message_release(&run->advice);
    run->is_module_missing = false;
    request.argv = (const char *const *)argv.items;
    request.environment = (const char *const *)environment.items;
    request.readable = (const char *const *)readable.items;
    request.hidden = (const char *const *)program->language->hidden.items;
    request.output = &run->output;
    request.errors = &run->errors;
    return argv.count ? sandbox_run(sandbox, &request, &run->result, error)
                      : fail(error, ERROR_INTERNAL, "build.empty-command",
                             "a command of %s is empty", program->language->name);
}

struct sandbox_limits get_compiler_limits(const struct language *language)
{
    const struct compile_limits *configured = &language->compile_limits;
    struct sandbox_limits limits =
        sandbox_get_default_limits(configured->time_ms, configured->memory_bytes);
    /* A compiler blocks only on a loaded machine, so the wall limit is generous. */
    limits.wall_ms = 4 * configured->time_ms + WALL_GRACE_MS;
    limits.output_bytes = limits.error_bytes = MAX_MESSAGE_BYTES;
    limits.file_bytes = configured->file_bytes;
    return limits;
}

static const char disk_errors[] = "[Nn]o space left on device|[Dd]isk (quota exceeded|[Ff]ull)";
static const char resource_errors[] = "(Killed|Terminated) signal terminated|"
                                      "Cannot allocate memory|Resource temporarily unavailable";

/* A source can make the compiler print any text, so a match only leads to a second compile. */
static bool may_be_machine_fault(const struct program_run *run)
{
    const struct sandbox_result *result = &run->result;
    return result->limit == LIMIT_WALL || result->killed_from_outside ||
           (result->verdict == SANDBOX_RE && (pattern_matches(disk_errors, &run->errors) ||
                                              pattern_matches(resource_errors, &run->errors)));
}

/* Allocates `bytes`, because statvfs would miss a quota. */
[[nodiscard]] static bool check_disk_space(const struct program *program, int64_t bytes,
                                           struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(program->directory.path, ".room-XXXXXX");
    CLEANUP(descriptor_close) int file = mkostemp(path, O_CLOEXEC);
    int error_number = file < 0 || unlink(path) != 0 ? errno : posix_fallocate(file, 0, bytes);
    return error_number == 0 ||
           fail(error, ERROR_INTERNAL, "build.no-space",
                "no space to compile in the scratch directory: %s (set TMPDIR to use another)",
                strerror(error_number));
}

[[nodiscard]] static bool compile_once(const struct program *program, struct sandbox *sandbox,
                                       struct tool_command command, struct program_run *run,
                                       struct error *error)
{
    struct sandbox_request request = {.profile = SANDBOX_COMPILER,
                                      .directory = program->directory.path,
                                      .limits = get_compiler_limits(program->language)};
    if (!invoke_command(program, sandbox, command, request, run, error))
        return false;
    text_add_bytes(&run->errors, text_get_string(&run->output), run->output.length);
    bool disk_was_full =
        run->result.verdict == SANDBOX_RE && pattern_matches(disk_errors, &run->errors);
    return !disk_was_full || check_disk_space(program, request.limits.file_bytes, error);
}

bool invoke_compiler(const struct program *program, struct sandbox *sandbox,
                     struct tool_command command, struct program_run *run, struct error *error)
{
    if (!compile_once(program, sandbox, command, run, error) ||
        (may_be_machine_fault(run) && !compile_once(program, sandbox, command, run, error)))
        return false;
    if (run->result.killed_from_outside)
        return fail(error, ERROR_RETRY, "build.killed-twice",
                    "the compiler was killed twice; the machine may be short of memory");
    return !run->result.starved ||
           fail(error, ERROR_RETRY, "build.overloaded",
                "the machine is too busy to compile within %s",
                format_duration(get_compiler_limits(program->language).wall_ms).text);
}

static void explain_missing_module(struct message *message, const struct language *language,
                                   const struct text *errors)
{
    CLEANUP(strings_release) struct strings groups = {};
    if (pattern_find_groups(language->missing_module, errors, &groups)) {
        CLEANUP(text_release) struct text name = {};
        text_add_utf8(&name, groups.items[0], strnlen(groups.items[0], MAX_MODULE_NAME_BYTES));
        message_add(message, "run.missing-module",
                    "the program imports the module %s, which the grader does not have: hand it in "
                    "if it is your own, or else ask your teacher to install it",
                    text_get_string(&name));
    }
}

bool invoke_program(const struct program *program, struct sandbox *sandbox,
                    const struct program_input *input, const struct sandbox_limits *limits,
                    struct program_run *run, struct error *error)
{
    struct sandbox_request request = {
        .profile = SANDBOX_PROGRAM,
        .argv = (const char *const *)input->arguments.items,
        .limits = *limits,
        .input = input->standard_input ? text_get_string(input->standard_input) : "",
        .input_size = input->standard_input ? input->standard_input->length : 0,
        .input_file = input->input_file,
        .output_file = {input->output_file, &run->output_file},
    };
    struct tool_command command = {&program->language->run, nullptr, program->directory.path};
    if (!invoke_command(program, sandbox, command, request, run, error))
        return false;
    if (run->result.verdict == SANDBOX_OK) {
        program->language->toolchain_cache->has_run_program = true;
        return true;
    }
    if (run->result.verdict == SANDBOX_RE &&
        pattern_matches(program->language->out_of_memory, &run->errors)) {
        run->result.verdict = SANDBOX_MLE;
        run->result.limit = LIMIT_MEMORY;
    }
    struct text restored = {};
    struct blamed_files blamed = tool_output_restore(program, &run->errors, &restored);
    if (run->result.verdict == SANDBOX_RE &&
        !driver_advice_add(&run->advice, program, &restored, blamed)) {
        explain_missing_module(&run->advice, program->language, &restored);
        run->is_module_missing = !message_is_empty(&run->advice);
    }
    text_release(&run->errors);
    run->errors = restored;
    return true;
}
