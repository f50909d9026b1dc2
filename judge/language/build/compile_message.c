#include "judge/language/build/compile_message.h"

#include <stdlib.h>
#include <string.h>

#include "common/cleanup.h"
#include "common/text/units.h"
#include "judge/language/build/driver_advice.h"
#include "judge/language/build/invoke.h"
#include "judge/language/definition/pattern.h"
#include "judge/language/source/lexer.h"
#include "judge/language/source/source_names.h"

constexpr int MAX_SHOWN_BYTES = 4096;
constexpr int MAX_SHOWN_LINES = 40;
constexpr int MAX_FIXES = 3;

/* Moves `line` to the end of the message, unless it is empty. */
static void add_line(struct message *message, struct message *line)
{
    if (!message_is_empty(message) && !message_is_empty(line))
        message_add_text(message, "\n");
    message_append(message, line);
    message_release(line);
}

static void add_cause(struct message *message, const struct language *language,
                      const struct sandbox_result *result)
{
    struct sandbox_limits limits = get_compiler_limits(language);
    switch (result->limit) {
    case LIMIT_CPU:
        message_add(message, "compile.time-limit", "The compiler went over its time limit of %s.",
                    format_duration(limits.cpu_ms).text);
        break;
    case LIMIT_WALL:
        message_add(message, "compile.wall-limit",
                    "The compiler went over its wall time limit of %s.",
                    format_duration(limits.wall_ms).text);
        break;
    case LIMIT_MEMORY:
        message_add(message, "compile.memory-limit",
                    "The compiler went over its memory limit of %s.",
                    format_size(limits.memory_bytes).text);
        break;
    case LIMIT_FILES:
        if (result->file_limit == FILE_LIMIT_BYTES)
            message_add(message, "compile.file-size-limit",
                        "The compiler went over its file size limit of %s.",
                        format_size(limits.file_bytes).text);
        else
            message_add(message, "compile.file-count-limit",
                        "The compiler made too many files or nested directories.");
        break;
    case LIMIT_OUTPUT:
    case LIMIT_MESSAGES:
        message_add(message, "compile.message-limit",
                    "The compiler went over its message limit of %s.",
                    format_size(limits.error_bytes).text);
        break;
    case LIMIT_PROCESSES:
        message_add(message, "compile.process-limit", "The compiler went over its process limit.");
        break;
    case LIMIT_NONE:
        if (result->verdict == SANDBOX_RF)
            message_add(message, "compile.forbidden", "The compiler made a forbidden call: %s.",
                        result->syscall);
        else if (result->signal)
            message_add(message, "compile.crashed", "The compiler crashed with %s.",
                        sandbox_get_signal_name(result->signal).text);
        break;
    }
}

/* Appends the start of `output`, in whole lines if possible, ending with a line break. */
static void add_excerpt(struct text *message, const struct text *output)
{
    size_t shown = 0, offset = 0;
    for (int lines = 0;
         offset < output->length && offset < MAX_SHOWN_BYTES && lines < MAX_SHOWN_LINES;) {
        if (output->data[offset++] == '\n') {
            shown = offset;
            lines++;
        }
    }
    shown = offset == output->length || shown == 0 ? offset : shown;
    for (size_t i = 0; i < shown; i++)
        text_add_bytes(message, output->data[i] ? output->data + i : "?", 1);
    if (shown && output->data[shown - 1] != '\n')
        text_add_char(message, '\n');
    if (shown < output->length)
        text_add(message, "...\n");
}

/* Returns the highest N of any $N in `fix`. */
static size_t count_used_groups(const char *fix)
{
    size_t count = 0;
    for (; *fix; fix++)
        if (fix[0] == '$' && fix[1] > '0' + (int)count && fix[1] <= '9')
            count = (size_t)(fix[1] - '0');
    return count;
}

static void add_fixes(struct message *message, const struct language *language,
                      const struct text *output)
{
    CLEANUP(strings_release) struct strings shown = {};
    for (size_t i = 0; i < language->advice_count && shown.count < MAX_FIXES; i++) {
        const struct advice *advice = &language->advice[i];
        CLEANUP(strings_release) struct strings groups = {};
        CLEANUP(message_release) struct message fix = {}, line = {};
        if (pattern_find_groups(advice->pattern, output, &groups))
            message_add_static_with_arguments(
                &fix, (struct static_message){advice->id, advice->fix},
                (const char *const *)groups.items, count_used_groups(advice->fix));
        if (!message_is_empty(&fix) && !strings_contain(&shown, message_get_text(&fix))) {
            strings_add(&shown, message_get_text(&fix));
            message_add(&line, "compile.likely-fix", "Likely fix: %p", NESTED(&fix));
            add_line(message, &line);
        }
    }
}

static bool has_matching_source(const struct sources *sources, const char *pattern)
{
    for (size_t i = 0; i < sources->count; i++)
        if (source_name_matches(sources->items[i].name, pattern))
            return true;
    return false;
}

/* A file in program.files may be optional, so its absence is named only if the compiler's text
 * mentions it, as with the class Board for Board.java. */
static void add_absent_files(struct message *message, const struct build_request *request,
                             const struct text *output)
{
    CLEANUP(strings_release) struct strings words = {};
    lexer_list_words(output, &words);
    for (size_t i = 0; i < request->spec->files.count; i++) {
        const char *name = request->spec->files.items[i];
        CLEANUP(pointer_free) char *stem = source_copy_stem(name);
        struct message line = {};
        if (!strpbrk(name, "*?[(") && !has_matching_source(request->sources, name) &&
            extension_is_among(name, &request->spec->language->extensions) &&
            lexer_words_contain(&words, stem))
            message_add(&line, "compile.absent-file",
                        "The assignment asks for %s, which is not among your files.", name);
        add_line(message, &line);
    }
}

void compile_message_set(struct program *program, const struct build_request *request,
                         const struct program_run *compile)
{
    struct message *message = &program->message, line = {};
    struct blamed_files blamed = {};
    add_cause(message, program->language, &compile->result);
    /* How far a compiler got before its time or memory ran out differs from run to run. */
    if (compile->result.verdict != SANDBOX_TLE && compile->result.verdict != SANDBOX_MLE)
        blamed = tool_output_restore(program, &compile->errors, &program->errors);
    add_absent_files(message, request, &program->errors);
    driver_advice_add(&line, program, &program->errors, blamed);
    add_line(message, &line);
    add_fixes(message, program->language, &program->errors);

    CLEANUP(text_release) struct text excerpt = {};
    add_excerpt(&excerpt, &program->errors);
    if (excerpt.length) {
        text_truncate(&excerpt, excerpt.length - 1);
        line = message_from_text(text_get_string(&excerpt));
        add_line(message, &line);
    }
    if (message_is_empty(message))
        message_add(message, "compile.exit-status", "The compiler exited with status %d.",
                    compile->result.exit_code);
}
