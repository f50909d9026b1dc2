#include "judge/grade/diagnosis/commands.h"

#include <string.h>

#include "common/cleanup.h"
#include "common/text/unicode.h"

static void add_argument(struct text *command, const char *argument)
{
    static const char safe_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,";
    text_add_char(command, ' ');
    if (*argument && !argument[strspn(argument, safe_characters)]) {
        text_add(command, argument);
        return;
    }
    text_add_char(command, '\'');
    for (; *argument; argument++) {
        if (*argument == '\'')
            text_add(command, "'\\''");
        else
            text_add_char(command, *argument);
    }
    text_add_char(command, '\'');
}

/* A path that starts with '-' would be parsed as an option. */
static void add_path(struct text *command, const char *path)
{
    CLEANUP(pointer_free) char *argument = string_printf("%s%s", path[0] == '-' ? "./" : "", path);
    add_argument(command, argument);
}

static void add_option(struct text *command, const char *option, const char *value)
{
    add_argument(command, option);
    add_argument(command, value);
}

/* Reports escape control characters, so a command that has one could not be copied from them. */
static void add_if_printable(struct strings *commands, const struct text *command)
{
    CLEANUP(text_release) struct text printable = {};
    text_add_printable(&printable, command->data, command->length, false);
    if (text_equals(&printable, command))
        strings_add(commands, text_get_string(command));
}

static void add_stress_options(struct text *command, const struct grader *grader, size_t group)
{
    const struct problem *problem = grader->problem;
    const struct grader_options *options = &grader->options;
    if (group_changes_rules(&problem->plan.groups[group], &problem->rules) ||
        !call_equals(program_section_get_call(&problem->program, group), &problem->program.call))
        add_option(command, "--group", problem->plan.groups[group].name);
    if (options->language)
        add_option(command, "--language", options->language);
    if (options->main)
        add_option(command, "--main", options->main);
    if (options->lenient && !problem->lenient)
        add_argument(command, "--lenient");
    if (options->time_ms)
        text_printf(command, " --time %ldms", (long)options->time_ms);
    if (options->memory_bytes)
        text_printf(command, " --memory %ldKiB", (long)(options->memory_bytes / KIB));
}

/* The heuristic is audited on the size and the goal of a board that the program failed. */
static void add_audit_options(struct text *command, const struct rules *rules,
                              const struct board *goal)
{
    if (goal->rows != 3 || goal->columns != 3)
        text_printf(command, " --size %dx%d", goal->rows, goal->columns);
    if (rules->goal == GOAL_ORDERED)
        return;
    CLEANUP(text_release) struct text tiles = {};
    board_add_line(&tiles, goal, "x");
    add_option(command, "--goal", text_get_string(&tiles));
}

void suggest_commands(struct submission_record *record, const struct grader *grader,
                      const char *problem, const char *source)
{
    struct strings *commands = &record->diagnosis.commands;
    strings_release(commands);
    if (record->diagnosis.kind != DIAGNOSIS_LONGER_PATHS)
        return;
    const struct test_record *failure = find_first_failure(record, true);
    CLEANUP(text_release) struct text command = {};
    text_add(&command, "tilejudge stress");
    add_path(&command, problem);
    add_path(&command, source);
    add_stress_options(&command, grader, failure->group);
    add_if_printable(commands, &command);

    const char *extension = strrchr(record->entry, '.');
    CLEANUP(pointer_free) char *file = string_printf("heuristic%s", extension ? extension : "");
    text_truncate(&command, 0);
    text_add(&command, "tilejudge lab audit");
    add_argument(&command, file);
    if (grader->options.language)
        add_option(&command, "--language", grader->options.language);
    if (failure->evidence->replay.goal.tiles)
        add_audit_options(&command, &grader->problem->rules, &failure->evidence->replay.goal);
    add_if_printable(commands, &command);
}
