#include "judge/grade/grader.h"

#include "common/memory.h"
#include "judge/language/source/structure.h"

[[nodiscard]] static bool check_overrides(const struct grader *grader, struct error *error)
{
    const struct problem_limits *limits = &grader->problem->limits;
    for (size_t i = 0; i < limits->override_count; i++) {
        const struct language_override *override = &limits->overrides[i];
        const struct language *language;
        if (!languages_find(&grader->machine.languages, override->language, &language, error))
            return fail_within(error, "%s:%ld", grader->problem->path, override->line);
    }
    return true;
}

[[nodiscard]] static bool find_named_language(struct grader *grader, struct error *error)
{
    const char *name = grader->options.language;
    return languages_find(&grader->machine.languages, name, &grader->language, error) &&
           (build_specs_find(&grader->specs, grader->language) ||
            fail(error, ERROR_INPUT, "entry.language-option", "--language: %s does not allow %s",
                 grader->problem->path, name));
}

bool grader_init(struct grader *grader, const struct problem *problem,
                 const struct grader_options *options, struct error *error)
{
    *grader = (struct grader){.problem = problem, .options = *options};
    grader->options.lenient |= problem->lenient;
    struct languages *languages = &grader->machine.languages;
    if (!machine_init(&grader->machine, options->jobs, options->expose_files, error) ||
        !check_overrides(grader, error) ||
        !build_specs_init(&grader->specs, problem, languages, options->main,
                          grader->options.lenient, error) ||
        (options->language && !find_named_language(grader, error))) {
        grader_release(grader);
        return false;
    }
    languages_hide(languages, problem->directory);
    grader->driver_check = driver_check_create(problem, &grader->specs, &grader->machine);
    grader->distances = distances_create();
    return true;
}

void grader_release(struct grader *grader)
{
    distances_destroy(grader->distances);
    driver_check_destroy(grader->driver_check);
    build_specs_release(&grader->specs);
    machine_release(&grader->machine);
    *grader = (struct grader){};
}

struct sandbox_limits compute_run_limits(const struct problem *problem,
                                         const struct grader_options *options,
                                         const struct language *language)
{
    const struct problem_limits *configured = &problem->limits;
    int64_t time_ms = options->time_ms ? options->time_ms : configured->time_ms;
    int64_t memory_bytes = options->memory_bytes ? options->memory_bytes : configured->memory_bytes;
    if (language) {
        time_ms = language_get_time_limit(language, time_ms);
        memory_bytes = language_get_memory_limit(language, memory_bytes);
    }
    for (size_t i = 0; language && i < configured->override_count; i++) {
        const struct language_override *override = &configured->overrides[i];
        if (!string_equals(override->language, language->name))
            continue;
        if (override->time_ms && !options->time_ms)
            time_ms = override->time_ms;
        if (override->memory_bytes && !options->memory_bytes)
            memory_bytes = override->memory_bytes;
    }
    struct sandbox_limits limits = sandbox_get_default_limits(time_ms, memory_bytes);
    limits.output_bytes = configured->output_bytes;
    return limits;
}

struct sandbox_limits grader_get_limits(const struct grader *grader,
                                        const struct language *language)
{
    return compute_run_limits(grader->problem, &grader->options, language);
}

static struct limits_record limits_to_record(struct sandbox_limits limits)
{
    return (struct limits_record){limits.cpu_ms, limits.memory_bytes / KIB,
                                  limits.output_bytes / KIB};
}

void grader_describe(const struct grader *grader, const struct testset *tests,
                     struct problem_record *record)
{
    const struct problem *problem = grader->problem;
    *record = (struct problem_record){
        .name = string_copy(problem->name),
        .title = string_copy(problem->title),
        .blank = string_copy(problem->rules.blank),
        .tests_hash = tests->digest,
        .limits = limits_to_record(grader_get_limits(grader, nullptr)),
    };
    for (enum move move = MOVE_UP; move <= MOVE_RIGHT; move++)
        record->letters[move] = rules_get_letter(&problem->rules, move);
}

static void init_record(const struct grader *grader, const char *name,
                        struct submission_record *record)
{
    const struct plan *plan = &grader->problem->plan;
    *record = (struct submission_record){
        .name = string_copy(name),
        .limits = limits_to_record(grader_get_limits(grader, nullptr)),
        .groups = ALLOCATE(struct group_record, plan->group_count),
        .group_count = plan->group_count,
    };
    for (size_t i = 0; i < plan->group_count; i++) {
        const struct group *group = &plan->groups[i];
        record->groups[i] = (struct group_record){
            .name = string_copy(group->name),
            .hidden = group->hidden,
            .max_score = (double)group->points,
            .test_count = (size_t)group->tests,
        };
        record->max_score += (double)group->points;
    }
}

/* Takes ownership of `message`. */
static void finish_without_tests(struct submission_record *record, enum verdict verdict,
                                 struct message message)
{
    record->message = message;
    record->verdict = verdict;
    for (size_t i = 0; i < record->group_count; i++) {
        record->groups[i].verdict = verdict;
        record->groups[i].skipped = record->groups[i].test_count;
    }
}

void grader_reject(const struct grader *grader, const char *name, enum submission_kind kind,
                   const char *message, struct submission_record *record)
{
    init_record(grader, name, record);
    record->kind = kind;
    finish_without_tests(record, VERDICT_CE, message_from_text(message));
}

struct selection grader_select(const struct grader *grader, const struct sources *sources)
{
    return build_specs_select(&grader->specs, grader->language, sources);
}

bool grader_compile(struct grader *grader, int slot, const char *name,
                    const struct sources *sources, struct built_submission *built,
                    struct submission_record *record)
{
    struct selection selection = grader_select(grader, sources);
    *built = (struct built_submission){};
    init_record(grader, name, record);
    if (selection.outcome != SELECTED_PROGRAM) {
        bool has_no_source = selection.outcome == SELECTED_NO_SOURCE;
        record->kind = has_no_source ? SUBMISSION_NO_SOURCE : SUBMISSION_SEVERAL_PROGRAMS;
        finish_without_tests(record, VERDICT_CE, error_to_message(&selection.error));
        return false;
    }
    built->spec = build_specs_find(&grader->specs, selection.language);
    built->limits = grader_get_limits(grader, selection.language);
    built->source_count = sources->count;
    built->source_warnings = find_source_warnings(sources);
    record->language = string_copy(selection.language->name);
    record->entry = string_copy(sources->items[selection.entry].name);
    record->source_hash = string_copy(sources_compute_digest(sources).hex);
    record->structure_hash = string_copy(structure_compute_digest(selection.language, sources).hex);
    record->limits = limits_to_record(built->limits);

    struct error error;
    struct program *program = &built->program;
    struct build_request request = {built->spec, sources, selection.entry};
    if (!machine_build(&grader->machine, slot, &request, program, &error) ||
        (!program->built &&
         !driver_check_run(grader->driver_check, slot, built->spec, nullptr, &error))) {
        finish_without_tests(record, VERDICT_JE, error_to_message(&error));
    } else if (!program->built) {
        finish_without_tests(record, VERDICT_CE, message_take(&program->message));
        record->depends_on_machine = program->met_wall_limit;
    } else {
        record->lenient = message_copy(&program->lenient);
        return true;
    }
    built_submission_release(built);
    return false;
}

void built_submission_release(struct built_submission *built)
{
    program_release(&built->program);
}
