#include "judge/grade/driver_check.h"

#include <pthread.h>
#include <stdlib.h>

#include "common/cleanup.h"
#include "common/fs/cache.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "judge/language/build/driver_errors.h"
#include "judge/language/definition/pattern.h"
#include "judge/problem/samples.h"

/* Entries are empty: an entry's presence means that the check passed. */
#define CACHE_KIND "driver-checks"

constexpr int QUOTED_BYTES = 800;

struct driver_result {
    struct digest key;
    bool passed;
    struct error error;
};

struct accepted_sample {
    char *name;
    struct sources sources;
    const struct build_spec *spec;
    size_t entry;
    struct program program; /* built once, and may run on many tests */
};

struct driver_check {
    const struct problem *problem;
    const struct build_specs *specs;
    struct machine *machine;

    pthread_mutex_t lock;            /* guards the fields below, and each check */
    struct accepted_sample *samples; /* nullptr until first needed */
    size_t sample_count;
    struct driver_result *results;
    size_t result_count;
    size_t result_capacity;
};

/* One call of driver_check_run. */
struct probe {
    struct driver_check *check;
    int slot;
    const struct build_spec *spec;
    struct error *error;
};

struct driver_check *driver_check_create(const struct problem *problem,
                                         const struct build_specs *specs, struct machine *machine)
{
    struct driver_check *check = ALLOCATE(struct driver_check, 1);
    *check = (struct driver_check){.problem = problem, .specs = specs, .machine = machine};
    pthread_mutex_init(&check->lock, nullptr);
    return check;
}

void driver_check_destroy(struct driver_check *check)
{
    if (!check)
        return;
    for (size_t i = 0; i < check->sample_count; i++) {
        free(check->samples[i].name);
        sources_release(&check->samples[i].sources);
        program_release(&check->samples[i].program);
    }
    free(check->samples);
    free(check->results);
    pthread_mutex_destroy(&check->lock);
    free(check);
}

/* The options --main and --language are about the student's files, and do not apply to samples. */
[[nodiscard]] static bool load_samples(struct driver_check *check, struct error *error)
{
    if (check->samples)
        return true;
    const struct languages *languages = check->specs->languages;
    CLEANUP(samples_release) struct samples samples = {};
    CLEANUP(build_specs_release) struct build_specs default_specs = {};
    if (!samples_list(&samples, check->problem, error) ||
        !build_specs_init(&default_specs, check->problem, languages, nullptr, false, error))
        return false;
    check->samples = ALLOCATE(struct accepted_sample, samples.count);
    for (size_t i = 0; i < samples.count; i++) {
        struct sources sources = {};
        struct selection selection = {};
        struct error ignored; /* `verify` reports an unusable sample */
        if (samples.items[i].expected == EXPECT_ACCEPTED &&
            sources_load(&sources, languages, samples.items[i].path, &ignored))
            selection = build_specs_select(&default_specs, nullptr, &sources);
        if (selection.outcome == SELECTED_PROGRAM)
            check->samples[check->sample_count++] =
                (struct accepted_sample){.name = string_copy(samples.items[i].name),
                                         .sources = sources,
                                         .spec = build_specs_find(check->specs, selection.language),
                                         .entry = selection.entry};
        else
            sources_release(&sources);
    }
    return true;
}

static bool is_same_file(const struct source *a, const struct source *b)
{
    return a && b ? a->name == b->name : a == b;
}

/* A cpp17 sample also covers cpp11, if both have the same driver and prelude. */
static bool covers_spec(const struct accepted_sample *sample, const struct build_spec *spec)
{
    return extension_is_among(spec->language->extensions.items[0],
                              &sample->spec->language->extensions) &&
           is_same_file(sample->spec->driver, spec->driver) &&
           is_same_file(sample->spec->prelude, spec->prelude);
}

static bool has_sample(const struct driver_check *check, const struct build_spec *spec)
{
    for (size_t i = 0; i < check->sample_count; i++)
        if (covers_spec(&check->samples[i], spec))
            return true;
    return false;
}

enum probe_outcome { PASSED, FAILED, UNDECIDED /* a machine fault */ };

/* Students may read the result, so it omits the indented lines that quote a sample's source. */
static char *quote_errors(const struct text *errors)
{
    CLEANUP(text_release) struct text lines = {};
    pattern_filter("^[^ \t]|^  File |^\tat |^  symbol:", errors, &lines);
    text_truncate(&lines, lines.length - (lines.length > 0));
    return string_printf("%s%.*s", lines.length ? ":\n" : "", QUOTED_BYTES,
                         text_get_string(&lines));
}

/* Builds `program` unless it is built, and runs it unless `run` is nullptr. Sets the error unless
 * the result is PASSED. */
[[nodiscard]] static enum probe_outcome probe_program(const struct probe *probe,
                                                      const struct build_request *request,
                                                      const struct crashed_run *run,
                                                      struct program *program)
{
    struct machine *machine = probe->check->machine;
    struct error *error = probe->error;
    if (!program->built) {
        program_release(program);
        if (!machine_build(machine, probe->slot, request, program, error))
            return UNDECIDED;
    }
    CLEANUP(pointer_free) char *quoted = nullptr;
    if (!program->built) {
        quoted =
            quote_errors(program->errors.length ? &program->errors : &program->message.english);
        fail(error, ERROR_INTERNAL, "driver.probe-compile-error", "it does not compile%s", quoted);
        return FAILED;
    }
    CLEANUP(program_run_release) struct program_run result = {};
    bool repeated;
    if (run && !machine_run(machine, probe->slot, program, run->input, run->limits, &result,
                            &repeated, error))
        return UNDECIDED;
    if (result.result.verdict != SANDBOX_RE)
        return PASSED;
    quoted = quote_errors(&result.errors);
    fail(error, ERROR_INTERNAL, "driver.probe-crashed", "it crashed%s", quoted);
    return FAILED;
}

static const char *get_suspect_name(const struct build_spec *spec)
{
    return spec->driver ? spec->driver->name : spec->prelude ? spec->prelude->name : "a library";
}

[[nodiscard]] static bool probe_samples(const struct probe *probe, const struct crashed_run *run)
{
    enum probe_outcome outcome = FAILED;
    for (size_t i = 0; outcome == FAILED && i < probe->check->sample_count; i++) {
        struct accepted_sample *sample = &probe->check->samples[i];
        if (!covers_spec(sample, probe->spec))
            continue;
        struct build_request request = {sample->spec, &sample->sources, sample->entry};
        outcome = probe_program(probe, &request, run, &sample->program);
        if (outcome == FAILED)
            fail_within(probe->error, "the problem is broken: its own %s fails with %s",
                        sample->name, get_suspect_name(probe->spec));
    }
    return outcome == PASSED;
}

/* Builds `source` as if it were a whole submission, with the prelude and the libraries. */
[[nodiscard]] static bool probe_source(const struct probe *probe, struct source source,
                                       const struct crashed_run *run)
{
    struct build_spec standalone = *probe->spec;
    standalone.driver = nullptr;
    standalone.files = standalone.main = (struct strings){};
    struct sources sources = {.items = &source, .count = 1};
    CLEANUP(program_release) struct program program = {};
    enum probe_outcome outcome =
        probe_program(probe, &(struct build_request){&standalone, &sources, 0}, run, &program);
    if (outcome != FAILED)
        return outcome == PASSED;
    return (probe->spec->driver && !program.built && errors_may_need_student(&program)) ||
           fail_within(probe->error, "the problem is broken: %s fails without any student's code",
                       run ? "its prelude or a library" : get_suspect_name(probe->spec));
}

[[nodiscard]] static bool probe_without_samples(const struct probe *probe)
{
    const struct build_spec *spec = probe->spec;
    if (spec->language->self_test && (spec->prelude || spec->library_count)) {
        CLEANUP(text_release) struct text bytes = {};
        text_add(&bytes, spec->language->self_test);
        struct crashed_run run = {&(struct program_input){}, self_test_get_limits(spec->language)};
        if (!probe_source(probe, (struct source){"self-test", bytes}, &run))
            return false;
    }
    return !spec->driver || probe_source(probe, *spec->driver, nullptr);
}

static void hash_input(struct hash *hash, const struct program_input *input)
{
    hash_add_number(hash, (int64_t)input->arguments.count);
    for (size_t i = 0; i < input->arguments.count; i++)
        hash_add_string(hash, input->arguments.items[i]);
    hash_add(hash, text_get_string(input->standard_input), input->standard_input->length);
    hash_add_string(hash, input->input_file.name ? input->input_file.name : "");
    hash_add(hash, input->input_file.bytes, input->input_file.size);
    hash_add_string(hash, input->output_file ? input->output_file : "");
}

/* The key includes the input, because a driver may be broken for only some boards. */
static struct digest compute_cache_key(const struct driver_check *check,
                                       const struct build_spec *spec,
                                       const struct toolchain *toolchain,
                                       const struct crashed_run *run)
{
    struct hash hash;
    hash_init(&hash);
    hash_add_string(&hash, "driver check, format 2");
    hash_add_string(&hash, check->problem->program.digest.hex);
    hash_add_string(&hash, check->problem->source.hex);
    hash_add_string(&hash, spec->language->name);
    hash_add_string(&hash, toolchain->fingerprint.hex);
    hash_add_number(&hash, spec->lenient);
    hash_add_string(&hash, encoding_get_for_source(encoding_get_default()));
    for (size_t i = 0; i < check->sample_count; i++)
        if (covers_spec(&check->samples[i], spec))
            hash_add_string(&hash, sources_compute_digest(&check->samples[i].sources).hex);
    if (run && has_sample(check, spec))
        hash_input(&hash, run->input);
    return hash_finish(&hash);
}

[[nodiscard]] static bool probe_unless_cached(const struct probe *probe,
                                              const struct crashed_run *run,
                                              const struct digest *key)
{
    CLEANUP(text_release) struct text entry = {};
    if (cache_load(CACHE_KIND, key, &entry))
        return true;
    bool passed = has_sample(probe->check, probe->spec) ? probe_samples(probe, run)
                                                        : probe_without_samples(probe);
    if (passed)
        cache_store(CACHE_KIND, key, "", 0);
    return passed;
}

[[nodiscard]] static bool check_driver(struct driver_check *check, int slot,
                                       const struct build_spec *spec, const struct crashed_run *run,
                                       struct error *error)
{
    const struct toolchain *toolchain = toolchain_find(spec->language, error);
    if (!toolchain || !load_samples(check, error))
        return false;
    struct digest key = compute_cache_key(check, spec, toolchain, run);
    RESERVE(struct driver_result, check->results, check->result_capacity, check->result_count + 1);
    struct driver_result *result = check->results, *end = result + check->result_count;
    while (result < end && !string_equals(result->key.hex, key.hex))
        result++;
    if (result == end) {
        result->key = key;
        result->passed =
            probe_unless_cached(&(struct probe){check, slot, spec, &result->error}, run, &key);
        check->result_count += result->passed || result->error.code != ERROR_RETRY;
    }
    if (!result->passed)
        *error = result->error;
    return result->passed;
}

bool driver_check_run(struct driver_check *check, int slot, const struct build_spec *spec,
                      const struct crashed_run *run, struct error *error)
{
    if (!spec->driver && !spec->prelude && spec->library_count == 0)
        return true;
    pthread_mutex_lock(&check->lock);
    bool passed = check_driver(check, slot, spec, run, error);
    pthread_mutex_unlock(&check->lock);
    return passed;
}

bool driver_check_list_untested(struct driver_check *check, struct strings *drivers,
                                struct error *error)
{
    pthread_mutex_lock(&check->lock);
    bool ok = load_samples(check, error);
    for (size_t i = 0; ok && i < check->specs->count; i++) {
        const struct build_spec *spec = &check->specs->items[i];
        if (spec->driver && !has_sample(check, spec) &&
            !strings_contain(drivers, spec->driver->name))
            strings_add(drivers, spec->driver->name);
    }
    pthread_mutex_unlock(&check->lock);
    return ok;
}
