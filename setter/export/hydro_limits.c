/* Hydro's per-language limits, and the maximums of its default configuration. */
#include "common/cleanup.h"
#include "common/i18n/translate.h"
#include "common/listener.h"
#include "common/text/units.h"
#include "setter/export/targets.h"

/* The defaults of testcases_max, total_time_limit, memoryMax and limit.problem_files_max, and
 * Java's time_limit_rate. */
constexpr int MAX_TESTS = 100;
constexpr int MAX_TOTAL_MS = 60000;
constexpr int MAX_MEMORY_MIB = 512;
constexpr int MAX_FILES = 100;
constexpr int JAVA_RATE = 2;

/* Hydro looks a rate up by the exact id, and has several ids for one language: each C++ standard
 * with and without -O2, and `cc` and `py` for the default versions. */
static void add_rate(struct text *rates, const char *id, int64_t limit, int64_t base_limit)
{
    if (!limit)
        return;
    double rate = (double)limit / (double)base_limit;
    text_printf(rates, "  %s: %.6f\n", id, rate);
    if (string_starts_with(id, "cc."))
        text_printf(rates, "  %so2: %.6f\n", id, rate);
    if (string_equals(id, "cc.cc14") || string_equals(id, "py.py3"))
        text_printf(rates, "  %.2s: %.6f\n", id, rate);
}

void hydro_add_language_limits(const struct export_input *input, struct text *config)
{
    const struct problem_limits *limits = &input->problem->limits;
    CLEANUP(text_release) struct text time = {}, memory = {};
    for (size_t i = 0; i < limits->override_count; i++) {
        const struct language_override *override = &limits->overrides[i];
        const struct host_language *language = find_host_language(override->language);
        if (language) {
            add_rate(&time, language->hydro, override->time_ms, input->time_ms);
            add_rate(&memory, language->hydro, override->memory_bytes, input->memory_bytes);
        } else {
            report_warning("setting-lost", "export.hydro-no-language",
                           "Hydro has no language %s, so its limits are lost", override->language);
        }
    }
    if (time.length)
        text_printf(config, "time_limit_rate:\n%s", time.data);
    if (memory.length)
        text_printf(config, "memory_limit_rate:\n%s", memory.data);
}

/* Hydro applies a language's rate first, and its caps after that. Returns true if it warned. */
static bool warn_of_time(const struct export_input *input, const char *language, int64_t time_ms)
{
    int64_t total_ms = time_ms * (int64_t)input->tests.count;
    if (total_ms > MAX_TOTAL_MS)
        report_warning("host-limit", "export.hydro-total-time",
                       "for %s the tests' time limits come to %s, and a stock Hydro judge refuses "
                       "more than %d s (total_time_limit)",
                       language, format_duration(total_ms).text, MAX_TOTAL_MS / 1000);
    return total_ms > MAX_TOTAL_MS;
}

static bool warn_of_memory(const char *language, int64_t memory_bytes)
{
    if (memory_bytes > MAX_MEMORY_MIB * MIB)
        report_warning("host-limit", "export.hydro-memory",
                       "for %s the memory limit is %s, and a stock Hydro judge refuses more than "
                       "%d MiB (memoryMax)",
                       language, format_size(memory_bytes).text, MAX_MEMORY_MIB);
    return memory_bytes > MAX_MEMORY_MIB * MIB;
}

static void warn_of_time_and_memory(const struct export_input *input)
{
    const struct problem_limits *limits = &input->problem->limits;
    const char *others = translate("export.most-languages", "most languages");
    bool time_refused = warn_of_time(input, others, input->time_ms);
    bool memory_refused = warn_of_memory(others, input->memory_bytes);
    bool java_has_own_time = false;
    for (size_t i = 0; i < limits->override_count; i++) {
        const struct language_override *override = &limits->overrides[i];
        if (!find_host_language(override->language))
            continue;
        java_has_own_time |= override->time_ms && string_equals(override->language, "java");
        if (!time_refused)
            warn_of_time(input, override->language, override->time_ms);
        if (!memory_refused)
            warn_of_memory(override->language, override->memory_bytes);
    }
    if (!time_refused && !java_has_own_time)
        warn_of_time(input, translate("export.hydro-java", "java, whose time Hydro doubles,"),
                     JAVA_RATE * input->time_ms);
}

void hydro_warn_of_limits(const struct export_input *input, const struct package *package)
{
    if (input->tests.count > MAX_TESTS)
        report_warning(
            "host-limit", "export.hydro-test-count",
            "there are %zu tests, and a stock Hydro judge refuses more than %d (testcases_max)",
            input->tests.count, MAX_TESTS);
    size_t file_count = 0;
    for (size_t i = 0; i < package->count; i++)
        file_count += string_starts_with(package->files[i]->name, "testdata/") ||
                      string_starts_with(package->files[i]->name, "additional_file/");
    if (file_count > MAX_FILES)
        report_warning(
            "host-limit", "export.hydro-file-count",
            "the problem has %zu files, and a stock Hydro allows %d (limit.problem_files_max)",
            file_count, MAX_FILES);
    warn_of_time_and_memory(input);
}
