#include "tests/support/unit.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/fs/cache.h"
#include "common/fs/files.h"
#include "common/os/parallel.h"
#include "common/os/table.h"
#include "common/random.h"
#include "common/text/choice.h"
#include "common/text/unicode.h"
#include "common/text/units.h"

TEST(times_and_sizes_need_units)
{
    struct error error;
    int64_t value = 0;
    assert_true(parse_duration("1.5s", &value, &error) && value == 1500);
    assert_true(parse_duration("250 ms", &value, &error) && value == 250);
    assert_true(parse_size("64MB", &value, &error) && value == 64 << 20);
    assert_true(parse_size("512kib", &value, &error) && value == 512 << 10);
    const char *const invalid[] = {"", "5", "0s", "-1s", "1e3s", "1.2.3s", "s", "99999999999999s"};
    for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++)
        assert_false(parse_duration(invalid[i], &value, &error));
    assert_string_equal(format_duration(1500).text, "1.5 s");
    assert_string_equal(format_duration(100).text, "100 ms");
    assert_string_equal(format_size(10 * MIB).text, "10 MiB");
    assert_string_equal(format_count(181440).text, "181,440");
    assert_string_equal(format_count(-100).text, "-100");
}

TEST(a_range_is_ordered_and_within_bounds)
{
    struct error error;
    struct range range = {0, 0};
    assert_true(parse_range("10 - 28", 0, 99, &range, &error));
    assert_true(range.min == 10 && range.max == 28);
    assert_true(parse_range("7", 0, 99, &range, &error) && range.min == 7 && range.max == 7);
    assert_false(parse_range("9-3", 0, 99, &range, &error));
    assert_contains(error.message, "backwards");
    assert_false(parse_range("3-100", 0, 99, &range, &error));
    assert_false(parse_range("3-", 0, 99, &range, &error));
}

TEST(a_typo_gets_the_closest_name)
{
    const char *const names[] = {"rows", "columns", "goal", nullptr};
    struct error error;
    int index;
    assert_false(choice_parse(names, "colunms", "key", &index, &error));
    assert_string_equal(error.message, "unknown key 'colunms'; did you mean 'columns'?");
    assert_false(choice_parse(names, "width", "key", &index, &error));
    assert_string_equal(error.message, "unknown key 'width'; use rows, columns or goal");
}

/* The first outputs of the generator's published test vector, for the state 1, 2, 3, 4. */
TEST(random_is_xoshiro256_star_star)
{
    struct digest seed = {.bytes = {[0] = 1, [8] = 2, [16] = 3, [24] = 4}};
    const uint64_t expected[] = {11520, 0, 1509978240, UINT64_C(1215971899390074240)};
    struct random random;
    random_init(&random, &seed);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(random_draw(&random), expected[i]);
}

TEST(control_characters_are_escaped)
{
    const char bytes[] = "a\033[2J\xff\xe5\x85\xab\xc0\x80\xe2\x80\xae\xc2\x9b\n";
    struct text text = {};
    text_add_printable(&text, bytes, sizeof bytes - 1, false);
    assert_string_equal(text.data, "a\\x1b[2J\\xff\xe5\x85\xab\\xc0\\x80\\u202e\\u009b\\x0a");
    text_truncate(&text, 0);
    text_add_utf8(&text, bytes, sizeof bytes);
    assert_true(utf8_is_valid(text.data, text.length));
    assert_int_equal(strlen(text.data), text.length);
    assert_false(utf8_is_valid("\xed\xa0\x80", 3));
    text_release(&text);
}

TEST(tables_align_wide_characters)
{
    char printed[100] = "";
    FILE *stream = fmemopen(printed, sizeof printed, "w");
    struct table table;
    table_init(&table, "lr", (const char *[]){"name", "n"});
    table_add_cell(&table, STYLE_GOOD, "张三丰");
    table_add_cell(&table, STYLE_PLAIN, "%d", 100);
    table_write(&table, stream, "");
    table_release(&table);
    fclose(stream);
    assert_string_equal(printed, "name      n\n张三丰  100\n");
}

TEST(a_failed_write_keeps_the_old_file)
{
    struct error error;
    char directory[] = "/tmp/tilejudge-test-XXXXXX";
    assert_non_null(mkdtemp(directory));
    char *path = path_join(directory, "file");
    assert_ok(file_write(path, "old", 3, &error), &error);

    struct rlimit previous_limit;
    getrlimit(RLIMIT_FSIZE, &previous_limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, previous_limit.rlim_max});
    bool written = file_write(path, "much longer", 11, &error);
    setrlimit(RLIMIT_FSIZE, &previous_limit);
    assert_false(written);
    assert_int_equal(error_get_exit_status(&error), STATUS_JUDGE_ERROR);
    assert_contains(error.message, path);

    struct text contents = {};
    struct strings names = {};
    assert_ok(file_read(path, 10, &contents, &error), &error);
    assert_string_equal(contents.data, "old");
    assert_ok(directory_list(directory, &names, &error), &error);
    assert_int_equal(names.count, 1);
    assert_ok(path_remove(directory, &error), &error);
    strings_release(&names);
    text_release(&contents);
    free(path);
}

TEST(a_damaged_cache_entry_is_a_miss)
{
    struct error error;
    char home[] = "/tmp/tilejudge-test-XXXXXX";
    assert_non_null(mkdtemp(home));
    setenv("XDG_CACHE_HOME", home, 1);
    struct digest key = hash_bytes("key", 3);
    struct text contents = {};
    assert_false(cache_load("kind", &key, &contents));
    cache_store("kind", &key, "value", 5);
    assert_true(cache_load("kind", &key, &contents));
    assert_string_equal(contents.data, "value");
    text_release(&contents);

    char *path = string_printf("%s/tilejudge/kind/%s", home, key.hex);
    FILE *entry = fopen(path, "r+");
    require(entry, "no entry at %s", path);
    fputc('V', entry);
    fclose(entry);
    assert_false(cache_load("kind", &key, &contents));
    assert_ok(path_remove(home, &error), &error);
    free(path);
}

static bool count_visit(void *visits, size_t index, int thread)
{
    ((int *)visits)[index]++;
    return thread < 3 && index != 999;
}

TEST(parallel_work_is_done_once_each)
{
    int visits[1000] = {};
    assert_true(parallel_for(3, 999, count_visit, visits));
    for (size_t i = 0; i < 1000; i++)
        assert_int_equal(visits[i], i < 999);
    assert_false(parallel_for(3, 1000, count_visit, visits));
}

TEST(names_fold_to_letters_and_digits)
{
    const char *name = "Zoe\xcc\x88 Ｌi-Ørn, Nguyễn Lǚ Straße 张·三 が가 ０7\xff";
    struct text folded = {};
    text_add_folded(&folded, name, strlen(name));
    assert_string_equal(folded.data, "zoeliornnguyenlustrasse张三が가07");
    text_release(&folded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_and_sizes_need_units),
        cmocka_unit_test(a_range_is_ordered_and_within_bounds),
        cmocka_unit_test(names_fold_to_letters_and_digits),
        cmocka_unit_test(a_typo_gets_the_closest_name),
        cmocka_unit_test(random_is_xoshiro256_star_star),
        cmocka_unit_test(control_characters_are_escaped),
        cmocka_unit_test(tables_align_wide_characters),
        cmocka_unit_test(a_failed_write_keeps_the_old_file),
        cmocka_unit_test(a_damaged_cache_entry_is_a_miss),
        cmocka_unit_test(parallel_work_is_done_once_each),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
