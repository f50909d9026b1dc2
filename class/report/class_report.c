#include "class/report/class_report.h"

#include "class/gradebook/grades_csv.h"
#include "class/report/class_page.h"
#include "class/report/student_files.h"
#include "common/cleanup.h"
#include "common/fs/file_error.h"
#include "common/fs/files.h"
#include "common/i18n/translate.h"
#include "common/listener.h"
#include "common/memory.h"
#include "common/text/escape.h"
#include "judge/grade/record_json.h"
#include "judge/report/gradescope.h"
#include "judge/report/junit.h"
#include "judge/report/labels.h"
#include "judge/report/submission_page.h"

#define PAGES_DIRECTORY "students"
#define GRADESCOPE_DIRECTORY "gradescope"
#define PAGE_NAME PAGES_DIRECTORY "/%s.html"
#define GRADESCOPE_NAME GRADESCOPE_DIRECTORY "/%s.json"

/* The class-wide files. JUNIT is last because it is optional. */
enum class_file_index { RESULTS, GRADES, INDEX, JUNIT, CLASS_FILE_COUNT };
static const char *const class_file_names[] = {"results.json", "grades.csv", "index.html",
                                               "junit.xml"};

struct class_report {
    const struct problem_record *problem;
    struct class_report_options options;
    struct managed_directory *directory;
    int file_count;
    int descriptors[CLASS_FILE_COUNT];
    struct text pending[CLASS_FILE_COUNT]; /* the next chunk of each file */
    struct class_page index;
    struct page_shell index_shell;
    struct page_shell student_shell;
    struct string_map stems; /* of the students so far */
};

static int count_class_files(struct class_report_options options)
{
    return options.junit ? CLASS_FILE_COUNT : JUNIT;
}

bool class_report_check(struct managed_directory *directory, const struct strings *labels,
                        struct class_report_options options, struct error *error)
{
    for (int file = 0; file < count_class_files(options); file++)
        if (!managed_directory_check(directory, class_file_names[file], error))
            return false;
    CLEANUP(string_map_release) struct string_map stems = {};
    for (size_t i = 0; i < labels->count; i++) {
        CLEANUP(pointer_free) char *stem = student_make_stem(&stems, labels->items[i]);
        CLEANUP(pointer_free) char *page = string_printf(PAGE_NAME, stem);
        CLEANUP(pointer_free) char *gradescope = string_printf(GRADESCOPE_NAME, stem);
        if (!managed_directory_check(directory, page, error) ||
            (options.gradescope && !managed_directory_check(directory, gradescope, error)))
            return false;
    }
    return true;
}

[[nodiscard]] static bool write_pending(struct class_report *report, struct error *error)
{
    for (int file = 0; file < report->file_count; file++) {
        struct text *pending = &report->pending[file];
        if (!file_write_to(report->descriptors[file], pending->data, pending->length)) {
            CLEANUP(pointer_free)
            char *path = path_join(report->directory->prefix, class_file_names[file]);
            return fail_on_file(error, FILE_WRITE, path);
        }
        text_release(pending);
    }
    return true;
}

struct class_report *class_report_create(struct managed_directory *directory,
                                         const struct problem_record *problem,
                                         struct class_report_options options, struct error *error)
{
    struct class_report *report = ALLOCATE(struct class_report, 1);
    *report = (struct class_report){.problem = problem, .options = options, .directory = directory};
    for (int file = 0; file < count_class_files(options); file++, report->file_count++) {
        report->descriptors[file] =
            managed_directory_open(directory, class_file_names[file], error);
        if (report->descriptors[file] < 0) {
            class_report_destroy(report);
            return nullptr;
        }
    }
    submission_page_shell_init(&report->student_shell);
    class_page_shell_init(&report->index_shell);
    CLEANUP(text_release) struct text title = {};
    text_print(&title, "class.page-title", "Class results: %s", problem->title);
    page_add_start(&report->pending[INDEX], &report->index_shell, title.data);
    class_page_start(&report->index, &report->pending[INDEX], problem);
    text_add_char(&report->pending[RESULTS], '{');
    json_t *header = problem_record_to_json(problem);
    json_object_update(header, options.inferred);
    text_add_json_members(&report->pending[RESULTS], header);
    text_add(&report->pending[RESULTS], ",\"submissions\":[");
    if (options.junit)
        junit_add_start(&report->pending[JUNIT], problem);
    return report;
}

[[nodiscard]] static bool add_student_files(const struct class_report *report,
                                            const struct submission_record *record,
                                            const char *stem, const char *page_name,
                                            struct error *error)
{
    CLEANUP(text_release) struct text page = {}, gradescope = {};
    submission_page_add(&page, &report->student_shell, report->problem, record);
    if (!managed_directory_add(report->directory, page_name, &page, error))
        return false;
    if (!report->options.gradescope)
        return true;
    gradescope_add(&gradescope, record);
    CLEANUP(pointer_free) char *name = string_printf(GRADESCOPE_NAME, stem);
    return managed_directory_add(report->directory, name, &gradescope, error);
}

bool class_report_add(struct class_report *report, const struct submission_record *record,
                      struct error *error)
{
    bool is_first = string_map_count(&report->stems) == 0;
    CLEANUP(pointer_free) char *label = format_student_label(record);
    CLEANUP(pointer_free) char *stem = student_make_stem(&report->stems, label);
    CLEANUP(pointer_free) char *link = string_printf(PAGE_NAME, stem);
    json_t *json = submission_record_to_json(record);
    json_object_set_new(json, "page", json_from_string(link));

    class_page_add(&report->index, &report->pending[INDEX], record, json, link);
    text_add(&report->pending[RESULTS], is_first ? "\n" : ",\n");
    text_add_json(&report->pending[RESULTS], json);
    if (is_first)
        grades_add_header(&report->pending[GRADES], record->groups, record->group_count);
    grades_add_row(&report->pending[GRADES], record, link);
    if (report->options.junit)
        junit_add_suite(&report->pending[JUNIT], record);

    return write_pending(report, error) && add_student_files(report, record, stem, link, error);
}

[[nodiscard]] static bool retire_subdirectory(struct managed_directory *directory,
                                              const char *subdirectory, struct error *error)
{
    CLEANUP(pointer_free) char *path = path_join(directory->prefix, subdirectory);
    CLEANUP(strings_release) struct strings names = {};
    if (path_is_directory(path) && !directory_list(path, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        CLEANUP(pointer_free) char *name = path_join(subdirectory, names.items[i]);
        managed_directory_retire(directory, name);
    }
    return true;
}

/* The reports of 0.1.0 and 0.2.0 are in no manifest, so the commit would leave the stale ones. */
[[nodiscard]] static bool retire_unlisted_reports(struct managed_directory *directory,
                                                  struct error *error)
{
    if (managed_directory_get_origin(directory, class_file_names[INDEX]) != FILE_UNVERIFIED)
        return true;
    managed_directory_retire(directory, class_file_names[JUNIT]);
    return retire_subdirectory(directory, PAGES_DIRECTORY, error) &&
           retire_subdirectory(directory, GRADESCOPE_DIRECTORY, error);
}

bool class_report_commit(struct class_report *report, size_t reused, struct error *error)
{
    CLEANUP(strings_release) struct strings edited = {};
    managed_directory_list_edited(report->directory, &edited);
    for (size_t i = 0; i < edited.count; i++)
        report_warning("stale-file", "class.stale-file",
                       "%s is from an earlier run, and is left there because it was edited",
                       edited.items[i]);

    json_t *warnings =
        report->options.warnings ? json_incref(report->options.warnings) : json_array();
    CLEANUP(json_decrefp) json_t *extra_members = json_pack("{s:O}", "warnings", warnings);
    json_object_update(extra_members, report->options.inferred);
    text_printf(&report->pending[RESULTS], "\n],\"reused\":%zu,\"warnings\":", reused);
    text_add_json(&report->pending[RESULTS], warnings);
    text_add(&report->pending[RESULTS], "}\n");
    if (string_map_count(&report->stems) == 0)
        grades_add_header(&report->pending[GRADES], nullptr, 0);
    class_page_end(&report->index, &report->pending[INDEX], extra_members);
    page_add_end(&report->pending[INDEX], &report->index_shell);
    if (report->options.junit)
        junit_add_end(&report->pending[JUNIT]);

    if (!write_pending(report, error))
        return false;
    for (int file = 0; file < report->file_count; file++)
        if (!managed_directory_close(report->directory, class_file_names[file],
                                     &report->descriptors[file], error))
            return false;
    return retire_unlisted_reports(report->directory, error) &&
           managed_directory_commit(report->directory, error);
}

void class_report_destroy(struct class_report *report)
{
    if (!report)
        return;
    for (int file = 0; file < report->file_count; file++) {
        descriptor_close(&report->descriptors[file]);
        text_release(&report->pending[file]);
    }
    class_page_release(&report->index);
    page_shell_release(&report->index_shell);
    page_shell_release(&report->student_shell);
    string_map_release(&report->stems);
    free(report);
}
