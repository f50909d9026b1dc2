#include "setter/config_edit.h"

#include "common/memory.h"
#include "common/text/encoding.h"
#include "tests/support/unit.h"

struct example {
    const char *before;
    const char *after;
};

static struct text append_example_item(const struct text *contents)
{
    struct strings pairs = {};
    strings_add(&pairs, "n: 1");
    strings_add(&pairs, "b: [2]");
    struct text edited = {};
    struct error error;
    assert_ok(config_append_item("f", contents, "g", &pairs, &edited, &error), &error);
    strings_release(&pairs);
    return edited;
}

static void assert_edited(struct text *contents, struct text *edited, const char *after)
{
    assert_string_equal(text_get_string(edited), after);
    struct config config;
    struct error error;
    assert_ok(config_parse(&config, "f", edited->data, edited->length, &error), &error);
    config_release(&config);
    text_release(contents);
    text_release(edited);
}

TEST(an_item_is_appended_in_the_style_of_its_list)
{
    static const struct example examples[] = {
        {"g:\n  - n: 0  # c\n\n# d\nz: 1\n",
         "g:\n  - n: 0  # c\n  - n: 1\n    b: [2]\n\n# d\nz: 1\n"},
        {"g:\n- b:\n  - 0", "g:\n- b:\n  - 0\n- n: 1\n  b: [2]"},
        {"g:\r\n - {n: 0}\r\n", "g:\r\n - {n: 0}\r\n - n: 1\r\n   b: [2]\r\n"},
        {"g:\n- b: |\n    0\nz: 1\n", "g:\n- b: |\n    0\n- n: 1\n  b: [2]\nz: 1\n"},
        {"g:\n- b:\nz: 1\n", "g:\n- b:\n- n: 1\n  b: [2]\nz: 1\n"},
        {"g: [{n: 0}]  # c\n", "g: [{n: 0}, {n: 1, b: [2]}]  # c\n"},
        {"g: [\n  {n: 0},  # c\n]\n", "g: [\n  {n: 0}, {n: 1, b: [2]},  # c\n]\n"},
        {"{t: 八数码, g: [{n: 0}]}", "{t: 八数码, g: [{n: 0}, {n: 1, b: [2]}]}"},
        {"\xef\xbb\xbfg: [0]\n", "\xef\xbb\xbfg: [0, {n: 1, b: [2]}]\n"},
        {"# \xb0\xcb\xca\xfd\ng: [0]\n", "# \xb0\xcb\xca\xfd\ng: [0, {n: 1, b: [2]}]\n"}, /* GBK */
        {"g: []\n", "g: [{n: 1, b: [2]}]\n"},
        {"g:  # c\nz: 1\n", "g: [{n: 1, b: [2]}]  # c\nz: 1\n"},
        {"---\nz: 1\n...\n", "---\nz: 1\ng: [{n: 1, b: [2]}]\n...\n"},
    };
    encoding_set_default("gbk");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct text contents = {};
        text_add(&contents, examples[i].before);
        struct text edited = append_example_item(&contents);
        assert_edited(&contents, &edited, examples[i].after);
    }
}

TEST(a_value_is_replaced_or_added)
{
    static const struct example examples[] = {
        {"s: 179  # c\nz: 1\n", "s: new  # c\nz: 1\n"}, {"s: 'a\n  b'\r\n", "s: new\r\n"},
        {"s: >\n  a\nz: 1\n", "s: new\nz: 1\n"},        {"z:\n  s: 1\n", "z:\n  s: 1\ns: new\n"},
        {"{\"z\": 1}", "{\"z\": 1, s: new}"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct text contents = {}, edited = {};
        struct error error;
        text_add(&contents, examples[i].before);
        assert_ok(config_set_value("f", &contents, "s", "new", &edited, &error), &error);
        assert_edited(&contents, &edited, examples[i].after);
    }
}

static struct text encode_utf16(const char *ascii, bool big_endian)
{
    struct text text = {};
    text_add(&text, big_endian ? "\xfe\xff" : "\xff\xfe");
    for (; *ascii; ascii++) {
        char unit[2] = {};
        unit[big_endian] = *ascii;
        text_add_bytes(&text, unit, sizeof unit);
    }
    return text;
}

TEST(utf16_stays_utf16)
{
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        struct text contents = encode_utf16("g: [0]\r\n", big_endian),
                    edited = append_example_item(&contents);
        struct text expected = encode_utf16("g: [0, {n: 1, b: [2]}]\r\n", big_endian);
        assert_int_equal(edited.length, expected.length);
        assert_memory_equal(edited.data, expected.data, expected.length);
        text_release(&contents);
        text_release(&edited);
        text_release(&expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_appended_in_the_style_of_its_list),
        cmocka_unit_test(a_value_is_replaced_or_added),
        cmocka_unit_test(utf16_stays_utf16),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
