#include "judge/problem/unexpected_files.h"

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/fs/managed_directory.h"
#include "common/listener.h"
#include "common/text/name_list.h"
#include "gen/input_files.h"

/* Whether `name` is in a group's `files`, or is the answer to one of them. */
static bool is_group_file(const struct plan *plan, const char *name)
{
    for (const struct group *group = plan->groups; group < plan->groups + plan->group_count;
         group++)
        for (size_t i = 0; i < group->file_count; i++)
            if (string_equals(name, group->files[i].name) ||
                is_answer_to(name, group->files[i].name))
                return true;
    return false;
}

static void describe_files(struct message *message, const struct name_list *unexpected)
{
    const char *names = name_list_get_text(unexpected);
    if (unexpected->count == 1)
        message_add(message, "problem.stray-file", "%s is not among the tests", names);
    else if (unexpected->count <= MAX_NAMES_SHOWN)
        message_add(message, "problem.stray-files", "%s are not among the tests", names);
    else
        message_add(message, "problem.many-stray-files", "%s (%zu more) are not among the tests",
                    names, unexpected->count - MAX_NAMES_SHOWN);
    message_add(message, "problem.tests-source",
                ", which come from puzzle.yaml alone; a group's 'files' takes existing inputs");
}

bool unexpected_files_describe(const struct problem *problem, struct message *message,
                               struct error *error)
{
    CLEANUP(pointer_free) char *data = path_join(problem->directory, "data");
    CLEANUP(strings_release) struct strings others = {};
    CLEANUP(name_list_release) struct name_list unexpected = {};
    bool ok = !path_is_directory(data) || managed_directory_list_others(data, &others, error);
    for (size_t i = 0; ok && i < others.count; i++) {
        CLEANUP(pointer_free) char *name = path_join("data", others.items[i]);
        if (!is_group_file(&problem->plan, name))
            name_list_add(&unexpected, name);
    }
    if (unexpected.count > 0)
        describe_files(message, &unexpected);
    return ok;
}

void unexpected_files_warn(const struct problem *problem)
{
    CLEANUP(message_release) struct message message = {};
    struct error error;
    if (!unexpected_files_describe(problem, &message, &error))
        message_add_error(&message, &error);
    if (!message_is_empty(&message))
        report_warning_message("stray-data", &message);
}
