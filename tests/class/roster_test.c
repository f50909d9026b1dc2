#include "class/gradebook/adjustments.h"
#include "class/gradebook/gradebook.h"
#include "class/roster/match.h"
#include "class/warning_log.h"
#include "common/memory.h"
#include "common/text/encoding.h"
#include "judge/grade/score_changes.h"
#include "tests/support/unit.h"

static struct roster parse_roster(const char *table, const char *columns)
{
    struct roster roster;
    struct error error;
    assert_ok(roster_parse(&roster, "roster.csv", table, strlen(table), encoding_get_default(),
                           columns, &error),
              &error);
    return roster;
}

/* `expected` is each student as "name/id;", and then the code of each warning. */
static void assert_students(const char *table, const char *columns, const char *expected)
{
    struct warning_log log;
    warning_log_init(&log);
    struct roster roster = parse_roster(table, columns);
    struct text actual = {};
    for (const struct roster_entry *entry = roster.entries; entry < roster.entries + roster.count;
         entry++)
        text_printf(&actual, "%s/%s%s;", entry->name, entry->id ? entry->id : "",
                    entry->late ? " late" : "");
    for (size_t i = 0; i < json_array_size(log.warnings); i++)
        text_add(&actual,
                 json_string_value(json_object_get(json_array_get(log.warnings, i), "code")));
    assert_string_equal(text_get_string(&actual), expected);
    text_release(&actual);
    roster_release(&roster);
    warning_log_release(&log);
}

TEST(headers_are_distinguished_from_students)
{
    assert_students("20260001,Ada\n20260002,Sid\n20260003,Bob\n", nullptr,
                    "Ada/20260001;Sid/20260002;Bob/20260003;");
    assert_students("name\n----\nAda\n", nullptr, "Ada/;");
    assert_students("Sid\nAda\n", nullptr, "Sid/;Ada/;");
    assert_students("sid\n1001\n", nullptr, "1001/1001;");
    assert_students("Search lab\n\n学号/工号;学生姓名\n1001;张三\n", nullptr, "张三/1001;");
    assert_students("Nachname;Vorname;Matrikelnummer\nQuill;Ada;1001\n", nullptr,
                    "Nachname/Matrikelnummer;Quill/1001;roster-header");
    assert_students("Nachname;Vorname\nQuill;Ada\n", nullptr, "Nachname/;Quill/;roster-header");
}

TEST(columns_can_be_named)
{
    static const char german[] = "Nachname;Vorname;Nr, intern\nQuill;Ada;1001\n";
    assert_students(german, "last=nachname, first=Vorname,id=Nr, intern", "Ada Quill/1001;");
    assert_students(german, "last=1,first=2,id=3", "Ada Quill/1001;roster-header");
    assert_students("Quill;Ada;1001\n", "last=1,first=2,id=3", "Ada Quill/1001;");
    assert_students("Student,ID,SIS User ID,Section\nAda,11,S1,A\n", "id=SIS User ID", "Ada/S1;");

    static const char *const invalid_cases[][2] = {{"name=Name", "line 1 has: Nachname, Vorname"},
                                                   {"id=4", "no column '4'"},
                                                   {"nme=1", "'name'"},
                                                   {"id=1,id=2", "one heading"},
                                                   {"id", "one heading"}};
    for (size_t i = 0; i < COUNT_OF(invalid_cases); i++) {
        struct roster roster;
        struct error error;
        assert_false(roster_parse(&roster, "r", german, strlen(german), encoding_get_default(),
                                  invalid_cases[i][0], &error));
        assert_contains(error.message, invalid_cases[i][1]);
        roster_release(&roster);
    }
}

TEST(the_systems_exports_are_rosters)
{
    assert_students("Student,ID,Section,Lab\n,,,Manual Posting\n Points Possible,,,9\n"
                    "\"King, Ada\",11,A,\n\"Student, Test\",12,A,\n",
                    nullptr, "King, Ada/11;");
    assert_students("Identifier,Full name,Status,Grade\n"
                    "Participant 1,A,Submitted for grading - 2 hours late - Graded,\n"
                    "Participant 2,B,No submission - Assignment is overdue by: 1 day,\n",
                    nullptr, "A/Participant 1 late;B/Participant 2;");
    assert_students("OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n"
                    "#007,#ak,King,Ada,#\n",
                    nullptr, "Ada King/007;");
}

static void assert_match(struct match match, enum match_kind kind, size_t entry)
{
    assert_int_equal(match.kind, kind);
    assert_int_equal(match.entry, entry);
}

TEST(ids_come_first_and_then_whole_names)
{
    struct roster roster = parse_roster("name,id,username\nLi Wei,1001,lwei\nChen Lu,1002,\n"
                                        "Lu Chen,1003,\nNguyễn Văn Đan,1004,\nМаров Тоби,1005,\n"
                                        "José Paz,1006,\nJose Paz,1007,\nLi,8,\n",
                                        nullptr);
    static const struct {
        const char *text;
        enum match_kind kind;
        size_t entry;
    } cases[] = {
        {"1002", MATCH_ID, 1},
        {"１００２", MATCH_ID, 1},
        {"LWei@school.example", MATCH_ID, 0},
        {"chen_lu", MATCH_NAME, 1},
        {"Lu Chen (1)", MATCH_NAME, 2},
        {"weili", MATCH_NAME, 0},
        {"dan van nguyen", MATCH_NAME, 3},
        {"маровтоби", MATCH_NAME, 4},
        {"Jose\xcc\x81 Paz", MATCH_NAME, 5},
        {"jose paz", MATCH_NAME, 6},
        {"josepaz", MATCH_NONE, ROSTER_AMBIGUOUS},
        {"Li Wei Ming", MATCH_PART_OF_NAME, 0},
        {"lab2_1003陈", MATCH_ID_WITHIN, 2},
        {"1003 Li Wei", MATCH_ID_AGAINST_NAME, 2},
        {"1002_1003", MATCH_NONE, ROSTER_AMBIGUOUS},
        {"lab8", MATCH_NONE, ROSTER_NOT_FOUND},
        {"10021", MATCH_NONE, ROSTER_NOT_FOUND},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct match match = match_text(&roster, cases[i].text);
        require(match.kind == cases[i].kind && match.entry == cases[i].entry, "%s: %d, entry %zu",
                cases[i].text, match.kind, match.entry);
    }
    /* In this roster, an LMS's number may be somebody else's id by chance. */
    assert_match(match_person(&roster, "Li Wei", "1002"), MATCH_NAME, 0);
    assert_match(match_person(&roster, "josepaz", "1007"), MATCH_ID, 6);
    assert_match(match_username(&roster, "l-wei"), MATCH_PART_OF_NAME, 0);
    roster_release(&roster);
}

TEST(ambiguous_matches_are_reported)
{
    struct roster roster = parse_roster("name,id,username\n张三,1001,\n张三,1002,\n李四,1003,\n"
                                        "Ada Quill,1,aq\nBob Vane,12,\nCy Tarn,2026001,\n",
                                        nullptr);
    assert_match(match_text(&roster, "1002-张三"), MATCH_ID_WITHIN, 1);
    assert_match(match_text(&roster, "1003-张三"), MATCH_ID_AGAINST_NAME, 2);
    assert_match(match_text(&roster, "1 (2)"), MATCH_NONE, ROSTER_AMBIGUOUS);
    assert_match(match_text(&roster, "1-2"), MATCH_NONE, ROSTER_AMBIGUOUS);
    assert_match(match_text(&roster, "1 (3)"), MATCH_ID, 3);
    assert_match(match_text(&roster, "12"), MATCH_ID, 4);
    assert_match(match_text(&roster, "2026-001"), MATCH_ID, 5);
    assert_match(match_username(&roster, "ada-quill"), MATCH_NAME_AGAINST_ID, 3);
    assert_match(match_username(&roster, "bob-vane"), MATCH_NAME, 4);
    roster_release(&roster);
}

/* The first student gets 87.5, the second has a judge error and the others submitted nothing. */
static struct text render_gradebook(const struct roster *roster, const char *column)
{
    struct gradebook gradebook;
    struct error error;
    assert_ok(gradebook_init(&gradebook, roster, column, "lab", 100, &error), &error);
    for (size_t i = 0; i < roster->count; i++)
        gradebook_set(
            &gradebook, i,
            &(struct submission_record){.verdict = i == 1 ? VERDICT_JE : VERDICT_WA,
                                        .score = i == 0 ? 87.5 : 0,
                                        .kind = i < 2 ? SUBMISSION_PROGRAM : SUBMISSION_MISSING});
    struct text bytes = {};
    assert_ok(gradebook_write(&gradebook, &bytes, &error), &error);
    gradebook_release(&gradebook);
    return bytes;
}

static void assert_gradebook(const char *table, const char *column, const char *expected)
{
    struct roster roster = parse_roster(table, nullptr);
    struct text bytes = render_gradebook(&roster, column);
    assert_string_equal(text_get_string(&bytes), expected);
    text_release(&bytes);
    roster_release(&roster);
}

TEST(a_gradebook_changes_one_column_and_no_other_byte)
{
    static const char canvas[] =
        "Student,ID,Section,Lab 1 (7),Lab 10 (8)\r\n  Points Possible,,,100,5\r\n"
        "\"=A, \"\"B\"\"\", 1 ,A,\"3\",4\r\nC,2,A,9,\r\n\r\nD,3,A,EX,\r\nE,4,A\r\n"
        "\"=A, \"\"B\"\"\",1,B,,";
    assert_gradebook(canvas, "lab 1",
                     "Student,ID,Section,Lab 1 (7),Lab 10 (8)\r\n  Points Possible,,,100,5\r\n"
                     "\"=A, \"\"B\"\"\", 1 ,A,87.5,4\r\nC,2,A,,\r\n\r\nD,3,A,EX,\r\nE,4,A,0\r\n"
                     "\"=A, \"\"B\"\"\",1,B,87.5,");
    assert_gradebook("Student,ID,Section\nPoints Possible,,\nA,1,X\n\"Student, Test\",9,X\n",
                     nullptr,
                     "Student,ID,Section,\"lab\"\nPoints Possible,,,100\nA,1,X,87.5\n"
                     "\"Student, Test\",9,X,\n");
    assert_gradebook("\xef\xbb\xbfIdentifier,Grade,Status\nParticipant 1,,x\n", nullptr,
                     "\xef\xbb\xbfIdentifier,Grade,Status\nParticipant 1,87.5,x\n");
    assert_gradebook("Username,End-of-Line Indicator\n#a,#\n", nullptr,
                     "Username,\"lab Points Grade\",End-of-Line Indicator\n#a,87.5,#\n");
    /* GBK for 姓名, 张三 and 实验. */
    encoding_set_default("gbk");
    assert_gradebook("Title\n\xd0\xd5\xc3\xfb;id\n\xd5\xc5\xc8\xfd;1\n", "实验",
                     "Title\n\xd0\xd5\xc3\xfb;id;\"\xca\xb5\xd1\xe9\"\n\xd5\xc5\xc8\xfd;1;87.5\n");
    encoding_set_default(nullptr);
}

TEST(a_gradebook_in_utf16_stays_so)
{
    static const char table[] = "\xff\xfei\0d\0\t\0x\0\n\0"
                                "1\0\t\0\n\0";
    static const char expected[] = "\xff\xfei\0d\0\t\0x\0\n\0"
                                   "1\0\t\0"
                                   "8\0"
                                   "7\0.\0"
                                   "5\0\n\0";
    struct roster roster;
    struct error error;
    assert_ok(roster_parse(&roster, "r", table, sizeof table - 1, encoding_get_default(), nullptr,
                           &error),
              &error);
    struct text bytes = render_gradebook(&roster, "x");
    assert_int_equal(bytes.length, sizeof expected - 1);
    assert_memory_equal(bytes.data, expected, bytes.length);
    text_release(&bytes);
    roster_release(&roster);
}

TEST(a_gradebook_refuses_a_column_that_would_lose_data)
{
    static const char *const cases[][3] = {
        {"name,id\nA,1\n", "id", "cannot take grades"},
        {"Student,ID,Section,Sum\nPoints Possible,,,(read only)\nA,1,X,\n", "Sum", "cannot take"},
        {"name,Lab (1),Lab (2)\nA,,\n", "Lab", "both 'Lab (1)' and 'Lab (2)'"},
        {"Identifier,Grade\nParticipant 1,\n", "Lab", "no new one"},
        {"name\nJos\xe9 Paz\n", "实验", "save the roster as UTF-8"},
    };
    encoding_set_default("cp1252");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct roster roster = parse_roster(cases[i][0], nullptr);
        struct gradebook gradebook;
        struct error error;
        assert_false(gradebook_init(&gradebook, &roster, cases[i][1], "lab", 100, &error));
        assert_contains(error.message, cases[i][2]);
        gradebook_release(&gradebook);
        roster_release(&roster);
    }
    encoding_set_default(nullptr);
}

TEST(a_bad_adjustment_names_its_line)
{
    static const char *const cases[][2] = {
        {"Eve,1,,why", "a:2: no student has the id or whole name 'Eve'"},
        {"King,1,,why", "no student"},
        {"Li Wei,1,,why", "matches several students"},
        {"1,1,,why\nking ada,,2,why", "a:3: line 2 already adjusts Ada King"},
        {"1,1,2,why", "either a score or a change"},
        {"1,,,why", "either a score or a change"},
        {"1,10%,,why", "'10%' is not a number"},
        {"1,\"1,000\",,why", "not a number"},
        {"1,-3,,why", "cannot be negative"},
        {"1,3,,", "give a reason"},
        {"1,3,,late, again", "more cells than the header"},
    };
    struct roster roster = parse_roster("1,Ada King\n2,Li Wei\n3,Li Wei\n", nullptr);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *table = string_printf("student,score,change,reason\n%s\n", cases[i][0]);
        struct adjustments adjustments;
        struct error error;
        assert_false(adjustments_parse(&adjustments, "a", table, strlen(table), &error) &&
                     adjustments_match(&adjustments, &roster, &error));
        assert_contains(error.message, cases[i][1]);
        adjustments_release(&adjustments);
        free(table);
    }
    roster_release(&roster);
}

TEST(changes_always_start_from_the_original_score)
{
    struct submission_record record = {.verdict = VERDICT_WA, .score = 80, .late = true};
    score_set_late_penalty(&record, 50);
    score_set_late_penalty(&record, 10);
    assert_true(record.score == 72);
    score_set_adjustment(&record, &(struct adjustment){false, -2.5, "style"});
    assert_true(record.score == 69.5 && score_get_original(&record) == 80);
    score_set_adjustment(&record, &(struct adjustment){false, -100, "copied"});
    assert_true(record.score == 0);
    score_set_adjustment(&record, &(struct adjustment){true, 95, "shown"});
    assert_true(record.score == 95);
    score_set_adjustment(&record, nullptr);
    score_set_late_penalty(&record, 0);
    assert_true(record.score == 80 && !score_is_changed(&record));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_are_distinguished_from_students),
        cmocka_unit_test(columns_can_be_named),
        cmocka_unit_test(the_systems_exports_are_rosters),
        cmocka_unit_test(ids_come_first_and_then_whole_names),
        cmocka_unit_test(ambiguous_matches_are_reported),
        cmocka_unit_test(a_gradebook_changes_one_column_and_no_other_byte),
        cmocka_unit_test(a_gradebook_in_utf16_stays_so),
        cmocka_unit_test(a_gradebook_refuses_a_column_that_would_lose_data),
        cmocka_unit_test(a_bad_adjustment_names_its_line),
        cmocka_unit_test(changes_always_start_from_the_original_score),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
