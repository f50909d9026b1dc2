#include "class/students.h"
#include "class/warning_log.h"
#include "common/text/encoding.h"
#include "tests/support/unit.h"

/* Each path is a Python program of its own, except that one named main imports `helper`. */
static void add_files(struct class_files *files, const char *paths)
{
    char *copy = string_copy(paths), *remaining = copy;
    for (char *path; (path = strsep(&remaining, "|"));) {
        struct text source = {};
        struct error error;
        text_printf(&source, "%sprint(%zu)\n", strstr(path, "main") ? "import helper\n" : "",
                    files->count);
        struct class_file *file = string_ends_with(path, ".py")
                                      ? class_files_add_source(files, &source, &error)
                                      : class_files_add(files, KIND_OTHER);
        assert_ok(file, &error);
        file->path = string_copy(path);
        text_release(&source);
    }
    free(copy);
}

static void describe_student(const struct student *student, struct text *text)
{
    text_printf(text, " %s%s=", student->name, student->late ? "(late)" : "");
    for (size_t i = 0; student->upload && i < student->upload->file_count; i++)
        text_printf(text, "%s%s", i ? "+" : "", student->upload->files[i].name);
}

/* `expected` is the layout, each student as "name=file+file", and each warning as "!code". */
static void assert_layout(enum class_layout layout, const char *table, const char *paths,
                          const char *expected)
{
    struct error error;
    static struct languages languages;
    assert_ok(languages.count || languages_load(&languages, &error), &error);
    struct roster roster = {};
    assert_ok(!table || roster_parse(&roster, "r", table, strlen(table), encoding_get_default(),
                                     nullptr, &error),
              &error);
    struct class_files files;
    assert_ok(class_files_init(&files, P_tmpdir, &error), &error);
    add_files(&files, paths);

    struct warning_log log;
    warning_log_init(&log);
    struct uploads uploads;
    struct students students = {};
    struct layout_request request = {layout, &files, "class.zip", &roster, &languages};
    assert_ok(layout_read(&uploads, &request, &error), &error);
    students_match(&students, &uploads, &roster);

    struct text actual = {};
    text_printf(&actual, "%s:", class_layout_names[uploads.layout]);
    for (size_t i = 0; i < students.count; i++)
        describe_student(&students.items[i], &actual);
    for (size_t i = 0; i < json_array_size(log.warnings); i++)
        text_printf(&actual, " !%s",
                    json_string_value(json_object_get(json_array_get(log.warnings, i), "code")));
    warning_log_release(&log);
    assert_string_equal(actual.data, expected);
    text_release(&actual);
    students_release(&students);
    uploads_release(&uploads);
    class_files_release(&files);
    roster_release(&roster);
}

TEST(canvas)
{
    assert_layout(
        LAYOUT_AUTO, nullptr,
        "de_la_paz_7_1_a-0a1b2c3d-0a1b-4a1b-8a1b-0a1b2c3d4e5f.py|маров_LATE_12_2_2026_b-7.py|"
        "cy_13_text.html|late.py",
        "canvas: cy=text.html de_la_paz=a.py late=late.py маров(late)=2026_b.py !not-in-layout");
    assert_layout(LAYOUT_AUTO, nullptr, "LATE_anon_x7Qp2_5_a.py|anon_AAAAA_6_b-1.py",
                  "canvas: anon_AAAAA=b.py anon_x7Qp2(late)=a.py");
    /* The id decides between namesakes, and where a group's name ends. */
    assert_layout(LAYOUT_AUTO, "Student,ID,Section\nLi Wei,11,A\nLi Wei,12,A\nAda,13,A\n",
                  "liwei_12_1_b.py|liwei_11_2_a.py|team_1_13_3_c.py",
                  "canvas: Ada=c.py Li Wei=a.py Li Wei=b.py !name-differs");
    /* Somebody else of the same name does not take the work of a student whose id is there. */
    assert_layout(LAYOUT_AUTO, "Student,ID,Section\nLi Wei,11,A\n",
                  "liwei_11_2_a.py|liwei_99_1_b.py",
                  "canvas: Li Wei=a.py liwei (99)=b.py !not-on-roster");
    assert_layout(LAYOUT_AUTO, "Chen Lu\nLu Chen\n", "chenlu_11_1_a.py",
                  "canvas: Chen Lu= Lu Chen= chenlu=a.py !not-on-roster");
}

TEST(names_that_only_fit_canvas)
{
    assert_layout(LAYOUT_AUTO, nullptr,
                  "ann_11_1_main.py|ann_11_2_helper.py|ann_11_3_a.pdf|ann_11_4_b.pdf|"
                  "ann_11_5_c.pdf",
                  "canvas: ann=main.py+helper.py+a.pdf+b.pdf+c.pdf");
    assert_layout(LAYOUT_AUTO, nullptr, "cs_10_1_a.py|cs_10_2_b.py",
                  "files: cs_10_1_a=cs_10_1_a.py cs_10_2_b=cs_10_2_b.py !ambiguous-layout");
    assert_layout(LAYOUT_CANVAS, nullptr, "cs_10_1_a.py|cs_10_2_b.py", "canvas: cs=a.py+b.py");
    assert_layout(LAYOUT_AUTO, "2026001,Ann\n", "cs_10_2026001_a.py",
                  "files: Ann=cs_10_2026001_a.py");
    assert_layout(LAYOUT_AUTO, nullptr, "a_b_2026_1_x.py|c_d_2026_1_x.py",
                  "files: a_b_2026_1_x=a_b_2026_1_x.py c_d_2026_1_x=c_d_2026_1_x.py");
}

TEST(moodle)
{
    assert_layout(LAYOUT_AUTO,
                  "Identifier,Full name,Status,Grade\nParticipant 2,Li Wei,Submitted,\n"
                  "Participant 3,Li Wei,Submitted - 1 min late,\n",
                  "Blue-Li Wei_3_assignsubmission_file_/b.py|Li Wei_2_assignsubmission_file_a.py",
                  "moodle: Li Wei=a.py Li Wei(late)=b.py");
    assert_layout(LAYOUT_AUTO, "Identifier,Status,Grade\nParticipant 2,Submitted,\n",
                  "Participant_2_assignsubmission_file/a.py", "moodle: Participant 2=a.py");
}

#define ATTEMPT(user, day) "Lab_1_" user "_attempt_2026-10-" day "-10-00-00"

TEST(blackboard)
{
    assert_layout(
        LAYOUT_AUTO, nullptr,
        ATTEMPT("t_m", "09") "_old.py|" ATTEMPT("t_m", "10") "_new.py|" ATTEMPT("v", "01") "_a.py",
        "blackboard: t_m=new.py v=a.py");
    assert_layout(LAYOUT_AUTO, "Username\nm\nt_m\n", ATTEMPT("t_m", "09") "_a.py",
                  "blackboard: m= t_m=a.py");
    assert_layout(LAYOUT_AUTO, nullptr, ATTEMPT("v", "01") "_a.py|" ATTEMPT("v", "02") "_a.pdf",
                  "blackboard: v=a.pdf !last-attempt-empty");
}

TEST(brightspace)
{
    assert_layout(
        LAYOUT_AUTO, "Last Name,First Name\nKing,Ada\n",
        "index.html|1-7 - Ada King - Oct 9, 2026 1230 PM/a.py|"
        "1-7 - Ada King - Oct 9, 2026 105 PM/b.py|1-7 - Ada King - Sep 30, 2026 1159 PM/c.py|"
        "1-7 - Ada King - Oct 9, 2026 1205 AM/d.py",
        "brightspace: Ada King=b.py");
    assert_layout(LAYOUT_BRIGHTSPACE, nullptr, "1-7 - Ada - 9 oct. 2026 1230 - a.py",
                  "brightspace: Ada=a.py");
}

TEST(github)
{
    assert_layout(LAYOUT_AUTO, nullptr, "lab-1-submissions/lab-1-zz-moth/a.py",
                  "github: zz-moth=a.py");
    assert_layout(LAYOUT_AUTO, "identifier,github_username\nS1,moth\nS2,fox\n",
                  "lab-1-zz-moth/a.py|lab-1-fox/b.py|lab-1-moth/c.py",
                  "github: S1=c.py S2=b.py zz-moth=a.py !not-on-roster");
    assert_layout(LAYOUT_GITHUB, nullptr, "x/lab-1-ab/a.py|x/lab-1-ac/b.py",
                  "github: ab=a.py ac=b.py");
}

TEST(the_only_directory)
{
    assert_layout(LAYOUT_AUTO, nullptr, "lab/a.py|lab/b.py", "files: a=a.py b=b.py");
    assert_layout(LAYOUT_DIRECTORIES, nullptr, "lab/a.py|lab/b.py", "folders: lab=a.py+b.py");
    assert_layout(LAYOUT_DIRECTORIES, nullptr, "lab/a/x.py|lab/b/x.py", "folders: a=x.py b=x.py");
    assert_layout(LAYOUT_AUTO, nullptr, "ada/main.py|ada/helper.py",
                  "folders: ada=helper.py+main.py");
    assert_layout(LAYOUT_AUTO, nullptr, "ada/main.py|ada/plot.py",
                  "folders: ada=main.py+plot.py !ambiguous-layout");
    assert_layout(LAYOUT_FILES, nullptr, "x/main.py|x/y/plot.py",
                  "files: main=main.py plot=plot.py");
    assert_layout(LAYOUT_AUTO, nullptr, "lab/a.py|lab/b.py|lab/main.py",
                  "files: a=a.py b=b.py main=main.py !ambiguous-layout");
    assert_layout(LAYOUT_AUTO, "2026001,Ann\n", "lab2_2026001/a.py|lab2_2026001/b.py",
                  "folders: Ann=a.py+b.py");
    assert_layout(LAYOUT_MOODLE, nullptr,
                  "a/b/X_1_assignsubmission_file/x.py|c/Y_2_assignsubmission_file_y.py",
                  "moodle: X=x.py Y=y.py");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(canvas),
        cmocka_unit_test(names_that_only_fit_canvas),
        cmocka_unit_test(moodle),
        cmocka_unit_test(blackboard),
        cmocka_unit_test(brightspace),
        cmocka_unit_test(github),
        cmocka_unit_test(the_only_directory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
