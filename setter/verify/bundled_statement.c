/* `tilejudge new` copies a bundled statement, which goes stale if the setter edits the rules. */
#include <string.h>

#include "common/cleanup.h"
#include "common/listener.h"
#include "judge/problem/statement.h"
#include "puzzle/rules_fields.h"
#include "setter/verify/verify_context.h"

/* The warnings of statements_load are about what an export loses, which does not apply here. */
[[nodiscard]] static bool load_without_warnings(struct statements *statements,
                                                const struct problem *problem, struct error *error)
{
    const struct listener *listener = listener_set(nullptr);
    bool ok = statements_load(statements, problem, nullptr, error);
    listener_set(listener);
    return ok;
}

[[nodiscard]] static bool compare_with_bundled(struct verification *result,
                                               const struct problem *problem,
                                               const struct statements *statements,
                                               const char *name, struct error *error)
{
    CLEANUP(pointer_free) char *directory = problem_find_bundled_directory(name);
    CLEANUP(problem_release) struct problem bundled = {};
    CLEANUP(statements_release) struct statements originals = {};
    if (!problem_init(&bundled, directory ? directory : name, error) ||
        (!rules_equals(&problem->rules, &bundled.rules) &&
         !load_without_warnings(&originals, &bundled, error)))
        return false;
    for (size_t i = 0; i < statements->count; i++)
        for (size_t k = 0; k < originals.count; k++)
            if (strlen(statements->items[i].body) > 1 &&
                string_equals(statements->items[i].body, originals.items[k].body))
                message_add(add_warning(result, "bundled-statement"), "verify.bundled-statement",
                            "the statement in the language '%s' is still that of %s, but the rules "
                            "are not; rewrite it or remove it",
                            statements->items[i].language, name);
    return true;
}

bool check_bundled_statements(struct verification *result, const struct problem *problem,
                              struct error *error)
{
    CLEANUP(statements_release) struct statements statements = {};
    if (!load_without_warnings(&statements, problem, error))
        return false;
    CLEANUP(strings_release) struct strings names = {};
    struct error ignored; /* without bundled problems, nothing can have been copied */
    (void)problem_list_bundled(&names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (!compare_with_bundled(result, problem, &statements, names.items[i], error))
            return false;
    return true;
}
