/* Everything that an export is made from, and helpers that several targets share. */
#pragma once

#include "judge/language/source/sources.h"
#include "judge/problem/samples.h"
#include "judge/problem/statement.h"
#include "setter/export/export_request.h"
#include "setter/export/package.h"

constexpr int NEEDS_TESTS = 1;
constexpr int NEEDS_STATEMENTS = 2;
constexpr int NEEDS_PROGRAMS = 4;

/* A sample submission with its source files. */
struct sample_program {
    const struct sample *sample;
    struct sources sources;
    const struct language *language;
};

struct export_input {
    const struct problem *problem;
    const struct export_request *request;
    int64_t time_ms; /* the request's, or else the problem's */
    int64_t memory_bytes;
    struct testset tests;
    struct statements statements;
    struct languages languages;
    struct samples samples;
    struct sample_program *programs; /* the samples that hold exactly one program */
    size_t program_count;
};

/* Loads the parts that `needs` names. */
[[nodiscard]] bool export_input_init(struct export_input *input, const struct problem *problem,
                                     const struct export_request *request, unsigned needs,
                                     struct error *error);
void export_input_release(struct export_input *input);

/* The tests of one group. */
struct test_range {
    const struct test *first;
    size_t count;
};

struct test_range get_group_tests(const struct export_input *input, size_t group);
/* Empty if the problem has no group named `sample`. */
struct test_range get_sample_tests(const struct export_input *input);

/* Puts the statements' images in a directory of the package. */
void add_images(const struct export_input *input, const char *directory, struct package *package);

/* A language's name in tilejudge and on other judges. */
struct host_language {
    const char *name;
    const char *hydro;
    const char *hustoj;
};

/* nullptr for a language that the user defined. */
const struct host_language *find_host_language(const char *name);
/* The language of `program` if Hydro and HUSTOJ can take it as a model solution, or nullptr. */
const struct host_language *get_solution_language(const struct sample_program *program);

/* Warns if `bytes`, the value of limits.`key`, is not a multiple of 1 MiB. */
long round_up_to_mib(int64_t bytes, const char *key);

/* Warns of each key of puzzle.yaml that the target cannot express. */
void warn_of_lost_settings(const struct export_input *input);
