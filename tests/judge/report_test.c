/* Random bytes through each of the reports' escapes. */
#include "class/report/student_files.h"
#include "common/memory.h"
#include "common/random.h"
#include "common/text/escape.h"
#include "common/text/unicode.h"
#include "tests/support/unit.h"

constexpr int ROUNDS = 2000;

static char *generate_hostile_text(struct random *random)
{
    static const char *const fragments[] = {"</script>", "<!--", "\"",   "&",  "=", ";",
                                            "../",       "张",   "\r\n", "\\", " ", "\xe2\x80\xae"};
    struct text text = {};
    for (uint64_t remaining = random_draw_below(random, 120); remaining > 0; remaining--) {
        if (random_draw_below(random, 2))
            text_add(&text, fragments[random_draw_below(random, COUNT_OF(fragments))]);
        else
            text_add_char(&text, (char)(1 + random_draw_below(random, 255)));
    }
    return text_take(&text);
}

static void check_random_texts(void (*check)(const char *raw, struct text *escaped))
{
    struct random random;
    random_init_text(&random, "reports");
    for (int round = 0; round < ROUNDS; round++) {
        char *raw = generate_hostile_text(&random);
        struct text escaped = {};
        check(raw, &escaped);
        assert_true(utf8_is_valid(text_get_string(&escaped), escaped.length));
        text_release(&escaped);
        free(raw);
    }
}

static void check_json(const char *raw, struct text *escaped)
{
    json_t *value = json_from_string(raw);
    text_add_json(escaped, json_incref(value));
    assert_null(strpbrk(escaped->data, "<\r\n"));
    json_t *read_back = json_loads(escaped->data, JSON_DECODE_ANY, nullptr);
    assert_true(json_equal(value, read_back));
    json_decref(value);
    json_decref(read_back);
}

static void check_markup(const char *raw, struct text *escaped)
{
    text_add_markup(escaped, raw, false);
    for (const char *cursor = text_get_string(escaped); *cursor; cursor++) {
        assert_true((unsigned char)*cursor >= ' ' && !strchr("<>\"", *cursor));
        if (*cursor == '&')
            assert_true(string_starts_with(cursor, "&lt;") || string_starts_with(cursor, "&gt;") ||
                        string_starts_with(cursor, "&amp;") ||
                        string_starts_with(cursor, "&quot;"));
    }
}

static void check_cell(const char *raw, struct text *escaped)
{
    text_add_cell(escaped, raw);
    assert_null(strpbrk(escaped->data, "\t\r\n"));
    for (const char *cell = escaped->data; cell; cell = strchr(cell + 1, ';'))
        assert_int_equal(strspn(cell + 1 + strspn(cell + 1, " \""), "=+-@"), 0);
    for (size_t i = 1; i < escaped->length - 1; i++)
        if (escaped->data[i] == '"')
            assert_true(++i < escaped->length - 1 && escaped->data[i] == '"');
}

static void check_stem(const char *raw, struct text *escaped)
{
    struct string_map used_names = {};
    char *stem = student_make_stem(&used_names, raw);
    text_add_printable(escaped, stem, strlen(stem), false);
    assert_string_equal(escaped->data, stem);
    assert_null(strpbrk(stem, "/\\.:*?\"<>|#%&;$` "));
    assert_true(stem[0] != '-' && strlen(stem) < 100);
    free(stem);
    string_map_release(&used_names);
}

TEST(json_cannot_end_its_script_and_reads_back)
{
    check_random_texts(check_json);
}

TEST(markup_holds_no_tag_or_control)
{
    check_random_texts(check_markup);
}

TEST(a_cell_stays_one_cell_without_a_formula)
{
    check_random_texts(check_cell);
}

TEST(a_stem_suits_any_file_system_and_a_link)
{
    check_random_texts(check_stem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_cannot_end_its_script_and_reads_back),
        cmocka_unit_test(markup_holds_no_tag_or_control),
        cmocka_unit_test(a_cell_stays_one_cell_without_a_formula),
        cmocka_unit_test(a_stem_suits_any_file_system_and_a_link),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
