/* Streams the data of the class page as one JSON object. Only the tallies stay in memory. */
#pragma once

#include "common/string_map.h"
#include "judge/grade/record.h"
#include "judge/report/page.h"

struct class_page {
    size_t student_count;
    json_t *groups;             /* each with its name and max_score */
    struct test_tally *tallies; /* one for each test name */
    size_t tally_capacity;
    struct string_map tally_indexes;    /* by test name */
    json_t *examples;                   /* one failed visible test for each mistake */
    struct string_map example_mistakes; /* the keys of `examples` */
};

/* The styles and scripts that draw the data. */
void class_page_shell_init(struct page_shell *shell);

/* These three functions append the next chunk to `data`. */
void class_page_start(struct class_page *page, struct text *data,
                      const struct problem_record *problem);
/* `record_json` is the record as JSON, and `link` the path of the student's page. */
void class_page_add(struct class_page *page, struct text *data,
                    const struct submission_record *record, json_t *record_json, const char *link);
/* `extra_members` is an object of further members, such as `layout` and `warnings`, or nullptr. */
void class_page_end(struct class_page *page, struct text *data, json_t *extra_members);

void class_page_release(struct class_page *page);
