#include <stdio.h>

#include "cli/command.h"
#include "cli/start.h"
#include "common/memory.h"
#include "common/text/choice.h"
#include "common/text/text.h"

#define COMMAND(name) extern const struct command name##_command;
#include "commands.inc"
#undef COMMAND

#define COMMAND(name) &name##_command,
static const struct command *const commands[] = {
#include "commands.inc"
    nullptr,
};
#undef COMMAND

static void print_help(FILE *stream)
{
    static const char *const headings[] = {
        [SECTION_GRADING] = "Grading", [SECTION_SERVICE] = "The grading service",
        [SECTION_BOARDS] = "Boards",   [SECTION_SETTING] = "Setting problems",
        [SECTION_OTHER] = "More",
    };
    fputs("Usage: tilejudge COMMAND [ARGUMENT...]\n"
          "Makes tests for sliding-tile puzzle problems, and grades programs on them.\n",
          stream);
    for (size_t section = 0; section < COUNT_OF(headings); section++) {
        fprintf(stream, "\n%s:\n", headings[section]);
        for (size_t i = 0; commands[i]; i++)
            if (commands[i]->section == section)
                fprintf(stream, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nExamples:\n"
          "  tilejudge grade acwing179 solution.cpp\n"
          "  echo 2 3 4 1 5 x 7 6 8 | tilejudge solve\n"
          "  tilejudge gen --count 5 --depth 20-25 --seed monday\n"
          "\n"
          "'tilejudge COMMAND --help' describes a command; --version prints the version.\n"
          "Every command takes --locale en or zh, the language of its messages, and\n"
          "--encoding NAME, the encoding of files that are not UTF-8.\n"
          "Exit status: 0 done, and all accepted; 1 something judged was rejected;\n"
          "2 a wrong call or bad input; 3 a fault of the judge (JE).\n",
          stream);
}

static enum status start_command(int argc, char **argv)
{
    const char *names[COUNT_OF(commands)] = {};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    struct error error;
    int index;
    if (!choice_parse(names, argv[0], "command", &index, &error))
        return report_error(&error);

    static char title[64];
    snprintf(title, sizeof title, "tilejudge %s", names[index]);
    argv[0] = title;
    return commands[index]->run(argc, argv);
}

static enum status dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return STATUS_BAD_INPUT;
    }
    if (string_equals(argv[1], "help") && argc > 2)
        return start_command(2, (char *[]){argv[2], "--help", nullptr});
    if (choice_find((const char *[]){"--help", "-h", "-?", "help", nullptr}, argv[1]) >= 0) {
        print_help(stdout);
        return STATUS_OK;
    }
    if (string_equals(argv[1], "--version") || string_equals(argv[1], "-V")) {
        puts(argp_program_version);
        return STATUS_OK;
    }
    return start_command(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    enum status status = start_program(&argc, argv);
    return (int)(status == STATUS_OK ? dispatch(argc, argv) : status);
}
