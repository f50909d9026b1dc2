#include "class/report/class_page.h"

#include "common/cleanup.h"
#include "common/memory.h"
#include "common/text/escape.h"
#include "judge/report/submission_page.h"

struct test_tally {
    char *name;
    bool hidden;
    int run_count, failure_count;
};

void class_page_shell_init(struct page_shell *shell)
{
    page_shell_init(shell, "class/web/class");
}

void class_page_start(struct class_page *page, struct text *data,
                      const struct problem_record *problem)
{
    *page = (struct class_page){.groups = json_array(), .examples = json_object()};
    text_add(data, "{\"problem\":");
    text_add_json(data, page_problem_to_json(problem));
    text_add(data, ",\"students\":[");
}

/* The most specific code for what went wrong. A diagnosis covers every visible failure. */
static const char *get_mistake_code(const struct submission_record *record,
                                    const struct test_record *test)
{
    if (record->diagnosis.kind != DIAGNOSIS_NONE && !record->groups[test->group].hidden)
        return diagnosis_names[record->diagnosis.kind];
    return test->hint ? test->hint : test->reason ? test->reason : verdict_get_name(test->verdict);
}

static void tally_test(struct class_page *page, const struct test_record *test, bool hidden)
{
    size_t count = string_map_count(&page->tally_indexes);
    size_t index = *string_map_insert(&page->tally_indexes, test->name, count);
    if (index == count) {
        RESERVE(struct test_tally, page->tallies, page->tally_capacity, count + 1);
        page->tallies[index] =
            (struct test_tally){.name = string_copy(test->name), .hidden = hidden};
    }
    page->tallies[index].run_count++;
    page->tallies[index].failure_count += test->verdict != VERDICT_AC;
}

/* Tallies the tests. Returns the distinct mistakes: the diagnosis, then the others in test
 * order. */
static json_t *tally_student(struct class_page *page, const struct submission_record *record,
                             json_t *record_json, const char *link)
{
    CLEANUP(strings_release) struct strings mistakes = {};
    if (record->kind == SUBMISSION_PROGRAM && record->verdict == VERDICT_CE)
        strings_add(&mistakes, verdict_get_name(VERDICT_CE));
    if (record->diagnosis.kind != DIAGNOSIS_NONE)
        strings_add(&mistakes, diagnosis_names[record->diagnosis.kind]);
    for (size_t i = 0; i < record->test_count; i++) {
        const struct test_record *test = &record->tests[i];
        bool hidden = record->groups[test->group].hidden;
        if (test->verdict != VERDICT_JE)
            tally_test(page, test, hidden);
        if (test->verdict == VERDICT_AC || test->verdict == VERDICT_JE)
            continue;
        const char *mistake = get_mistake_code(record, test);
        if (!strings_contain(&mistakes, mistake))
            strings_add(&mistakes, mistake);
        if (test->evidence && !hidden && string_map_add(&page->example_mistakes, mistake)) {
            json_t *example = json_copy(json_array_get(json_object_get(record_json, "tests"), i));
            json_object_set_new(example, "page", json_from_string(link));
            json_object_set_new(page->examples, mistake, example);
        }
    }
    json_t *list = json_array();
    for (size_t i = 0; i < mistakes.count; i++)
        json_array_append_new(list, json_from_string(mistakes.items[i]));
    return list;
}

static void record_groups(struct class_page *page, const struct submission_record *record)
{
    for (size_t i = json_array_size(page->groups); i < record->group_count; i++)
        json_array_append_new(
            page->groups, json_pack("{s:o, s:o}", "name", json_from_string(record->groups[i].name),
                                    "max_score", json_from_number(record->groups[i].max_score)));
}

void class_page_add(struct class_page *page, struct text *data,
                    const struct submission_record *record, json_t *record_json, const char *link)
{
    static const char *const copied_keys[] = {
        "name",           "student_id",     "language",      "verdict",
        "score",          "max_score",      "handed_in",     "source_hash",
        "matched_by",     "late",           "late_penalty",  "adjustment",
        "original_score", "score_note",     "score_note_id", "score_note_args",
        "entry",          "structure_hash", nullptr};
    record_groups(page, record);
    json_t *scores = json_array();
    int64_t cpu_ms = 0;
    for (size_t i = 0; i < record->group_count; i++) {
        const struct group_record *group = &record->groups[i];
        json_array_append_new(scores, json_from_number(group->score));
        cpu_ms = group->cpu_ms > cpu_ms ? group->cpu_ms : cpu_ms;
    }
    json_t *row =
        json_pack("{s:o, s:o, s:o, s:o}", "page", json_from_string(link), "scores", scores,
                  "cpu_ms", json_from_optional_integer(record->test_count > 0, cpu_ms), "mistakes",
                  tally_student(page, record, record_json, link));
    for (const char *const *key = copied_keys; *key; key++)
        json_object_set(row, *key, json_object_get(record_json, *key));
    text_add(data, page->student_count++ ? ",\n" : "\n");
    text_add_json(data, row);
}

void class_page_end(struct class_page *page, struct text *data, json_t *extra_members)
{
    json_t *tests = json_object();
    for (size_t i = 0; i < string_map_count(&page->tally_indexes); i++) {
        const struct test_tally *tally = &page->tallies[i];
        json_object_set_new(tests, tally->name,
                            json_pack("{s:i, s:i, s:b}", "ran", tally->run_count, "failed",
                                      tally->failure_count, "hidden", tally->hidden));
    }
    json_t *members = json_pack("{s:O, s:o, s:O}", "groups", page->groups, "tests", tests,
                                "examples", page->examples);
    json_object_update(members, extra_members);
    text_add(data, "\n],");
    text_add_json_members(data, members);
    text_add_char(data, '}');
}

void class_page_release(struct class_page *page)
{
    json_decref(page->groups);
    for (size_t i = 0; i < string_map_count(&page->tally_indexes); i++)
        free(page->tallies[i].name);
    free(page->tallies);
    string_map_release(&page->tally_indexes);
    string_map_release(&page->example_mistakes);
    json_decref(page->examples);
    *page = (struct class_page){};
}
