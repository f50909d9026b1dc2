#include "class/store/result_key.h"

#include <string.h>

#include "common/text/encoding.h"
#include "common/version.h"
#include "puzzle/rules_fields.h"

static void add_group(struct hash *hash, const struct group *group)
{
    rules_hash(hash, &group->rules);
    hash_add_number(hash, group->points);
    hash_add_number(hash, group->scoring);
    hash_add_number(hash, group->hidden);
    hash_add_number(hash, (int64_t)(group->partial_credit * 1e9));
}

struct digest compute_class_key(const struct grader *grader, const struct testset *tests)
{
    const struct problem *problem = grader->problem;
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, TILEJUDGE_VERSION); /* a release may correct a verdict */
    hash_add_string(&hash, tests->digest.hex);
    for (size_t i = 0; i < problem->plan.group_count; i++)
        add_group(&hash, &problem->plan.groups[i]);
    hash_add_string(&hash, problem->program.digest.hex);
    hash_add_string(&hash, grader->options.main ? grader->options.main : "");
    hash_add_number(&hash, grader->options.lenient);
    hash_add_number(&hash, grader->options.stop_early);
    return hash_finish(&hash);
}

/* A single file is renamed before the build, so only its extension matters, except to a driver. */
static const char *get_significant_name(const struct grader *grader,
                                        const struct language *language,
                                        const struct sources *sources, size_t index)
{
    const char *name = sources->items[index].name, *extension = strrchr(name, '.');
    bool renamed =
        language && sources->count == 1 && !build_specs_find(&grader->specs, language)->driver;
    return renamed && extension ? extension : name;
}

struct digest compute_program_key(const struct grader *grader, const struct digest *shared,
                                  const struct sources *sources)
{
    struct selection selection = grader_select(grader, sources);
    const struct language *language =
        selection.outcome == SELECTED_PROGRAM ? selection.language : nullptr;
    struct error missing; /* grading reports it, as JE */
    const struct toolchain *toolchain = language ? toolchain_find(language, &missing) : nullptr;
    struct sandbox_limits limits = grader_get_limits(grader, language);

    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, shared->hex);
    for (size_t i = 0; i < sources->count; i++) {
        hash_add_string(&hash, get_significant_name(grader, language, sources, i));
        hash_add(&hash, sources->items[i].bytes.data, sources->items[i].bytes.length);
        hash_add_source_encoding(&hash, &sources->items[i].bytes);
    }
    hash_add_string(&hash, language ? language->name : "");
    hash_add_string(&hash, toolchain ? toolchain->fingerprint.hex : "");
    hash_add_number(&hash, limits.cpu_ms);
    hash_add_number(&hash, limits.memory_bytes);
    hash_add_number(&hash, limits.output_bytes);
    return hash_finish(&hash);
}

struct digest compute_result_key(const struct digest *program, const char *student,
                                 const struct sources *sources)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, program->hex);
    hash_add_string(&hash, student);
    for (size_t i = 0; i < sources->count; i++)
        hash_add_string(&hash, sources->items[i].name);
    return hash_finish(&hash);
}
