#include <stdlib.h>

#include "cli/command.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/os/table.h"
#include "common/text/json.h"
#include "common/text/units.h"
#include "common/version.h"
#include "judge/language/build/self_test.h"

constexpr int DOCTOR_FORMAT = 1;
enum { OPTION_JSON = FIRST_LONG_OPTION, OPTION_EXPOSE };

enum state { STATE_READY, STATE_UNTRIED, STATE_MISSING, STATE_BROKEN };

/* JSON has the English text. */
static const struct static_message state_names[] = {
    STATIC_MESSAGE("doctor.ready", "ready"), STATIC_MESSAGE("doctor.untried", "untried"),
    STATIC_MESSAGE("doctor.missing", "missing"), STATIC_MESSAGE("doctor.broken", "broken")};
static const enum style state_styles[] = {STYLE_GOOD, STYLE_WARNING, STYLE_DIM, STYLE_BAD};

struct options {
    bool json;
    struct sandbox_options sandbox;
    struct strings names;
};

struct language_status {
    const struct language *language;
    const struct toolchain *toolchain;
    enum state state;
    struct error error; /* when missing or broken */
};

struct doctor_report {
    struct sandbox_probe probe;
    bool can_run;
    struct error sandbox_error; /* unless can_run */
    struct language_status *statuses;
    size_t count;
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct options *options = state->input;
    if (key == OPTION_JSON)
        options->json = true;
    else if (key == OPTION_EXPOSE)
        options->sandbox.expose_files = true;
    else if (key == ARGP_KEY_ARG)
        strings_add(&options->names, argument);
    else
        return ARGP_ERR_UNKNOWN;
    return 0;
}

static const struct argp_option option_table[] = {
    {"json", OPTION_JSON, nullptr, 0, "Print the findings as JSON", 0},
    {SANDBOX_EXPOSE_FLAG, OPTION_EXPOSE, nullptr, 0,
     "Try the languages even where the sandbox cannot hide your files", 0},
    {},
};

static const struct argp parser = {
    .options = option_table,
    .parser = parse_option,
    .args_doc = "[LANGUAGE...]",
    .doc = "Show the sandbox layers in force and the languages that work, and how to get what is "
           "missing. Each language builds and runs a small program in the sandbox.\v"
           "Exits with 3 if the sandbox cannot run programs, an installed language fails, or a "
           "LANGUAGE that you name is missing.\n\n"
           "Examples:\n"
           "  tilejudge doctor\n"
           "  tilejudge doctor cpp17 java python\n"
           "  tilejudge doctor --json",
};

static void check_language(struct language_status *status, struct sandbox *sandbox)
{
    status->toolchain = toolchain_find(status->language, &status->error);
    if (!status->toolchain)
        status->state = STATE_MISSING;
    else if (!sandbox || !status->language->self_test)
        status->state = STATE_UNTRIED;
    else if (!language_run_self_test(status->language, sandbox, &status->error))
        status->state = STATE_BROKEN;
}

[[nodiscard]] static bool run_checks(struct doctor_report *report,
                                     const struct languages *languages,
                                     const struct options *options, struct error *error)
{
    report->count = options->names.count ? options->names.count : languages->count;
    report->statuses = ALLOCATE(struct language_status, report->count);
    for (size_t i = 0; i < report->count; i++) {
        const struct language **language = &report->statuses[i].language;
        if (options->names.count == 0)
            *language = &languages->items[i];
        else if (!languages_find(languages, options->names.items[i], language, error))
            return false;
    }
    if (!sandbox_probe(&report->probe, error))
        return false;
    struct sandbox *sandbox = nullptr;
    report->sandbox_error = report->probe.refusal;
    bool may_run = report->probe.usable || (options->sandbox.expose_files && report->probe.layers);
    report->can_run =
        may_run && sandbox_create(&sandbox, &options->sandbox, &report->sandbox_error);
    for (size_t i = 0; i < report->count; i++)
        check_language(&report->statuses[i], sandbox);
    sandbox_destroy(sandbox);
    return true;
}

static bool has_layer(const struct doctor_report *report, enum sandbox_layer layer)
{
    return report->probe.layers & 1U << layer;
}

/* Returns why `layer` is off and how to enable it, or an empty message if it is on. */
static struct message explain_layer(const struct doctor_report *report, enum sandbox_layer layer)
{
    static const struct static_message advice[LAYER_COUNT] = {
        [LAYER_SECCOMP] = STATIC_MESSAGE("doctor.seccomp", "; nothing runs without it"),
        [LAYER_LANDLOCK] =
            STATIC_MESSAGE("doctor.landlock",
                           "; it needs Linux 5.13 or later, with landlock in the boot option lsm="),
        [LAYER_NAMESPACES] = STATIC_MESSAGE(
            "doctor.namespaces",
            "; they need root or unprivileged user namespaces, which containers often deny"),
        [LAYER_UID] = STATIC_MESSAGE("doctor.uid", "; runs keep your user, without any capability"),
        [LAYER_CGROUP] = STATIC_MESSAGE("doctor.cgroup", "; the memory limit holds without one"),
    };
    struct message message = {};
    if (!report->probe.layers) {
        message_add(&message, "doctor.no-sandbox", "the sandbox could not be set up");
    } else if (!has_layer(report, layer)) {
        message_add_text(&message, report->probe.layer_errors[layer]);
        message_add_static(&message, advice[layer]);
    }
    return message;
}

static void print_sandbox(const struct doctor_report *report)
{
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "lll", nullptr);
    for (enum sandbox_layer layer = 0; layer < LAYER_COUNT; layer++) {
        bool on = has_layer(report, layer);
        table_add_cell(&table, STYLE_PLAIN, "%s", sandbox_get_layer_name(layer));
        table_add_cell(&table, on ? STYLE_GOOD : STYLE_WARNING, "%s",
                       on ? translate("doctor.on", "on") : translate("doctor.off", "off"));
        CLEANUP(message_release) struct message explanation = explain_layer(report, layer);
        CLEANUP(pointer_free) char *shown = message_translate(&explanation);
        table_add_cell(&table, STYLE_PLAIN, "%s", shown);
    }
    terminal_print(stdout, STYLE_BOLD, "doctor.sandbox", "Sandbox\n");
    table_write(&table, stdout, "  ");
    if (!report->can_run)
        terminal_print(stdout, STYLE_BAD, "doctor.cannot-run", "  No program can run here: %s.\n",
                       report->sandbox_error.message);
    else if (report->probe.usable)
        terminal_print(stdout, STYLE_GOOD, "doctor.safe",
                       "  These layers are enough to run untrusted code.\n");
    else
        terminal_print(stdout, STYLE_BAD, "doctor.exposed",
                       "  Programs can read and change your files.\n");
}

static void add_allowance(struct table *table, const struct allowance *allowance)
{
    CLEANUP(text_release) struct text text = {};
    if (allowance->time_factor > 1)
        text_print(&text, "doctor.time-factor", "time x%ld ", allowance->time_factor);
    if (allowance->extra_time_ms)
        text_printf(&text, "+%s ", format_duration(allowance->extra_time_ms).text);
    if (allowance->extra_memory_bytes)
        text_printf(&text, "+%s", format_size(allowance->extra_memory_bytes).text);
    table_add_cell(table, STYLE_PLAIN, "%s", text_get_string(&text));
}

static bool has_error(const struct language_status *status)
{
    return status->state == STATE_MISSING || status->state == STATE_BROKEN;
}

static void print_error(const struct error *error)
{
    CLEANUP(message_release) struct message message = error_to_message(error);
    CLEANUP(pointer_free) char *shown = message_translate(&message);
    terminal_printf(stdout, STYLE_PLAIN, "  %s\n", shown);
}

static void print_languages(const struct doctor_report *report)
{
    const char *const headings[] = {
        translate("heading.language", "language"), translate("doctor.state", "state"),
        translate("doctor.allowance", "allowance"), translate("doctor.version", "version"),
        translate("doctor.program", "program")};
    CLEANUP(table_release) struct table table = {};
    table_init(&table, "lllll", headings);
    for (size_t i = 0; i < report->count; i++) {
        const struct language_status *status = &report->statuses[i];
        const struct toolchain *toolchain = status->toolchain;
        table_add_cell(&table, STYLE_PLAIN, "%s", status->language->name);
        table_add_cell(&table, state_styles[status->state], "%s",
                       translate_static(state_names[status->state]));
        add_allowance(&table, &status->language->allowance);
        table_add_cell(&table, STYLE_PLAIN, "%s", toolchain ? toolchain->release : "");
        table_add_cell(&table, STYLE_DIM, "%s", toolchain ? toolchain->tool : "");
    }
    terminal_print(stdout, STYLE_BOLD, "doctor.languages", "\nLanguages\n");
    table_write(&table, stdout, "  ");
    for (size_t i = 0; i < report->count; i++)
        if (has_error(&report->statuses[i]))
            print_error(&report->statuses[i].error);

    CLEANUP(pointer_free) char *file = languages_get_user_file();
    if (file && path_is_file(file))
        terminal_print(stdout, STYLE_DIM, "doctor.user-file", "  With the changes in %s\n", file);
    else if (file)
        terminal_print(stdout, STYLE_DIM, "doctor.no-user-file",
                       "  To add or change one, write %s\n", file);
}

static json_t *language_status_to_json(const struct language_status *status)
{
    const struct toolchain *toolchain = status->toolchain;
    const struct language *language = status->language;
    return json_pack("{ss so ss so so so sI sI sI}", "name", language->name, "title",
                     json_from_string(language->title), "state", state_names[status->state].english,
                     "program", json_from_string(toolchain ? toolchain->tool : nullptr), "version",
                     json_from_string(toolchain ? toolchain->version : nullptr), "message",
                     json_from_string(has_error(status) ? status->error.message : ""),
                     "time_factor", (json_int_t)language->allowance.time_factor, "extra_time_ms",
                     (json_int_t)language->allowance.extra_time_ms, "extra_memory_kib",
                     (json_int_t)(language->allowance.extra_memory_bytes / KIB));
}

static void print_json(const struct doctor_report *report)
{
    json_t *layers = json_array(), *languages = json_array();
    for (enum sandbox_layer layer = 0; layer < LAYER_COUNT; layer++) {
        bool on = has_layer(report, layer);
        CLEANUP(message_release) struct message explanation = explain_layer(report, layer);
        json_array_append_new(layers, json_pack("{ss sb so}", "name", sandbox_get_layer_name(layer),
                                                "on", on, "message",
                                                json_from_string(message_get_text(&explanation))));
    }
    for (size_t i = 0; i < report->count; i++)
        json_array_append_new(languages, language_status_to_json(&report->statuses[i]));
    json_t *sandbox = json_pack(
        "{sb so so}", "usable", report->probe.usable, "message",
        json_from_string(report->can_run ? "" : report->sandbox_error.message), "layers", layers);
    json_print(stdout, json_pack("{si ss so so}", "format", DOCTOR_FORMAT, "version",
                                 TILEJUDGE_VERSION, "sandbox", sandbox, "languages", languages));
}

static enum status print_report(const struct doctor_report *report, const struct options *options)
{
    bool is_healthy = report->can_run;
    for (size_t i = 0; i < report->count; i++) {
        enum state state = report->statuses[i].state;
        is_healthy = is_healthy && state != STATE_BROKEN &&
                     (state != STATE_MISSING || !options->names.count);
    }
    if (options->json) {
        print_json(report);
    } else {
        print_sandbox(report);
        print_languages(report);
    }
    return is_healthy ? STATUS_OK : STATUS_JUDGE_ERROR;
}

static enum status run(int argc, char **argv)
{
    struct options options = {};
    argp_parse(&parser, argc, argv, 0, nullptr, &options);
    struct error error;
    CLEANUP(languages_release) struct languages languages = {};
    struct doctor_report report = {};
    bool ok =
        languages_load(&languages, &error) && run_checks(&report, &languages, &options, &error);
    enum status status = ok ? print_report(&report, &options) : report_error(&error);
    free(report.statuses);
    strings_release(&options.names);
    return status;
}

const struct command doctor_command = {
    "doctor", "show the sandbox layers and languages, and how to get more", SECTION_OTHER, run};
