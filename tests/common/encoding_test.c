#include "common/text/encoding.h"

#include "common/memory.h"
#include "tests/support/unit.h"

#define BYTES(literal) literal, sizeof(literal) - 1

TEST(a_source_is_decoded_by_its_mark_or_else_the_declared_encoding)
{
    static const struct {
        const char *declared;
        const char *bytes;
        size_t count;
        const char *utf8;
    } samples[] = {
        {nullptr, BYTES(""), ""},
        {"cp1252", BYTES("a\r\n八"), "a\r\n八"},
        {"cp1252", BYTES("\xef\xbb\xbfx\xff"), "x\ufffd"},
        {"cp1252", BYTES("\xff\xfex\0\x6b\x51\x3d\xd8\x00\xde"), "x八\U0001f600"},
        {nullptr, BYTES("\xfe\xff\0x\x51\x6b"), "x八"},
        {nullptr, BYTES("\xff\xfe\0\0x\0\0\0"), "x"},
        {nullptr, BYTES("\xff\xfe\x3d\xd8x\0y"), "\ufffdx\ufffd"},
        {nullptr, BYTES("// \xb0\xcb\xca\xfd\xc2\xeb"), "// 八数码"},
        {nullptr, BYTES("\"caf\xe9\""), "\"caf\ufffd\""},
        {"cp1252", BYTES("caf\xe9"), "café"},
        {"cp1255", BYTES("\xf9\xec"), "\u05e9\u05dc"}, /* iconv buffers the last letter */
        {"Shift_JIS", BYTES("\x95\x5c\\n~"), "表\\n~"},
        {"utf-8", BYTES("\xf8\x88\x80\x80\x80"), "\ufffd\ufffd\ufffd\ufffd\ufffd"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct text text = {};
        text_add_source(&text, samples[i].declared, samples[i].bytes, samples[i].count);
        assert_string_equal(text_get_string(&text), samples[i].utf8);
        text_release(&text);
    }
}

TEST(utf16_without_a_mark_is_not_detected)
{
    struct text text = {};
    text_add_source(&text, nullptr, BYTES("x\0y\0z\0"));
    assert_int_equal(text.length, 6);
    text_release(&text);
}

TEST(a_long_text_is_converted_whole)
{
    struct text legacy = {}, expected = {}, text = {};
    for (int i = 0; i < 10000; i++) {
        text_add(&legacy, "\xb0\xcb");
        text_add(&expected, "八");
    }
    struct error error;
    assert_ok(text_add_decoded(&text, "gbk", "f", legacy.data, legacy.length, &error), &error);
    assert_true(text_equals(&text, &expected));
    text_release(&legacy);
    text_release(&expected);
    text_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_is_decoded_by_its_mark_or_else_the_declared_encoding),
        cmocka_unit_test(utf16_without_a_mark_is_not_detected),
        cmocka_unit_test(a_long_text_is_converted_whole),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
