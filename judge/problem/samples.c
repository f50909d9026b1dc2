#include "judge/problem/samples.h"

#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/files.h"
#include "common/memory.h"
#include "common/text/choice.h"

const char *const expectation_directories[] = {"accepted", "wrong_answer", "time_limit_exceeded",
                                               "run_time_error", nullptr};

[[nodiscard]] static bool add_directory(struct samples *samples, const char *root,
                                        enum expectation expected, struct error *error)
{
    CLEANUP(pointer_free) char *directory = path_join(root, expectation_directories[expected]);
    CLEANUP(strings_release) struct strings names = {};
    if (path_is_directory(directory) && !directory_list(directory, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] == '.')
            continue;
        RESERVE(struct sample, samples->items, samples->capacity, samples->count + 1);
        samples->items[samples->count++] = (struct sample){
            .expected = expected,
            .name = path_join(expectation_directories[expected], names.items[i]),
            .path = path_join(directory, names.items[i]),
        };
    }
    return true;
}

bool samples_list(struct samples *samples, const struct problem *problem, struct error *error)
{
    *samples = (struct samples){};
    CLEANUP(pointer_free) char *root = path_join(problem->directory, "submissions");
    CLEANUP(strings_release) struct strings names = {};
    if (path_is_directory(root) && !directory_list(root, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (names.items[i][0] != '.' && choice_find(expectation_directories, names.items[i]) < 0)
            strings_add(&samples->unexpected_names, names.items[i]);
    for (int expected = 0; expectation_directories[expected]; expected++)
        if (!add_directory(samples, root, (enum expectation)expected, error))
            return false;
    return true;
}

void samples_release(struct samples *samples)
{
    for (size_t i = 0; i < samples->count; i++) {
        free(samples->items[i].name);
        free(samples->items[i].path);
    }
    free(samples->items);
    strings_release(&samples->unexpected_names);
    *samples = (struct samples){};
}
