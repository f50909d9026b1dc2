#include "cli/commands/grade/class_options.h"

#include <string.h>

#include "class/gradebook/adjustments.h"
#include "cli/command.h"

enum {
    OPTION_CLASS = FIRST_LONG_OPTION,
    OPTION_LAYOUT,
    OPTION_ROSTER,
    OPTION_ROSTER_COLUMNS,
    OPTION_DRY_RUN,
    OPTION_OUT,
    OPTION_UPDATE,
    OPTION_LATE_PENALTY,
    OPTION_ADJUST,
    OPTION_ALSO,
    OPTION_COLUMN,
};

/* In the order of the keys above. */
static const struct argp_option options[] = {
    {"class", OPTION_CLASS, "PATH", 0, "Grade a directory or an archive of the students' work", 0},
    {"layout", OPTION_LAYOUT, "NAME", 0,
     "How the work is named: auto (default), files, folders, canvas, moodle, blackboard, "
     "brightspace or github",
     0},
    {"roster", OPTION_ROSTER, "FILE", 0,
     "The students, as CSV; those who handed in nothing get a row too", 0},
    {"roster-columns", OPTION_ROSTER_COLUMNS, "LIST", 0,
     "The roster's columns by heading or number, as in name=Student,id=2; also first, last and "
     "username",
     0},
    {"dry-run", OPTION_DRY_RUN, nullptr, 0,
     "Show which files go to which student and which would be run; grade nothing", 0},
    {"out", OPTION_OUT, "DIR", 0,
     "Keep the results and reports here; a second run judges only what changed", 0},
    {"update", OPTION_UPDATE, nullptr, 0, "Keep the results of the students who are not in PATH",
     0},
    {"late-penalty", OPTION_LATE_PENALTY, "PERCENT", 0,
     "Take this off the score of work that is marked as late, as in 10%", 0},
    {"adjust", OPTION_ADJUST, "FILE", 0,
     "Change scores: a CSV of student, reason, and score or change", 0},
    {"also", OPTION_ALSO, "REPORT", 0,
     "Also write gradebook, sources, junit or gradescope; may be repeated", 0},
    {"column", OPTION_COLUMN, "NAME", 0, "The column of the gradebook to fill", 0},
    {},
};

static void add_report(struct class_request *request, const char *name, struct argp_state *state)
{
    static const char *const names[] = {"junit", "gradescope", "gradebook", "sources", nullptr};
    bool *flags[] = {&request->also.junit, &request->also.gradescope, &request->also.gradebook,
                     &request->also.sources};
    *flags[parse_choice(state, "--also", names, "report", name)] = true;
}

/* The sign is required, since a bare 10 could mean points. */
static double parse_percent(const char *text, struct argp_state *state)
{
    double percent = -1;
    CLEANUP(pointer_free) char *number = string_printf("%.*s", (int)strcspn(text, "%"), text);
    bool ok = string_equals(text + strlen(number), "%") && parse_points(number, &percent);
    if (!ok || percent < 0 || percent > 100)
        usage_error(state, "usage.late-penalty",
                    "--late-penalty: give a percentage from 0%% to 100%%, such as 10%%");
    return percent;
}

static void check_options(const struct class_options *class, struct argp_state *state)
{
    const struct class_request *request = &class->request;
    if (class->last_option && !request->submissions)
        usage_error(state, "usage.needs-class",
                    "--%s and the other options of a class go with --class", class->last_option);
    else if (request->submissions && !request->out && !class->dry_run)
        usage_error(state, "usage.needs-out", "--class needs --out, the directory for its results");
    else if (request->roster_columns && !request->roster)
        usage_error(state, "usage.columns-need-roster", "--roster-columns needs --roster");
    else if (request->also.gradebook && !request->roster)
        usage_error(state, "usage.gradebook-needs-roster",
                    "--also gradebook needs --roster, the learning system's own export");
    else if (request->column && !(request->also.gradebook && *request->column))
        usage_error(state, "usage.column",
                    "--column takes a heading, and goes with --also gradebook");
}

static error_t parse_option(int key, char *value, struct argp_state *state)
{
    struct class_options *class = state->input;
    struct class_request *request = &class->request;
    switch (key) {
    case OPTION_CLASS:
        request->submissions = value;
        break;
    case OPTION_LAYOUT:
        request->layout =
            (enum class_layout)parse_choice(state, "--layout", class_layout_names, "layout", value);
        break;
    case OPTION_ROSTER:
        request->roster = value;
        break;
    case OPTION_ROSTER_COLUMNS:
        request->roster_columns = value;
        break;
    case OPTION_DRY_RUN:
        class->dry_run = true;
        break;
    case OPTION_OUT:
        request->out = value;
        break;
    case OPTION_UPDATE:
        request->update = true;
        break;
    case OPTION_LATE_PENALTY:
        request->has_late_penalty = true;
        request->late_penalty = parse_percent(value, state);
        break;
    case OPTION_ADJUST:
        request->adjust = value;
        break;
    case OPTION_ALSO:
        add_report(request, value, state);
        break;
    case OPTION_COLUMN:
        request->column = value;
        break;
    case ARGP_KEY_END:
        check_options(class, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    class->last_option = options[key - OPTION_CLASS].name;
    return 0;
}

const struct argp class_options_argp = {.options = options, .parser = parse_option};
