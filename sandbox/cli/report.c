#include "sandbox/cli/report.h"

#include <inttypes.h>

#include "common/text/units.h"
#include "sandbox/supervisor/box.h"

void report_add_json(struct text *text, const struct sandbox_result *result)
{
    text_printf(text,
                "{\"format\": 1, \"verdict\": \"%s\", \"cpu_ms\": %" PRId64
                ", \"wall_ms\": %" PRId64 ", \"memory_kib\": %" PRId64,
                sandbox_get_verdict_name(result->verdict), result->cpu_ms, result->wall_ms,
                result->memory_kib);
    if (result->verdict == SANDBOX_RF)
        text_printf(text, ", \"syscall\": \"%s\"", result->syscall);
    else if (result->signal)
        text_printf(text, ", \"signal\": \"%s\"", sandbox_get_signal_name(result->signal).text);
    else
        text_printf(text, ", \"exit_code\": %d", result->exit_code);
    if (result->limit != LIMIT_NONE)
        text_printf(text, ", \"limit\": \"%s\"", sandbox_get_limit_name(result->limit));
    if (result->starved)
        text_add(text, ", \"starved\": true");

    const char *separator = "";
    text_add(text, ", \"layers\": [");
    for (enum sandbox_layer layer = 0; layer < LAYER_COUNT; layer++)
        if (layers_contain(result->layers, layer)) {
            text_printf(text, "%s\"%s\"", separator, sandbox_get_layer_name(layer));
            separator = ", ";
        }
    text_add(text, "]}\n");
}

static void add_limit(struct text *text, const struct sandbox_result *result)
{
    if (result->limit == LIMIT_FILES && result->file_limit == FILE_LIMIT_COUNT)
        text_printf(text, "over the limit of %d files", SANDBOX_MAX_FILES);
    else if (result->limit == LIMIT_FILES && result->file_limit == FILE_LIMIT_DEPTH)
        text_printf(text, "over the limit of %d nested directories", SANDBOX_MAX_DIRECTORY_DEPTH);
    else
        text_printf(text, "over the %s limit%s", sandbox_get_limit_name(result->limit),
                    result->starved ? " while waiting for a CPU, so run it again" : "");
}

static void add_refusal(struct text *text, const struct sandbox_result *result)
{
    static const char *const descriptions[] = {
        [REFUSED_PATH] = "writing to ",
        [REFUSED_NETWORK] = "the network, in the system call ",
        [REFUSED_LINK] = "a link or special file, in the system call ",
        [REFUSED_THREAD] = "one more thread",
        [REFUSED_CALL] = "the system call ",
    };
    if (result->verdict == SANDBOX_RE && result->refusal != REFUSED_NOTHING)
        text_printf(text, ", after the sandbox had refused %s%s", descriptions[result->refusal],
                    result->refused_name);
}

void report_add_summary(struct text *text, const struct sandbox_result *result)
{
    text_printf(text, "%s: ", sandbox_get_verdict_name(result->verdict));
    if (result->verdict == SANDBOX_RF)
        text_printf(text, "the system call %s is forbidden", result->syscall);
    else if (result->limit != LIMIT_NONE)
        add_limit(text, result);
    else if (result->signal)
        text_printf(text, "killed by %s", sandbox_get_signal_name(result->signal).text);
    else
        text_printf(text, "exit code %d", result->exit_code);
    add_refusal(text, result);
    text_printf(text, " (%s of CPU, %s on the wall, %s)\n", format_duration(result->cpu_ms).text,
                format_duration(result->wall_ms).text, format_size(result->memory_kib * KIB).text);
}
