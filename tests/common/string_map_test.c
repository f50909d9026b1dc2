#include "common/string_map.h"

#include <stdio.h>

#include "common/cleanup.h"
#include "common/random.h"
#include "tests/support/unit.h"

TEST(a_map_agrees_with_an_array_of_counts)
{
    constexpr size_t KEY_COUNT = 3000;
    size_t expected[KEY_COUNT] = {}, distinct_count = 0;
    CLEANUP(string_map_release) struct string_map map = {};
    struct random random;
    random_init_text(&random, "string map");
    char key[32];
    for (size_t i = 0; i < KEY_COUNT; i++) {
        size_t index = random_draw_below(&random, KEY_COUNT);
        snprintf(key, sizeof key, "%zu", index);
        distinct_count += expected[index]++ == 0;
        ++*string_map_insert(&map, key, 0);
    }
    assert_int_equal(string_map_count(&map), distinct_count);
    for (size_t index = 0; index < KEY_COUNT; index++) {
        snprintf(key, sizeof key, "%zu", index);
        const size_t *value = string_map_find(&map, key);
        assert_int_equal(value != nullptr, expected[index] > 0);
        assert_int_equal(value ? *value : 0, expected[index]);
    }
}

TEST(a_set_takes_any_bytes_and_each_key_once)
{
    CLEANUP(string_map_release) struct string_map set = {};
    assert_true(string_map_add(&set, "\xff"));
    assert_true(string_map_add(&set, ""));
    assert_false(string_map_add(&set, "\xff"));
    assert_false(string_map_add(&set, ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_an_array_of_counts),
        cmocka_unit_test(a_set_takes_any_bytes_and_each_key_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
