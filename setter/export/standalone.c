#include "setter/export/standalone.h"

#include <string.h>

#include "common/assets.h"
#include "common/cleanup.h"
#include "common/text/strings.h"
#include "common/version.h"
#include "puzzle/rules_fields.h"

#define LOCAL_INCLUDE "#include \""

/* Appends the asset `path` unless it is in `included`, and inlines its project headers. */
[[nodiscard]] static bool add_file(const char *path, struct strings *included, struct text *source,
                                   struct error *error)
{
    if (strings_contain(included, path))
        return true;
    strings_add(included, path);
    const struct asset *asset = asset_find(path);
    if (!asset)
        return fail(error, ERROR_INTERNAL, "export.source-missing",
                    "%s is not among the portable sources built in", path);
    for (const char *line = asset->text; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (string_starts_with(line, LOCAL_INCLUDE)) {
            const char *name = line + strlen(LOCAL_INCLUDE);
            CLEANUP(pointer_free)
            char *header = string_printf("%.*s", (int)strcspn(name, "\""), name);
            if (!add_file(header, included, source, error))
                return false;
        } else {
            text_add_bytes(source, line, length);
        }
        line += length;
    }
    return true;
}

/* Appends `header`, and the .c file of every header that it includes, transitively. */
[[nodiscard]] static bool add_module(const char *header, struct text *source, struct error *error)
{
    CLEANUP(strings_release) struct strings included = {};
    if (!add_file(header, &included, source, error))
        return false;
    for (size_t i = 0; i < included.count; i++) {
        CLEANUP(pointer_free) char *path = string_copy(included.items[i]);
        path[strlen(path) - 1] = 'c';
        if (asset_find(path) && !add_file(path, &included, source, error))
            return false;
    }
    return true;
}

[[nodiscard]] static bool add_library_source(const char *description, enum convention convention,
                                             const char *header, const struct rules *rules,
                                             struct text *source, struct error *error)
{
    text_printf(source,
                "/* %s for one sliding-tile problem, in the %s convention; the problem's rules\n"
                " * are at the end. Written by tilejudge " TILEJUDGE_VERSION
                " (MIT licence). It compiles as C99 or C++14. */\n"
                "#ifdef __clang__\n"
                "#pragma clang diagnostic ignored \"-Wunused-function\"\n"
                "#elif defined __GNUC__ && defined __OPTIMIZE__\n"
                "#pragma GCC optimize(\"O1\") /* a judge compiles it often */\n"
                "#endif\n\n",
                description, convention_names[convention]);
    if (!add_module(header, source, error))
        return false;
    text_add(source, "\nstatic void init_problem_rules(struct rules *rules)\n{\n"
                     "    memset(rules, 0, sizeof *rules);\n");
    rules_add_source(source, rules);
    text_add(source, "}\n\n");
    return true;
}

bool generate_checker_source(const struct rules *rules, enum convention convention,
                             struct text *source, struct error *error)
{
    if (!add_library_source("A checker", convention, "checker/convention.h", rules, source, error))
        return false;
    text_printf(
        source,
        "int main(int argc, char **argv)\n{\n"
        "    struct rules rules;\n"
        "    init_problem_rules(&rules);\n"
        "    enum convention convention = (enum convention)%d; /* %s */\n"
        "    struct host_call call = {convention, argc - 1, argv + 1, &rules, NULL, NULL};\n"
        "    int status = convention_check(&call);\n"
        "    rules_release(&rules);\n"
        "    return status;\n}\n",
        (int)convention, convention_names[convention]);
    return true;
}

bool generate_validator_source(const struct rules *rules, enum convention convention,
                               struct text *source, struct error *error)
{
    if (convention != CONVENTION_ICPC && convention != CONVENTION_TESTLIB)
        return fail(error, ERROR_INPUT, "export.no-validators",
                    "%s has no input validators; use icpc or testlib",
                    convention_names[convention]);
    if (!add_library_source("A validator", convention, "checker/validator.h", rules, source, error))
        return false;
    text_printf(source,
                "int main(void)\n{\n"
                "    struct rules rules;\n"
                "    init_problem_rules(&rules);\n"
                "    int status = validate_as_%s(&rules);\n"
                "    rules_release(&rules);\n"
                "    return status;\n}\n",
                convention_names[convention]);
    return true;
}
