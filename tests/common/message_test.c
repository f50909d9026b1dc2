#include <stdlib.h>
#include <string.h>

#include "common/i18n/locale.h"
#include "common/i18n/message_json.h"
#include "common/i18n/translate.h"
#include "common/text/unicode.h"
#include "tests/support/unit.h"

static const char po[] = "msgid \"\"\nmsgstr \"Language: zh\\n\"\n\n"
                         "#, c-format\nmsgctxt \"needs\"\nmsgid \"%s needs %ld\"\n"
                         "msgstr \"\"\n\"%2$ld 步：\"\n\"\\\"%1$s\\\"\"\n\n"
                         "#, fuzzy, c-format\nmsgctxt \"stale\"\nmsgid \"a\"\nmsgstr \"旧\"\n\n"
                         "msgctxt \"empty\"\nmsgid \"b\"\nmsgstr \"\"\n\n"
                         "msgctxt \"case\"\nmsgid \"c\"\nmsgstr \"第 %d 组：%p\"\n\n"
                         "#~ msgctxt \"gone\"\n#~ msgid \"d\"\n#~ msgstr \"无\"\n";

static void assert_translation(const struct message *message, const char *expected)
{
    struct catalogue catalogue;
    catalogue_init(&catalogue, po);
    const struct catalogue *previous = translate_set_override(&catalogue);
    char *text = message_translate(message);
    translate_set_override(previous);
    assert_string_equal(text, expected);
    free(text);
    catalogue_release(&catalogue);
}

static struct message make_nested_message(void)
{
    struct message inner = {}, outer = {};
    message_add(&inner, "needs", "%s needs %ld {move|moves}", "s9:%s {a|b}", 1L);
    message_add_text(&inner, "!");
    message_add(&outer, "case", "case %d: %p", 3, NESTED(&inner));
    message_release(&inner);
    return outer;
}

TEST(english_is_what_printf_gives)
{
#define FORMAT "%d %ld %lld %u %lu %zu %c %.2f %.10g %.3s %.*s 100%% {path}"
#define VALUES \
    -1, -5000000000L, 7LL, 4000000000U, 8UL, (size_t)9, 'x', 1.005, 2.5, "abcdef", 2, "xyz"
    struct message message = {};
    message_add(&message, "all", FORMAT, VALUES);
    char *expected = string_printf(FORMAT, VALUES);
    assert_string_equal(message_get_text(&message), expected);
    free(expected);
    message_release(&message);
}

TEST(a_plural_agrees_with_the_last_number_before_it)
{
    struct message message = {};
    message_add(&message, "p", "%d {a|as}, %d %s {b|bs}, %s {c|cs}, %d {d|ds}", 0, 1, "big",
                "1,000", 11);
    assert_string_equal(message_get_text(&message), "0 as, 1 big b, 1,000 cs, 11 ds");
    message_release(&message);
}

TEST(a_nested_message_is_translated_and_its_arguments_stay_text)
{
    struct message message = make_nested_message();
    assert_string_equal(message_get_text(&message), "case 3: s9:%s {a|b} needs 1 move!");
    assert_translation(&message, "第 3 组：1 步：\"s9:%s {a|b}\"!");
    message_release(&message);
}

TEST(what_has_no_usable_translation_stays_in_english)
{
    struct message message = {};
    message_add(&message, "stale", "a");
    message_add(&message, "empty", "b");
    message_add(&message, "gone", "d");
    message_add(&message, "needs", " stored with one argument: %d", 1);
    assert_translation(&message, "abd stored with one argument: 1");
    message_release(&message);
}

TEST(a_static_message_takes_numbered_arguments)
{
    struct message message = {};
    message_add_static_with_arguments(&message,
                                      (struct static_message){"needs", "$2 for %d, $1, $3"},
                                      (const char *[]){"a", "b"}, 2);
    assert_string_equal(message_get_text(&message), "b for %d, a, $3");
    assert_translation(&message, "b 步：\"a\"");
    message_release(&message);
}

TEST(json_keeps_ids_and_arguments)
{
    struct message message = make_nested_message(), parsed;
    json_t *object = message_to_json(json_object(), "message", &message);
    json_t *expected =
        json_pack("{ss ss s[i {ss ss s[{ss ss s[si]} s]}]}", "message", message_get_text(&message),
                  "message_id", "case", "message_args", 3, "message", "s9:%s {a|b} needs 1 move!",
                  "message_id", "sequence", "message_args", "message", "s9:%s {a|b} needs 1 move",
                  "message_id", "needs", "message_args", "s9:%s {a|b}", 1, "!");
    assert_true(json_equal(object, expected));
    assert_true(message_from_json(&parsed, object, "message"));
    assert_true(text_equals(&parsed.parts, &message.parts));
    message_release(&parsed);

    json_object_del(object, "message_id"); /* as release 0.1.0 stored it */
    assert_true(message_from_json(&parsed, object, "message"));
    assert_translation(&parsed, message_get_text(&message));
    message_release(&parsed);
    assert_false(message_from_json(&parsed, object, "lenient"));
    json_decref(expected);
    json_decref(object);
    message_release(&message);
}

TEST(an_error_keeps_its_id_under_added_context)
{
    struct error error;
    fail_at(&error, "a.csv", 4, "needs", "%s needs %ld", "it", 2L);
    fail_within(&error, "--roster");
    assert_string_equal(error.message, "--roster: a.csv:4: it needs 2");
    struct message message = error_to_message(&error);
    assert_translation(&message, "--roster: a.csv:4: 2 步：\"it\"");
    message_release(&message);

    char *spaces = string_printf("%3000s", "");
    fail(&error, ERROR_STUDENT, "needs", "%s needs %ld", spaces, 2L);
    message = error_to_message(&error);
    assert_translation(&message, spaces + 3000 - (sizeof error.message - 1));
    message_release(&message);
    free(spaces);
}

TEST(text_is_cut_between_characters_and_invisible_ones_are_escaped)
{
    struct text text = {};
    const char *raw = "无解\xff\x1b\xe2\x80\x8f\xc2\xa0没有";
    text_add_quoted(&text, raw, strlen(raw), 7);
    assert_string_equal(text.data, "'无解\\xff\\x1b\\xe2\\x80\\x8f\\xc2\\xa0没...'");
    text_release(&text);
    struct message message = {};
    message_add(&message, "cut", "%.5s %.6s", "没有解", "没有解");
    assert_string_equal(message_get_text(&message), "没 没有");
    message_release(&message);
    assert_int_equal(get_display_width("a没e\xcc\x81"), 4);
    assert_int_equal(get_display_prefix("a没有", 7, 4), 4);
}

TEST(the_locale_comes_from_the_first_variable_that_is_set)
{
    static const struct {
        const char *variable, *value;
        enum locale locale;
    } steps[] = {{"LANG", "de_DE.UTF-8", LOCALE_EN},
                 {"LANG", "zh_CN.UTF-8", LOCALE_ZH},
                 {"LC_ALL", "C", LOCALE_EN},
                 {"TILEJUDGE_LOCALE", "zh", LOCALE_ZH}};
    clearenv();
    struct error error;
    enum locale locale;
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
        setenv(steps[i].variable, steps[i].value, 1);
        assert_ok(locale_from_environment(&locale, &error), &error);
        assert_int_equal(locale, steps[i].locale);
    }
    setenv("TILEJUDGE_LOCALE", "fr", 1);
    assert_false(locale_from_environment(&locale, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(english_is_what_printf_gives),
        cmocka_unit_test(a_plural_agrees_with_the_last_number_before_it),
        cmocka_unit_test(a_nested_message_is_translated_and_its_arguments_stay_text),
        cmocka_unit_test(what_has_no_usable_translation_stays_in_english),
        cmocka_unit_test(a_static_message_takes_numbered_arguments),
        cmocka_unit_test(json_keeps_ids_and_arguments),
        cmocka_unit_test(an_error_keeps_its_id_under_added_context),
        cmocka_unit_test(text_is_cut_between_characters_and_invisible_ones_are_escaped),
        cmocka_unit_test(the_locale_comes_from_the_first_variable_that_is_set),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
