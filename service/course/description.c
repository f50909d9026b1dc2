#include "service/course/description.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/os/parallel.h"
#include "common/text/encoding.h"
#include "judge/grade/job_json.h"
#include "judge/grade/record_json.h"
#include "judge/problem/manifest.h"
#include "judge/problem/statement.h"
#include "service/process.h"

static json_t *statements_to_json(const struct statements *statements)
{
    json_t *list = json_array();
    for (size_t i = 0; i < statements->count; i++) {
        const struct statement *statement = &statements->items[i];
        CLEANUP(text_release) struct text html = {};
        statement_add_html(&html, statements, statement, DELIMITERS_DOLLARS);
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "language",
                                              json_from_string(statement->language), "title",
                                              json_from_string(statement->title), "html",
                                              json_from_string(text_get_string(&html))));
    }
    return list;
}

static json_t *samples_to_json(const struct problem *problem, const struct testset *tests)
{
    json_t *list = json_array();
    for (const struct test *test = tests->tests; test < tests->tests + tests->count; test++)
        if (group_is_sample(&problem->plan.groups[test->group]))
            json_array_append_new(
                list,
                json_pack("{s:o, s:o}", "input", json_from_string(text_get_string(&test->input)),
                          "answer", json_from_string(text_get_string(&test->answer))));
    return list;
}

static json_t *strings_to_json(const struct strings *strings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < strings->count; i++)
        json_array_append_new(list, json_from_string(strings->items[i]));
    return list;
}

static json_t *languages_to_json(const struct grader *grader)
{
    json_t *list = json_array();
    for (size_t i = 0; i < grader->machine.languages.count; i++) {
        const struct language *language = &grader->machine.languages.items[i];
        if (!build_specs_find(&grader->specs, language))
            continue;
        json_array_append_new(list,
                              json_pack("{s:o, s:o, s:o}", "name", json_from_string(language->name),
                                        "title", json_from_string(language->title), "extensions",
                                        strings_to_json(&language->extensions)));
    }
    return list;
}

/* A file name need not be UTF-8, so each one is encoded in hex. */
static json_t *file_names_to_json(const struct strings *names)
{
    json_t *list = json_array();
    for (size_t i = 0; i < names->count; i++) {
        size_t length = strlen(names->items[i]);
        CLEANUP(pointer_free) char *hex = ALLOCATE(char, 2 * length + 1);
        sodium_bin2hex(hex, 2 * length + 1, (const unsigned char *)names->items[i], length);
        json_array_append_new(list, json_string(hex));
    }
    return list;
}

static struct strings file_names_from_json(const json_t *list)
{
    struct strings names = {};
    size_t index;
    json_t *hex;
    json_array_foreach (list, index, hex) {
        size_t length = json_string_length(hex);
        char *name = ALLOCATE(char, length / 2 + 1);
        sodium_hex2bin((unsigned char *)name, length / 2, json_string_value(hex), length, nullptr,
                       nullptr, nullptr);
        strings_add_owned(&names, name);
    }
    return names;
}

/* Returns a job reply, extended with the fields of struct description. */
static json_t *describe_loaded(const struct grader *grader, const struct testset *tests,
                               const struct statements *statements,
                               const struct strings *grading_files)
{
    CLEANUP(job_result_release) struct job_result result = {};
    grader_describe(grader, tests, &result.problem);
    grader_reject(grader, "", SUBMISSION_MISSING, "", &result.submission);
    json_t *reply = job_result_to_json(&result);
    json_t *details = json_object();
    json_object_set_new(reply, "details", details);
    json_object_set_new(reply, "seed_is_public",
                        json_boolean(problem_seed_is_public(grader->problem)));
    json_object_set_new(reply, "grading_files", file_names_to_json(grading_files));
    json_object_set_new(details, "statements", statements_to_json(statements));
    json_object_set_new(details, "samples", samples_to_json(grader->problem, tests));
    json_object_set_new(details, "languages", languages_to_json(grader));
    const struct program_section *program = &grader->problem->program;
    json_object_set_new(details, "file_patterns",
                        json_pack("{s:o, s:o}", "files", strings_to_json(&program->files), "main",
                                  strings_to_json(&program->main)));
    return reply;
}

json_t *problem_describe(const char *directory)
{
    struct error error;
    CLEANUP(problem_release) struct problem problem = {};
    CLEANUP(grader_release) struct grader grader = {};
    CLEANUP(testset_release) struct testset tests = {};
    CLEANUP(statements_release) struct statements statements = {};
    CLEANUP(strings_release) struct strings grading_files = {};
    if (!problem_init(&problem, directory, &error) ||
        !manifest_list_for_grading(&problem, &grading_files, &error) ||
        !grader_init(&grader, &problem, &(struct grader_options){.jobs = 1}, &error) ||
        !statements_load(&statements, &problem, nullptr, &error) ||
        !testset_build(&tests, &problem, &(struct testset_options){.jobs = get_core_count()},
                       &error))
        return job_error_to_json(&error);
    return describe_loaded(&grader, &tests, &statements, &grading_files);
}

bool description_init(struct description *description, const char *directory, const char *encoding,
                      int cancel, struct error *error)
{
    *description = (struct description){};
    CLEANUP(text_release) struct text output = {};
    CLEANUP(pointer_free) char *option = encoding_format_option(encoding);
    const char *arguments[] = {SERVICE_PROGRAM, "describe", option, directory, nullptr};
    if (!process_capture(arguments, cancel, &output, error))
        return false;
    CLEANUP(json_decrefp)
    json_t *reply = json_loadb(text_get_string(&output), output.length, 0, nullptr);
    CLEANUP(job_result_release) struct job_result result = {};
    if (!job_reply_from_json(&result, reply, error))
        return false;
    *description = (struct description){
        .problem = result.problem,
        .empty_record = json_incref(json_object_get(reply, "submission")),
        .details = json_incref(json_object_get(reply, "details")),
        .grading_files = file_names_from_json(json_object_get(reply, "grading_files")),
        .max_score = result.submission.max_score,
        .seed_is_public = json_is_true(json_object_get(reply, "seed_is_public")),
    };
    result.problem = (struct problem_record){}; /* moved */
    return true;
}

bool description_allows(const struct description *description, const char *language)
{
    size_t index;
    json_t *allowed;
    json_array_foreach (json_object_get(description->details, "languages"), index, allowed)
        if (string_equals(json_string_value(json_object_get(allowed, "name")), language))
            return true;
    return false;
}

bool description_copy_empty_record(const struct description *description,
                                   struct submission_record *record, struct error *error)
{
    return submission_record_from_json(record, description->empty_record) ||
           fail(error, ERROR_INTERNAL, "course.bad-description", "the description of %s is corrupt",
                description->problem.name);
}

void description_release(struct description *description)
{
    problem_record_release(&description->problem);
    json_decref(description->empty_record);
    json_decref(description->details);
    strings_release(&description->grading_files);
    *description = (struct description){};
}
